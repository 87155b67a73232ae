#include "search/xingshen/proof/book_file.h"

#include <algorithm>

#include "engine/common/builtin_parts.h"
#include "engine/xingshen/notation.h"
#include "search/common/packing.h"
#include "search/xingshen/tables/table_file.h"

namespace kiansom::xingshen {
namespace {

constexpr std::uint32_t kBookFormat = 2;
constexpr std::size_t kMaxBookEntries = 100'000'000;
constexpr std::size_t kPageEntries = 8192;
// The standard book unpacks to 50 MB, which a worker on a phone cannot spare.
constexpr std::size_t kMostUnpackedPages = sizeof(void*) < 8 ? 128 : kMaxBookEntries;

struct BookHeader {
  std::array<char, 12> magic = {'K', 'i', 'a', 'n', 's', 'o', 'm', 'B', 'o', 'o', 'k', '\n'};
  std::uint32_t format = kBookFormat;
  std::uint32_t rules = 0;
  std::uint32_t entries = 0;
};

struct PageHeading {
  PositionKey first_key;
  std::uint64_t frame_bytes;
};

// Like bytes stand together, which compresses best: seven columns for the gap from the key before,
// one for the proof and one for the effort.
constexpr std::size_t kKeyColumns = 7;
constexpr std::size_t kColumns = kKeyColumns + 2;

std::string columns_of(std::span<const ProofEntry> page) {
  const std::size_t size = page.size();
  std::string cells(size * kColumns, '\0');
  for (std::size_t row = 0; row < size; ++row) {
    const PositionKey gap = page[row].key() - page[row > 0 ? row - 1 : 0].key();
    for (std::size_t column = 0; column < kKeyColumns; ++column)
      cells[column * size + row] = static_cast<char>(gap >> 8 * column);
    cells[kKeyColumns * size + row] = static_cast<char>(page[row].proof().bits());
    cells[(kKeyColumns + 1) * size + row] = static_cast<char>(page[row].effort());
  }
  return cells;
}

}  // namespace

std::optional<Position> merge_entries(std::vector<ProofEntry>& entries) {
  // They often come as one long sorted run, and a few more.
  const auto unsorted = std::ranges::is_sorted_until(entries, {}, &ProofEntry::key);
  std::ranges::sort(unsorted, entries.end(), {}, &ProofEntry::key);
  std::ranges::inplace_merge(entries, unsorted, {}, &ProofEntry::key);
  std::size_t kept = 0;
  for (const ProofEntry entry : entries) {
    if (kept == 0 || entries[kept - 1].key() != entry.key()) entries[kept++] = entry;
    entries[kept - 1] = entries[kept - 1].merged(entry);
    if (entries[kept - 1].proof().contradicts_itself()) return position_of(entry.key());
  }
  entries.resize(kept);
  return std::nullopt;
}

Proof proof_among(std::span<const ProofEntry> sorted, PositionKey key) {
  const auto found = std::ranges::lower_bound(sorted, key, {}, &ProofEntry::key);
  return found != sorted.end() && found->key() == key ? found->proof() : Proof();
}

BookFile::BookFile(std::uint32_t rules, std::string_view bytes, Message name, LargeMemory memory)
    : memory_(std::move(memory)), name_(std::move(name)) {
  if (!rules_of(bytes)) throw TableError(phrase("{file} is not a book file", name_));
  const auto header = record_at<BookHeader>(bytes);
  if (header.format < 1 || header.format > kBookFormat)
    throw TableError(phrase("{file} has format {format}, and this release reads up to {latest}",
                            name_, header.format, kBookFormat));
  if (header.rules != rules) throw TableError(phrase("{file} was proven for other rules", name_));
  // Real proofs take two or three bytes each, so a short file must not claim much memory.
  if (header.entries > std::min(kMaxBookEntries, 1000 + 16 * bytes.size())) fail();
  if (header.format == 1) {
    page_prefix_ = bytes.substr(0, sizeof header);
    pages_.push_back({0, header.entries, bytes.substr(sizeof header)});
  } else {
    read_index(bytes, header.entries);
  }
}

void BookFile::read_index(std::string_view bytes, std::size_t entries) {
  std::string_view rest = bytes.substr(sizeof(BookHeader));
  const auto next_frame = [&](std::size_t size) {
    if (size > rest.size()) fail();
    return std::exchange(rest, rest.substr(size)).substr(0, size);
  };
  const std::size_t pages = (entries + kPageEntries - 1) / kPageEntries;
  // The frame's checksum covers a second copy of the header, and so the first as well.
  const std::string index =
      unpack(next_frame(frame_length(rest)), sizeof(BookHeader) + pages * sizeof(PageHeading));
  if (!index.starts_with(bytes.substr(0, sizeof(BookHeader)))) fail();
  for (std::size_t page = 0; page < pages; ++page) {
    const auto heading =
        record_at<PageHeading>(index, sizeof(BookHeader) + page * sizeof(PageHeading));
    if (page > 0 && heading.first_key <= pages_.back().first_key) fail();
    pages_.push_back({heading.first_key, std::min(kPageEntries, entries - page * kPageEntries),
                      next_frame(heading.frame_bytes)});
  }
  if (!rest.empty()) fail();
}

std::string BookFile::pack(std::uint32_t rules, std::span<const ProofEntry> entries, bool small) {
  const int level = small ? 17 : 1;
  const BookHeader header{.rules = rules, .entries = static_cast<std::uint32_t>(entries.size())};
  std::string index(bytes_of(header));
  std::string frames;
  for (std::size_t first = 0; first < entries.size(); first += kPageEntries) {
    const std::string frame = checksummed_frame(
        columns_of(entries.subspan(first, std::min(kPageEntries, entries.size() - first))), level);
    index += bytes_of(PageHeading{entries[first].key(), frame.size()});
    frames += frame;
  }
  return std::string(bytes_of(header)) + checksummed_frame(index, level) + frames;
}

std::optional<std::uint32_t> BookFile::rules_of(std::string_view bytes) {
  if (bytes.size() < sizeof(BookHeader)) return std::nullopt;
  const auto header = record_at<BookHeader>(bytes);
  return header.magic == BookHeader().magic ? std::optional(header.rules) : std::nullopt;
}

Proof BookFile::find(PositionKey key) const {
  const auto after = std::ranges::upper_bound(pages_, key, {}, &Page::first_key);
  if (after == pages_.begin()) return {};
  const Page& page = *std::prev(after);
  const std::scoped_lock lock(unpacking_);
  if (page.entries.empty()) {
    if (unpacked_.size() == kMostUnpackedPages) {
      unpacked_.front()->entries = std::vector<ProofEntry>();
      unpacked_.pop_front();
    }
    page.entries = unpack_page(page);
    unpacked_.push_back(&page);
  }
  return proof_among(page.entries, key);
}

std::vector<ProofEntry> BookFile::all_entries() const {
  std::vector<ProofEntry> entries;
  for (const Page& page : pages_) {
    const std::vector<ProofEntry> more = unpack_page(page);
    if (!entries.empty() && entries.back().key() >= page.first_key) fail();
    entries.insert(entries.end(), more.begin(), more.end());
  }
  return entries;
}

std::string BookFile::unpack(std::string_view frame, std::size_t size) const {
  fetch_builtin(frame);
  std::optional<std::string> raw = unpacked_frame(frame, size);
  if (!raw) fail();
  return *std::move(raw);
}

std::vector<ProofEntry> BookFile::unpack_page(const Page& page) const {
  const std::string raw = unpack(page.frame, page_prefix_.size() + page.size * kColumns);
  if (!raw.starts_with(page_prefix_)) fail();
  const auto cell = [&](std::size_t column, std::size_t row) {
    return static_cast<std::uint8_t>(raw[page_prefix_.size() + column * page.size + row]);
  };
  std::vector<ProofEntry> entries(page.size);
  PositionKey key = page.first_key;
  for (std::size_t row = 0; row < page.size; ++row) {
    for (std::size_t column = 0; column < kKeyColumns; ++column)
      key += PositionKey{cell(column, row)} << 8 * column;
    entries[row] = {key, Proof(cell(kKeyColumns, row) & 15), cell(kKeyColumns + 1, row) & 63};
  }
  if (const std::optional<Position> position = merge_entries(entries))
    throw TableError(
        phrase("{file} contradicts itself about '{position}'", name_, position_text(*position)));
  return entries;
}

void BookFile::fail() const { throw TableError(phrase("{file} is damaged", name_)); }

}  // namespace kiansom::xingshen

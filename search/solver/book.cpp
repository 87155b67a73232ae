#include "search/solver/book.h"

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>

#include "engine/common/builtin_data.h"
#include "engine/common/file.h"
#include "search/common/packing.h"
#include "search/tablebase/table_file.h"

namespace kiansom::xingshen {
namespace {

constexpr std::uint32_t kBookFormat = 1;
constexpr std::size_t kMaxBookEntries = 100'000'000;

struct BookHeader {
  std::array<char, 12> magic = {'K', 'i', 'a', 'n', 's', 'o', 'm', 'B', 'o', 'o', 'k', '\n'};
  std::uint32_t format = kBookFormat;
  std::uint32_t rules = 0;
  std::uint32_t entries = 0;
};

// Like bytes stand together, which compresses best: seven columns for the gap from the key before,
// one for the proof and one for the effort.
constexpr std::size_t kKeyColumns = 7;
constexpr std::size_t kColumns = kKeyColumns + 2;

std::optional<BookHeader> header_of(std::string_view bytes) {
  BookHeader header;
  if (bytes.size() < sizeof header) return std::nullopt;
  std::memcpy(static_cast<void*>(&header), bytes.data(), sizeof header);
  return header.magic == BookHeader().magic ? std::optional(header) : std::nullopt;
}

std::optional<Book> unpack_builtin_book(const Rules& rules) {
  for (const BuiltinFile& file : builtin_files("xingshen/books/", ".book")) {
    const std::optional<BookHeader> header = header_of(file.bytes);
    if (header && header->rules == rules.signature())
      return Book::parse(rules, file.bytes, file.path);
  }
  return std::nullopt;
}

Book borrow_builtin_book(const Rules& rules, const Book* lender) {
  std::vector<ProofEntry> entries =
      lender != nullptr ? lender->entries() : std::vector<ProofEntry>();
  std::erase_if(entries, [](ProofEntry entry) { return position_of(entry.key()).covered == 0; });
  return Book(rules, std::move(entries));
}

}  // namespace

Book::Book(const Rules& rules, std::vector<ProofEntry> entries)
    : signature_(rules.signature()), symmetries_(rules.symmetries()), entries_(std::move(entries)) {
  if (!std::ranges::is_sorted(entries_, {}, &ProofEntry::key)) {
    std::ranges::sort(entries_, {}, &ProofEntry::key);
  }
  std::size_t kept = 0;
  for (const ProofEntry entry : entries_) {
    const bool repeats = kept > 0 && entries_[kept - 1].key() == entry.key();
    if (!repeats) entries_[kept++] = entry;
    entries_[kept - 1] = entries_[kept - 1].merged(entry);
  }
  entries_.resize(kept);
}

const Book& Book::builtin(const Rules& rules) {
  static std::mutex mutex;
  static std::map<std::uint32_t, Book> books;  // by the rules' signature
  const Book* usual = lender(rules);
  const std::scoped_lock lock(mutex);
  if (!books.contains(rules.signature())) {
    std::optional<Book> own = unpack_builtin_book(rules);
    books.emplace(rules.signature(), own ? *std::move(own) : borrow_builtin_book(rules, usual));
  }
  return books.at(rules.signature());
}

const Book* Book::lender(const Rules& rules) {
  RuleChoices usual = rules.choices();
  if (std::exchange(usual.full_board, FullBoard::kEachRemoves) == FullBoard::kEachRemoves)
    return nullptr;
  return &builtin(Rules(usual));
}

Book Book::parse(const Rules& rules, std::string_view bytes, std::string_view origin) {
  const auto fault = [&](std::string_view cause) {
    return TableError(fmt::format("the book {} {}", origin, cause));
  };
  const std::optional<BookHeader> header = header_of(bytes);
  if (!header) throw fault("is not a book file");
  if (header->format != kBookFormat) {
    throw fault(
        fmt::format("has format {}, and this release reads {}", header->format, kBookFormat));
  }
  if (header->rules != rules.signature()) throw fault("was proven for other rules");

  // The frame's checksum covers a second copy of the header, and so the first as well.
  const std::string_view frame = bytes.substr(sizeof(BookHeader));
  const std::size_t size = header->entries;
  const std::size_t raw_size = sizeof(BookHeader) + size * kColumns;
  // Real proofs take two or three bytes each, so a short file must not claim much memory.
  const std::size_t most = std::min(kMaxBookEntries, 1000 + 16 * frame.size());
  if (size > most || ZSTD_getFrameContentSize(frame.data(), frame.size()) != raw_size) {
    throw fault("is damaged");
  }
  std::string raw(raw_size, '\0');
  if (ZSTD_decompress(raw.data(), raw.size(), frame.data(), frame.size()) != raw_size ||
      !raw.starts_with(bytes.substr(0, sizeof(BookHeader)))) {
    throw fault("is damaged");
  }

  const auto cell = [&](std::size_t column, std::size_t row) {
    return static_cast<std::uint8_t>(raw[sizeof(BookHeader) + column * size + row]);
  };
  std::vector<ProofEntry> entries(size);
  PositionKey key = 0;
  for (std::size_t row = 0; row < size; ++row) {
    for (std::size_t column = 0; column < kKeyColumns; ++column) {
      key += PositionKey{cell(column, row)} << 8 * column;
    }
    entries[row] = {key, Proof(cell(kKeyColumns, row) & 15), cell(kKeyColumns + 1, row) & 63};
  }
  return Book(rules, std::move(entries));
}

Book Book::read(const Rules& rules, const std::filesystem::path& path) {
  return parse(rules, read_file(path, kMaxBookEntries * kColumns), path.string());
}

std::string Book::file_bytes(bool small) const {
  const std::size_t size = entries_.size();
  const BookHeader header{.rules = signature_, .entries = static_cast<std::uint32_t>(size)};
  std::string raw(reinterpret_cast<const char*>(&header), sizeof header);
  const std::string file = raw;
  raw.resize(sizeof header + size * kColumns);
  char* const cells = raw.data() + sizeof header;
  for (std::size_t row = 0; row < size; ++row) {
    const PositionKey gap = entries_[row].key() - (row > 0 ? entries_[row - 1].key() : 0);
    for (std::size_t column = 0; column < kKeyColumns; ++column) {
      cells[column * size + row] = static_cast<char>(gap >> 8 * column);
    }
    cells[kKeyColumns * size + row] = static_cast<char>(entries_[row].proof().bits());
    cells[(kKeyColumns + 1) * size + row] = static_cast<char>(entries_[row].effort());
  }
  return file + checksummed_frame(raw, small ? 17 : 1);
}

Proof Book::find(const Position& position) const {
  const PositionKey key = canonical_key(position, symmetries_);
  const auto found = std::ranges::lower_bound(entries_, key, {}, &ProofEntry::key);
  return found != entries_.end() && found->key() == key ? found->proof() : Proof();
}

}  // namespace kiansom::xingshen

#include "search/xingshen/tables/table_file.h"

#include <fmt/core.h>
#include <unistd.h>
#include <xxhash.h>

#include <cerrno>
#include <system_error>

#include "engine/common/file.h"
#include "search/common/packing.h"

namespace kiansom::xingshen {
namespace {

static_assert(std::endian::native == std::endian::little, "table files are little-endian");

constexpr std::uint32_t kTableFormat = 1;

struct TableHeader {
  std::array<char, 12> magic = {'K', 'i', 'a', 'n', 's', 'o', 'm', 'T', 'a', 'b', 'l', 'e'};
  std::uint32_t format = kTableFormat;
  std::uint32_t rules = 0;
  std::uint32_t stones = 0;
};

std::uint64_t checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::string packed_page(const LayerPlanes& planes, PageKind kind, std::uint32_t page) {
  constexpr int kLevel = 1;
  const LayerIndex& index = planes.index();
  const int shift = page_shift(index.stones());
  std::vector<Chunk> chunks(page_chunks(kind, index.stones()));
  Chunk* next = chunks.data();
  for (ShapeId shape = page << shift; shape < std::min((page + 1) << shift, index.shapes());
       ++shape) {
    for (int table = 0; table < tables_per_shape(kind); ++table) {
      next = std::copy_n(kind == PageKind::kValues ? planes.won(static_cast<HeroIs>(table), shape)
                                                   : planes.distance_digit(table, shape),
                         index.chunks(), next);
    }
  }
  return plain_frame(bytes_of(chunks.front().words, chunks.size()), kLevel);
}

}  // namespace

void fail_until_rebuilt(const Message& cause) {
  throw TableError(clauses({cause, Message(NextStep::kBuildTables)}));
}

std::filesystem::path table_folder(const std::filesystem::path& root, const Rules& rules) {
  return root / fmt::format("rules-{:05x}", rules.sliding_signature());
}

std::filesystem::path table_path(const std::filesystem::path& root, const Rules& rules,
                                 int stones) {
  return table_folder(root, rules) / fmt::format("stones-{:02}.table", stones);
}

void write_table_file(const std::filesystem::path& path, const Rules& rules,
                      const LayerPlanes& planes, const BetweenBatches& between) {
  const int stones = planes.index().stones();
  AtomicFile file(path);
  std::uint64_t offset = 0;
  const auto append = [&](std::string_view bytes) {
    file.write(bytes);
    return TableFile::PageRecord{std::exchange(offset, offset + bytes.size()), bytes.size(),
                                 checksum(bytes)};
  };
  const TableHeader header{.rules = rules.sliding_signature(),
                           .stones = static_cast<std::uint32_t>(stones)};
  append(bytes_of(header));

  const std::size_t pages = 2 * std::size_t{page_count(planes.index())};
  const std::size_t batch = 2 * shapes_per_batch(stones) >> page_shift(stones);
  std::vector<TableFile::PageRecord> records;
  std::vector<std::string> packed(batch);
  const auto write_batch = [&](double share) {
    for (std::size_t i = 0; i < batch && records.size() < pages; ++i)
      records.push_back(append(packed[i]));
    planes.spill_distances();
    between(share);
  };
  run_in_batches(pages, batch, write_batch, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      packed[i % batch] =
          packed_page(planes, static_cast<PageKind>(i % 2), static_cast<std::uint32_t>(i / 2));
    }
  });

  const LayerSummary summary = summarise(planes);
  std::string directory(bytes_of(header));
  directory += bytes_of(summary);
  directory += bytes_of(records.front(), records.size());
  const TableFile::PageRecord trailer = append(directory);
  append(bytes_of(trailer));
  file.commit();
}

TableFile::TableFile(std::filesystem::path path, const Rules& rules, int stones)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rb")), stones_(stones) {
  std::error_code error(file_ ? 0 : errno, std::generic_category());
  if (!error) bytes_ = std::filesystem::file_size(path_, error);
  if (error)
    fail_until_rebuilt(phrase("{file} cannot be read: {cause}", name(), system_reason(error)));

  const std::string header_bytes = read_bytes(0, sizeof(TableHeader));
  const auto header = record_at<TableHeader>(header_bytes);
  if (header.magic != TableHeader().magic)
    fail_until_rebuilt(phrase("{file} is not a table file", name()));
  if (header.format != kTableFormat) {
    fail_until_rebuilt(phrase("{file} has format {format}, and this release reads {latest}", name(),
                              header.format, kTableFormat));
  }
  if (header.rules != rules.sliding_signature())
    fail_until_rebuilt(phrase("{file} was built for other rules", name()));
  if (header.stones != static_cast<std::uint32_t>(stones))
    fail_until_rebuilt(phrase("{file} holds another number of stones", name()));

  const std::string directory = read_checked(
      record_at<PageRecord>(read_bytes(bytes_ - sizeof(PageRecord), sizeof(PageRecord))));
  constexpr std::size_t kRecordsStart = sizeof header + sizeof summary_;
  if (directory.size() < kRecordsStart + sizeof(PageRecord) ||
      !directory.starts_with(header_bytes)) {
    fail_until_rebuilt(phrase("{file} is damaged", name()));
  }
  summary_ = record_at<LayerSummary>(directory, sizeof header);
  pages_.resize((directory.size() - kRecordsStart) / sizeof(PageRecord));
  for (std::size_t page = 0; page < pages_.size(); ++page)
    pages_[page] = record_at<PageRecord>(directory, kRecordsStart + page * sizeof(PageRecord));
}

void TableFile::read_page(PageKind kind, std::uint32_t page, Chunk* into) const {
  const std::size_t number = 2 * std::size_t{page} + static_cast<std::size_t>(kind);
  if (number >= pages_.size())
    fail_until_rebuilt(phrase("{file} is damaged: a page is missing", name()));
  const std::span chunks(into, page_chunks(kind, stones_));
  if (!unpack_frame(read_checked(pages_[number]), std::as_writable_bytes(chunks))) {
    fail_until_rebuilt(phrase("{file} is damaged: a page does not unpack", name()));
  }
}

void TableFile::check_all_pages() const {
  for (const PageRecord& record : pages_) (void)read_checked(record);
}

std::string TableFile::read_checked(const PageRecord& record) const {
  std::string bytes = read_bytes(record.offset, record.bytes);
  if (checksum(bytes) != record.checksum)
    fail_until_rebuilt(phrase("{file} is damaged: a checksum does not match", name()));
  return bytes;
}

std::string TableFile::read_bytes(std::uint64_t offset, std::uint64_t count) const {
  constexpr std::uint64_t kLargestPiece = 1 << 26;
  if (offset > bytes_ || count > bytes_ - offset || count > kLargestPiece) {
    fail_until_rebuilt(phrase("{file} is damaged or cut short", name()));
  }
  std::string bytes(count, '\0');
  if (pread(fileno(file_.get()), bytes.data(), count, static_cast<off_t>(offset)) !=
      static_cast<ssize_t>(count)) {
    fail_until_rebuilt(phrase("{file} cannot be read to its end", name()));
  }
  return bytes;
}

Message TableFile::name() const { return phrase("the table {path}", path_.string()); }

}  // namespace kiansom::xingshen

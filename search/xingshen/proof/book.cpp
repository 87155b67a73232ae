#include "search/xingshen/proof/book.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <system_error>
#include <utility>

#include "engine/common/builtin_parts.h"
#include "engine/common/file.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/proof/book_file.h"
#include "search/xingshen/tables/table_file.h"

namespace kiansom::xingshen {
namespace {

std::shared_ptr<const BookFile> builtin_book_file(const Rules& rules) {
  for (const BuiltinFile& file : builtin_files("xingshen/books/", ".book")) {
    if (BookFile::rules_of(file.bytes) == rules.signature()) {
      return std::make_shared<BookFile>(rules.signature(), unfetched_builtin(file),
                                        phrase("the book built in for {rules}", file.stem()));
    }
  }
  return nullptr;
}

}  // namespace

Message book_name(std::string_view file) { return phrase("the book {file}", file); }

struct Book::Contents {
  Message name;
  std::shared_ptr<const BookFile> file;  // null if `entries` is all there is
  bool only_covered = false;             // the file is a lender's
  std::mutex unpacking;
  std::optional<std::vector<ProofEntry>> entries;
};

Book::Book(const Rules& rules, std::vector<ProofEntry> entries) : Book(rules, nullptr, false) {
  if (const std::optional<Position> position = merge_entries(entries)) {
    throw TableError(
        phrase("the proofs of '{position}' contradict each other", position_text(*position)));
  }
  contents_->entries = std::move(entries);
}

Book::Book(const Rules& rules, std::shared_ptr<const BookFile> file, bool only_covered)
    : signature_(rules.signature()),
      symmetries_(rules.symmetries()),
      contents_(std::make_shared<Contents>()) {
  contents_->name = file ? file->name() : phrase("the book in memory");
  contents_->only_covered = only_covered;
  if (!file) contents_->entries.emplace();
  contents_->file = std::move(file);
}

const Book& Book::builtin(const Rules& rules) {
  static std::mutex mutex;
  static std::map<std::uint32_t, Book> books;  // by the rules' signature
  const Book* usual = lender(rules);
  const std::scoped_lock lock(mutex);
  if (!books.contains(rules.signature())) {
    const std::shared_ptr<const BookFile> own = builtin_book_file(rules);
    const bool borrows = !own && usual != nullptr;
    books.emplace(rules.signature(), Book(rules, borrows ? usual->contents_->file : own, borrows));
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
  Book book(rules, BookFile(rules.signature(), bytes, book_name(origin)).all_entries());
  book.contents_->name = book_name(origin);
  return book;
}

Book Book::read(const Rules& rules, const std::filesystem::path& path) {
  constexpr std::size_t kMaxBookBytes = 900'000'000;
  return parse(rules, read_file(path, kMaxBookBytes), path.string());
}

Book Book::open(const Rules& rules, const std::filesystem::path& path) {
  try {
    LargeMemory file = LargeMemory::of_file(path);
    const std::string_view bytes(file.as<char>(), file.bytes());
    return {rules,
            std::make_shared<BookFile>(rules.signature(), bytes, book_name(path.string()),
                                       std::move(file)),
            false};
  } catch (const std::system_error& error) {
    throw TableError(phrase("{file} cannot be read: {cause}", book_name(path.string()),
                            system_reason(error.code())));
  }
}

std::string Book::file_bytes(bool small) const {
  return BookFile::pack(signature_, entries(), small);
}

Proof Book::find(const Position& position) const {
  if (contents_->only_covered && position.covered == 0) return {};
  const PositionKey key = canonical_key(position, symmetries_);
  return contents_->file ? contents_->file->find(key) : proof_among(*contents_->entries, key);
}

const std::vector<ProofEntry>& Book::entries() const {
  const std::scoped_lock lock(contents_->unpacking);
  if (!contents_->entries) {
    contents_->entries = contents_->file->all_entries();
    std::erase_if(*contents_->entries, [&](ProofEntry entry) {
      return contents_->only_covered && position_of(entry.key()).covered == 0;
    });
  }
  return *contents_->entries;
}

const Message& Book::name() const { return contents_->name; }

}  // namespace kiansom::xingshen

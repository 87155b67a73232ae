#include "search/xingshen/proof/known_proofs.h"

#include "engine/common/file.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/tables/table_file.h"

namespace kiansom::xingshen {

KnownProofs::KnownProofs(const Rules& rules, std::optional<std::filesystem::path> save_file,
                         bool read_only, bool check_saved)
    : rules_(rules), save_file_(std::move(save_file)), saves_(save_file_ && !read_only) {
  std::error_code ignored;
  if (!save_file_ || !std::filesystem::exists(*save_file_, ignored)) return;
  const bool checks = saves_ || check_saved;
  books_.push_back(saved(checks));
  if (!checks) return;
  // Otherwise the answer could depend on whether the built-in book is asked too.
  const Book& builtin = Book::builtin(rules);
  for (const ProofEntry entry : books_.front().entries()) {
    const Position position = position_of(entry.key());
    if ((entry.proof() | builtin.find(position)).contradicts_itself()) {
      trust(builtin);
      contradiction(position);
    }
  }
}

Book KnownProofs::saved(bool whole) const {
  try {
    if (!save_file_ || !std::filesystem::exists(*save_file_)) return Book(rules_);
    return whole ? Book::read(rules_, *save_file_) : Book::open(rules_, *save_file_);
  } catch (const TableError& error) {
    throw TableError(
        clauses({error.message(), phrase("it holds only saved work, and may be deleted")}));
  }
}

Proof KnownProofs::find(const Position& position) const {
  Proof proof;
  for (const Book& book : books_) proof = proof | book.find(position);
  if (proof.contradicts_itself()) contradiction(position);
  return proof;
}

void KnownProofs::check_around(const Position& position) const {
  for (const Side hero : {Side::kBlack, Side::kWhite}) {
    const std::optional<bool> claim = find(position).wins(position.side == hero);
    if (!claim) continue;
    if (children_say(rules_, position, hero, [&](const Position& it) { return find(it); }) ==
        !*claim)
      contradiction(position);
  }
}

void KnownProofs::fail(const Message& cause) const {
  if (books_.empty()) throw TableError(cause);
  std::vector<Message> names;
  for (const Book& book : books_) {
    const bool is_saved = save_file_ && book.name() == book_name(save_file_->string());
    names.push_back(
        is_saved ? phrase("{book}, which holds only saved work, and may be deleted", book.name())
                 : book.name());
  }
  // The saved work is the likeliest to be wrong, so its advice ends the message.
  std::ranges::reverse(names);
  throw TableError(
      clauses({cause, phrase("the proofs came from {books}", listed_with_and(names))}));
}

void KnownProofs::contradiction(const Position& position) const {
  fail(phrase("what is known of '{position}' contradicts itself", position_text(position)));
}

void KnownProofs::add(ProofEntry entry) {
  if (!saves_) return;
  const std::scoped_lock lock(adding_);
  added_.push_back(entry);
}

Book KnownProofs::saved_and_added() const {
  std::vector<ProofEntry> entries = saved(true).entries();  // another process may have saved more
  {
    const std::scoped_lock lock(adding_);
    entries.insert(entries.end(), added_.begin(), added_.end());
  }
  try {
    return Book(rules_, std::move(entries));
  } catch (const TableError& error) {
    fail(error.message());
  }
}

void KnownProofs::save() {
  std::unique_lock lock(adding_);
  const auto waiting = std::ssize(added_);
  lock.unlock();
  if (waiting > 0 && save_file_) {
    // Where a book had all the answers, no table has made the folder yet.
    if (save_file_->has_parent_path()) make_folder(save_file_->parent_path());
    write_file(*save_file_, saved_and_added().file_bytes(false));
  }
  lock.lock();
  added_.erase(added_.begin(), added_.begin() + waiting);
  since_save_ = Stopwatch();
}

void KnownProofs::save_now_and_then() {
  constexpr double kSecondsBetweenSaves = 120;
  if (since_save_.seconds() >= kSecondsBetweenSaves) save();
}

std::optional<bool> children_say(const Rules& rules, const Position& position, Side hero,
                                 const std::function<Proof(const Position&)>& find) {
  const bool wanted = position.side == hero;
  std::optional<bool> answer = !wanted;
  for (const Move move : legal_moves(rules, position)) {
    const Position next = play(rules, position, move);
    const std::optional<Value> final = final_value(rules, next);
    const std::optional<bool> wins =
        (final ? Proof::of(*final) : find(next)).wins(next.side == hero);
    if (wins == wanted) return wanted;
    if (!wins) answer = std::nullopt;
  }
  return answer;
}

}  // namespace kiansom::xingshen

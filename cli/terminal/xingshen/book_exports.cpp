#include "cli/terminal/xingshen/book_exports.h"

#include <map>

#include "cli/app/common/table.h"
#include "cli/app/xingshen/analysis_json.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/proof_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/draw_rules.h"
#include "search/xingshen/coach/fair_openings.h"
#include "search/xingshen/proof/certificate.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

void run_book_stats(const Arguments& arguments) {
  const Rules rules = rules_from(arguments);
  constexpr int kLastPlyCounted = 6;  // counting the next would take seconds
  constexpr std::array kColumns = {"black", "draw", "white", "partial"};
  std::map<int, std::array<std::uint64_t, kColumns.size()>> by_ply;
  const Book book = book_from(arguments, "FILE", rules);
  for (const ProofEntry entry : book.entries()) {
    const Position position = position_of(entry.key());
    const std::optional<Value> value = entry.proof().value();
    const int for_black =
        static_cast<int>(value.value_or(Value::kDraw)) * (position.side == Side::kBlack ? 1 : -1);
    ++by_ply[kPoints - position.placements_left()][value ? 1 - for_black : 3];
  }
  Table table({{say(term("number", "ply")), Align::kRight},
               {say(term("book", "Black wins")), Align::kRight},
               {say(term("book", "drawn")), Align::kRight},
               {say(term("book", "White wins")), Align::kRight},
               {say(term("book", "one side cannot win")), Align::kRight},
               {say(term("book", "of all")), Align::kRight}});
  Json plies = Json::array();
  std::vector<Opening> openings(1);
  for (const auto& [ply, counts] : by_ply) {
    Json& row = plies.emplace_back(Json{{"ply", ply}});
    std::vector<std::string> cells = {std::to_string(ply)};
    for (std::size_t column = 0; column < counts.size(); ++column) {
      row[kColumns[column]] = counts[column];
      cells.push_back(format_count(counts[column]));
    }
    if (ply <= kLastPlyCounted) {
      while (std::ssize(openings.front().moves) < ply) openings = one_ply_on(rules, openings);
      row["positions"] = openings.size();
      cells.push_back(format_count(row["positions"]));
    }
    table.add_row(cells);
  }
  if (const auto warning = quiet_limit_remark(rules, {}, nullptr)) warn(say(*warning));
  if (arguments.json()) return print_json({{"rules", rules.name()}, {"plies", plies}});
  print(table.text());
}

void run_book_export(const Arguments& arguments) {
  const Rules rules = rules_from(arguments);
  const int plies = arguments.integer("plies", 0, 6).value_or(4);
  const Book book = book_from(arguments, "book", rules);
  OutputFile output(arguments, "FILE", unless_forced(arguments));

  Table table({{"ply"}, {"moves"}, {"position"}, {"to_move"}, {"value"}});
  std::uint64_t rows = 0;
  std::uint64_t proven = 0;
  std::vector<Opening> openings(1);
  for (int ply = 0; ply <= plies; ++ply) {
    if (ply > 0) openings = one_ply_on(rules, openings);
    for (const auto& [position, moves] : openings) {
      const std::optional<Value> value = book.find(position).value();
      table.add_row({std::to_string(ply), moves_text(moves), position_text(position),
                     std::string(side_name(position.side)),
                     std::string(value ? value_name(*value) : "")});
      ++rows;
      proven += value ? 1 : 0;
    }
  }
  output.save([&] { return table.csv(); });
  if (arguments.json()) return print_json({{"positions", rows}, {"proven", proven}});
  print_line(say("Wrote {count} positions, of which {proven} have a proven value.",
                 format_count(rows), format_count(proven)));
}

void run_book_certify(const Arguments& arguments) {
  constexpr int kDefaultPlies = 9;
  const Game game = game_from(arguments);
  if (game.position().phase != Phase::kPlace || game.result())
    throw bad_input("a certificate is for a game that is still being placed");
  const int plies = arguments.integer("plies", 1, kPoints).value_or(kDefaultPlies);
  OutputFile output(arguments, "FILE", unless_forced(arguments));
  const Tablebase tables(game.rules(), table_root_from(arguments));
  Solver solver(tables, {.hash_bytes = hash_bytes_from(arguments, kProofHashMegabytes),
                         .save_file = saved_proofs_path(tables),
                         .read_only = true});
  solver.trust(Book::builtin(game.rules()));
  const std::optional<Certificate> certificate =
      certify(solver, game.rules(), game.position(), plies, arguments.control());
  if (!certificate) throw Failure(phrase("stopped before the certificate was whole"));
  output.save([&] { return certificate->text; });
  if (arguments.json()) {
    return print_json({{"proven", value_json(certificate->value)},
                       {"claims", certificate->claims},
                       {"assumed", certificate->assumed}});
  }
  print_line(say(
      "Wrote the proof of a {value} for {side}: {claims} claims, of which {assumed} are assumed.",
      value_words(certificate->value), side_words(game.position().side),
      format_count(certificate->claims), format_count(certificate->assumed)));
}

}  // namespace

Command book_stats_command() {
  return {.name = "stats",
          .summary = say("Count a book's positions by ply and result."),
          .operands = {"[FILE]"},
          .options = {rules_option(), json_option()},
          .examples = {"kiansom book stats"},
          .run = run_book_stats};
}

Command book_export_command() {
  return {.name = "export",
          .summary = say("Write the value of each opening position to FILE, as CSV."),
          .details = say("Twin positions share a row. A value is for the side to move, and is "
                         "empty where the book has none."),
          .operands = {"FILE"},
          .options = {rules_option(),
                      {"plies", "N", say("go up to this ply (default: 4)")},
                      {"book", "FILE", say("read this book (default: the built-in one)")},
                      force_option(),
                      json_option()},
          .examples = {"kiansom book export openings.csv --plies 2"},
          .run = run_book_export};
}

Command book_certify_command() {
  return {
      .name = "certify",
      .summary = say("Write the proof of a position's value to FILE, for the referee to check."),
      .details = say("Beyond the book it needs the tables. From ply 8 on, the default leaves "
                     "nothing assumed. scripts/referee/referee.cpp is the referee."),
      .operands = {"FILE"},
      .options = joined({game_options(),
                         {{"plies", "N", say("mark the claims N plies on as assumed (default: 9)")},
                          force_option(),
                          tables_option(),
                          threads_option(),
                          hash_option(kProofHashMegabytes),
                          json_option()}}),
      .examples = {"kiansom book certify black-wins.txt --plies 5"},
      .run = run_book_certify};
}

}  // namespace kiansom::cli

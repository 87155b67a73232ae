#include "cli/terminal/xingshen/book_exports.h"

#include <set>

#include "cli/app/common/table.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/analysis_json.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/proof_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/proof/certificate.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

struct Opening {
  Position position;
  std::vector<Move> moves;
  std::optional<Value> value;
};

// One way to each distinct position that is one ply after these.
std::vector<Opening> one_ply_on(const Rules& rules, const Book& book,
                                const std::vector<Opening>& from) {
  std::vector<Opening> openings;
  std::set<PositionKey> seen;
  for (const Opening& before : from) {
    for (const Move move : legal_moves(rules, before.position)) {
      const Position next = play(rules, before.position, move);
      if (!seen.insert(canonical_key(next, rules.symmetries())).second) continue;
      openings.push_back({next, before.moves, book.find(next).value()});
      openings.back().moves.push_back(move);
    }
  }
  return openings;
}

void run_book_export(const Arguments& arguments) {
  const Rules rules = rules_from(arguments);
  const int plies = arguments.integer("plies", 0, 6).value_or(4);
  const std::optional<std::string> path = arguments.text("book");
  const Book book = path ? Book::read(rules, *path) : Book::builtin(rules);
  if (book.entries().empty()) throw InputError("there is no book for the {} rules", rules.name());
  OutputFile output(arguments, "FILE", unless_forced(arguments));

  Table table({{"ply"}, {"moves"}, {"position"}, {"to_move"}, {"value"}});
  std::uint64_t rows = 0;
  std::uint64_t proven = 0;
  std::vector<Opening> openings = {{.value = book.find({}).value()}};
  for (int ply = 0; ply <= plies; ++ply) {
    if (ply > 0) openings = one_ply_on(rules, book, openings);
    for (const auto& [position, moves, value] : openings) {
      table.add_row({std::to_string(ply), moves_text(moves), position_text(position),
                     std::string(side_name(position.side)),
                     std::string(value ? value_name(*value) : "")});
      ++rows;
      proven += value ? 1 : 0;
    }
  }
  output.save([&] { return table.csv(); });
  if (arguments.json()) return print_json({{"positions", rows}, {"proven", proven}});
  print_line("Wrote {} positions, of which {} have a proven value.", format_count(rows),
             format_count(proven));
}

void run_book_certify(const Arguments& arguments) {
  constexpr int kDefaultPlies = 9;
  const Game game = game_from(arguments);
  if (game.position().phase != Phase::kPlace || game.result())
    throw InputError("a certificate is for a game that is still being placed");
  const int plies = arguments.integer("plies", 1, kPoints).value_or(kDefaultPlies);
  OutputFile output(arguments, "FILE", unless_forced(arguments));
  const Tablebase tables(game.rules(), table_root_from(arguments));
  Solver solver(tables, {.hash_bytes = hash_bytes_from(arguments, kProofHashMegabytes),
                         .save_file = saved_proofs_path(tables),
                         .read_only = true});
  solver.trust(Book::builtin(game.rules()));
  const std::optional<Certificate> certificate =
      certify(solver, game.rules(), game.position(), plies, arguments.control());
  if (!certificate) throw std::runtime_error("stopped before the certificate was whole");
  output.save([&] { return certificate->text; });
  if (arguments.json()) {
    return print_json({{"proven", value_json(certificate->value)},
                       {"claims", certificate->claims},
                       {"assumed", certificate->assumed}});
  }
  print_line("Wrote the proof of a {} for {}: {} claims, of which {} are assumed.",
             value_name(certificate->value), side_name(game.position().side),
             format_count(certificate->claims), format_count(certificate->assumed));
}

Option force_option() { return {"force", "", "replace FILE"}; }

}  // namespace

Command book_export_command() {
  return {.name = "export",
          .summary = "Write the value of each opening position to FILE, as CSV.",
          .details =
              "Twin positions share a row. A value is for the side to move, and is empty where the "
              "book has none.",
          .operands = {"FILE"},
          .options = {rules_option(),
                      {"plies", "N", "go up to this ply (default: 4)"},
                      {"book", "FILE", "read this book (default: the built-in one)"},
                      force_option(),
                      json_option()},
          .examples = {"kiansom book export openings.csv --plies 2"},
          .run = run_book_export};
}

Command book_certify_command() {
  return {.name = "certify",
          .summary = "Write the proof of a position's value to FILE, for the referee to check.",
          .details =
              "Beyond the book it needs the tables. From ply 8 on, the default leaves nothing "
              "assumed.\nscripts/referee/referee.cpp is the referee.",
          .operands = {"FILE"},
          .options = joined({game_options(),
                             {{"plies", "N", "mark the claims N plies on as assumed (default: 9)"},
                              force_option(),
                              tables_option(),
                              threads_option(),
                              hash_option(kProofHashMegabytes),
                              json_option()}}),
          .examples = {"kiansom book certify black-wins.txt --plies 5"},
          .run = run_book_certify};
}

}  // namespace kiansom::cli

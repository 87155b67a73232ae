#include "cli/app/common/json.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/book_exports.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/proof_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "search/xingshen/proof/book_builder.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr int kBookHashMegabytes = 2048;
constexpr int kDefaultBookEntries = 2'000'000;

void run_book_build(const Arguments& arguments) {
  const Game game = game_from(arguments);
  if (game.position().phase != Phase::kPlace)
    throw bad_input("a book holds placing positions only");
  const int plies = arguments.integer("plies", 0, 6).value_or(1);
  const int most = arguments.integer("entries", 1, 100'000'000).value_or(kDefaultBookEntries);
  const Control control = proof_control(arguments);
  OutputFile output(arguments, "FILE");
  prepare_tables(arguments, game);
  const Tablebase tables(game.rules(), table_root_from(arguments));
  Solver solver(tables, {.hash_bytes = hash_bytes_from(arguments, kBookHashMegabytes),
                         .save_file = saved_proofs_path(tables),
                         .network = proof_network_from(arguments, game)});
  const Book base = arguments.has("extend") ? Book::builtin(game.rules()) : Book(game.rules());
  solver.trust(base);

  const int whole = prove_opening(solver, game.rules(), game.position(), plies, {}, control);
  solver.save();
  std::vector<ProofEntry> entries =
      select_book(game.rules(), solver.notable_proofs(), most).entries();
  entries.insert(entries.end(), base.entries().begin(), base.entries().end());
  const Book book(game.rules(), std::move(entries));
  const std::string bytes = book.file_bytes(true);
  output.save([&] { return std::string_view(bytes); });
  if (arguments.json()) {
    return print_json({{"entries", book.entries().size()},
                       {"bytes", bytes.size()},
                       {"complete", whole == plies},
                       {"whole_plies", whole},
                       {"nodes", solver.nodes()}});
  }
  print_line(say("Wrote {count} proofs ({size}) after {nodes} nodes.",
                 format_count(book.entries().size()), format_bytes(bytes.size()),
                 format_count(solver.nodes())));
  if (whole < plies)
    print_line(say("Ply {ply} is not yet whole; the same command goes on from here.", whole + 1));
}

void run_book_verify(const Arguments& arguments) {
  const Rules rules = rules_from(arguments);
  const int samples = arguments.integer("samples", 0, 100'000'000).value_or(0);
  const Control control = proof_control(arguments);
  const Book book = book_from(arguments, "FILE", rules);
  const BookCheck check = check_against_children(rules, book, control);
  const bool is_complete = check.entries == book.entries().size();
  if (!is_complete) {
    const Message stopped =
        phrase("stopped after {count} of the {all} entries, with no contradiction so far",
               format_count(check.entries), format_count(book.entries().size()));
    // A part of the check passes only for somebody who asked for no more.
    if (!arguments.has("time")) throw Failure(stopped);
    warn(say(stopped));
  }
  int confirmed = 0;
  if (samples > 0 && is_complete) {
    const Tablebase tables(rules, table_root_from(arguments));
    Solver solver(tables, {.hash_bytes = hash_bytes_from(arguments, kBookHashMegabytes),
                           .use_symmetry = false,
                           .plain = arguments.has("plain")});
    confirmed = reprove_sample(solver, rules, check.edge, samples, arguments.seed(), {}, control);
  }
  if (arguments.json()) {
    return print_json({{"entries", check.entries},
                       {"follow_from_children", check.follow_from_children},
                       {"edge", check.edge.size()},
                       {"proven_again", confirmed},
                       {"complete", is_complete}});
  }
  print_line(
      say("None of the {count} entries contradicts the entries after it, and {implied} follow from "
          "them.",
          format_count(check.entries), format_count(check.follow_from_children)));
  print_line(say(
      "The other {count} rest on a search into the tables; {confirmed} of those were proven again.",
      format_count(check.edge.size()), format_count(confirmed)));
}

}  // namespace

Command book_command() {
  const std::vector<Option> proving = {
      tables_option(),
      {"time", "SECONDS", say("stop after this long (default: never)")},
      threads_option(),
      hash_option(kBookHashMegabytes),
      json_option()};
  return {
      .name = "book",
      .summary = say("Build, check, count and export the proven opening book."),
      .examples = {"kiansom book stats"},
      .subcommands = {
          {.name = "build",
           .summary = say("Prove the opening ply by ply, and write the proofs to FILE."),
           .details = say(
               "It needs all the tables. It shares the saved work of 'kiansom solve', so a stopped "
               "run goes on from where it was, and the book holds whatever either has proven."),
           .operands = {"FILE"},
           .options =
               joined({game_options(),
                       {{"plies", "N", say("prove every position up to this ply (default: 1)")},
                        {"entries", "N",
                         say("keep at most this many (default: {count})", kDefaultBookEntries)},
                        {"extend", "", say("start from the built-in book, and keep its entries")},
                        from_nothing_option(),
                        weights_option()},
                       proving}),
           .examples = {"kiansom book build standard.book --plies 1"},
           .run = run_book_build},
          {.name = "verify",
           .summary = say("Check each entry of a book against the entries after it."),
           .details = say("Without FILE it checks the built-in book. Samples need the tables."),
           .operands = {"[FILE]"},
           .options = joined(
               {{rules_option(),
                 {"samples", "N",
                  say("also prove N entries again, with no symmetry and in another order")},
                 {"plain", "", say("prove them by a slow search that has none of the shortcuts")},
                 seed_option()},
                proving}),
           .examples = {"kiansom book verify"},
           .run = run_book_verify},
          book_stats_command(),
          book_export_command(),
          book_certify_command()}};
}

}  // namespace kiansom::cli

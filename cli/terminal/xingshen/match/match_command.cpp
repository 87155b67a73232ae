#include <fmt/format.h>

#include <algorithm>

#include "cli/app/common/json.h"
#include "cli/app/common/table.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/match/commands.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "search/xingshen/match/match.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr double kMatchSeconds = 0.1;
constexpr int kMostMatchGames = 200'000;

std::optional<SequentialTest> test_from(const Arguments& arguments) {
  if (!arguments.has("sprt")) return std::nullopt;
  const std::vector<std::string> bounds = split(plain_text(*arguments.text("sprt")), ", ");
  if (bounds.size() != 2) throw InputError("--sprt takes two Elo differences, as in 0,10");
  const SequentialTest test{parse_number(bounds[0], "--sprt", -1000, 1000),
                            parse_number(bounds[1], "--sprt", -1000, 1000)};
  if (test.elo0 >= test.elo1) throw InputError("--sprt takes the lower difference first");
  return test;
}

MatchPlan plan_from(const Arguments& arguments) {
  const PlayerSpec usual{.limits = limits_from(arguments, kMatchSeconds),
                         .analyser = analyser_options_from(arguments)};
  const int games =
      arguments.integer("games", 1, kMostMatchGames).value_or(arguments.has("sprt") ? 20'000 : 100);
  if (games % 2 != 0)
    throw InputError("--games must be even: each opening is played from both sides");
  MatchPlan plan{.start = game_from(arguments),
                 .players = {parse_player(*arguments.text("PLAYER"), usual),
                             parse_player(*arguments.text("OPPONENT"), usual)},
                 .pairs = static_cast<std::uint64_t>(games / 2),
                 .seed = arguments.seed(),
                 .test = test_from(arguments),
                 .keep_records = arguments.has("records")};
  plan.opening_plies = arguments.integer("opening-plies", 0, kPoints).value_or(plan.opening_plies);
  if (plan.start.result()) throw InputError("the game is over before the match begins");
  return plan;
}

std::string elo_text(double score) {
  const std::optional<double> elo = elo_of(score);
  return elo ? fmt::format("{:+.0f}", *elo) : score > 0.5 ? "+infinity" : "-infinity";
}

Json elo_json(double score) { return elo_of(score) ? Json(*elo_of(score)) : Json(); }

std::string tally_text(const MatchTally& tally) {
  return fmt::format("{} wins, {} draws, {} losses", tally.wins, tally.draws, tally.losses);
}

double seconds_a_move(const MatchTally& tally, int player) {
  return tally.seconds[player] / std::max(1.0, static_cast<double>(tally.moves[player]));
}

std::string test_text(const SequentialTest& test, const PairCounts& pairs) {
  const SequentialTest::Verdict verdict = test.verdict(pairs);
  const bool is_higher = verdict == SequentialTest::Verdict::kElo1;
  return fmt::format(
      "Sequential test of {:+} against {:+} Elo: {} (log-likelihood ratio {:.2f}, bounds "
      "±{:.2f}).\n",
      test.elo0, test.elo1,
      verdict == SequentialTest::Verdict::kUndecided
          ? "undecided"
          : fmt::format("{:+} is accepted", is_higher ? test.elo1 : test.elo0),
      test.log_likelihood_ratio(pairs), SequentialTest::kBound);
}

std::string match_text(const MatchPlan& plan, const MatchTally& tally) {
  constexpr std::size_t kMostFaultsTold = 10;
  const Estimate score = score_of(tally.pairs);
  std::string text = fmt::format(
      "{} against {}, {} rules, {} games: {}.\nScore {} (95% interval {} to {}); Elo {} ({} to "
      "{}).\n"
      "Seconds a move: {:.3f} and {:.3f}.\n",
      plan.players[0].name, plan.players[1].name, plan.start.rules().name(), tally.games(),
      tally_text(tally), format_percent(score.value, 1), format_percent(score.low, 1),
      format_percent(score.high, 1), elo_text(score.value), elo_text(score.low),
      elo_text(score.high), seconds_a_move(tally, 0), seconds_a_move(tally, 1));
  if (plan.test) text += test_text(*plan.test, tally.pairs);
  if (!tally.faults.empty()) text += fmt::format("Games forfeited: {}.\n", tally.faults.size());
  for (const Fault& fault :
       std::span(tally.faults).first(std::min(tally.faults.size(), kMostFaultsTold))) {
    text += fmt::format("  Game {}, {} by {}: {}\n", fault.game, fault_name(fault.kind),
                        plan.players[fault.player].name, fault.detail);
  }
  return text;
}

Json match_json(const MatchPlan& plan, const MatchTally& tally) {
  const Estimate score = score_of(tally.pairs);
  Json json;
  json["rules"] = plan.start.rules().name();
  json["players"] = Json::array({plan.players[0].name, plan.players[1].name});
  json["seed"] = plan.seed;
  json["games"] = tally.games();
  json["wins"] = tally.wins;
  json["draws"] = tally.draws;
  json["losses"] = tally.losses;
  json["pairs"] = tally.pairs;
  json["score"] = score.value;
  json["stderr"] = score.standard_error;
  json["interval"] = Json::array({score.low, score.high});
  json["elo"] = elo_json(score.value);
  json["elo_interval"] = Json::array({elo_json(score.low), elo_json(score.high)});
  json["seconds_a_move"] = Json::array({seconds_a_move(tally, 0), seconds_a_move(tally, 1)});
  if (plan.test) {
    constexpr std::array kVerdicts = {"undecided", "elo0", "elo1"};
    Json& test = json["sprt"];
    test["elo0"] = plan.test->elo0;
    test["elo1"] = plan.test->elo1;
    test["llr"] = plan.test->log_likelihood_ratio(tally.pairs);
    test["verdict"] = kVerdicts.at(static_cast<std::size_t>(plan.test->verdict(tally.pairs)));
  }
  json["faults"] = Json::array();
  for (const Fault& fault : tally.faults) {
    Json& entry = json["faults"].emplace_back();
    entry["game"] = fault.game;
    entry["player"] = fault.player + 1;
    entry["kind"] = fault_name(fault.kind);
    entry["detail"] = fault.detail;
  }
  return json;
}

void run_match(const Arguments& arguments) {
  const MatchPlan plan = plan_from(arguments);
  Control control = arguments.control();
  if (!arguments.has("threads")) {
    control.threads =
        std::max(1, control.threads / std::max(plan.players[0].threads, plan.players[1].threads));
  }
  OutputFile records(arguments, "records", unless_forced(arguments));
  const MatchTally tally = play_match(plan, control, [&](const MatchTally& now) {
    show_status(fmt::format("{} of {} games: {}", now.games(), 2 * plan.pairs, tally_text(now)));
  });
  if (tally.games() == 0) throw std::runtime_error("stopped before a pair of games was over");
  if (control.stopped()) warn("stopped early; whole pairs of games are counted");
  // A closed pipe must not cost the records, nor a full disk the result.
  std::exception_ptr unprinted;
  try {
    arguments.json() ? print_json(match_json(plan, tally)) : print(match_text(plan, tally));
  } catch (const std::system_error&) {
    unprinted = std::current_exception();
  }
  records.save([&] { return tally.records; });
  if (unprinted) std::rethrow_exception(unprinted);
}

}  // namespace

Command match_command() {
  return {.name = "match",
          .summary = "Play two programs against each other, and measure the difference.",
          .details =
              "A player is a list of settings with commas between them:\n"
              "  a level          beginner ... perfect, as 'play --help' lists them\n"
              "  an engine        alphabeta or mcts, with hash=MB, book=off, tables=DIR|off, "
              "exhaustive=on, weights=FILE\n"
              "  a baseline       uct: plain UCT with random playouts\n"
              "  another program  uci=PATH, with arg=WORD, option.NAME=VALUE, removals=split, "
              "timeout=SECONDS\n"
              "  any of them      time=SECONDS, depth=PLIES, nodes=N, threads=N, name=TEXT\n"
              "The limits below are for each move of an engine or program that names none.",
          .operands = {"PLAYER", "OPPONENT"},
          .options =
              joined({{{"games", "N", "an even number (default: 100, or 20000 with --sprt)"},
                       {"sprt", "ELO0,ELO1", "stop when a sequential test decides between these"},
                       {"opening-plies", "N", "random moves that begin each pair (default: 4)"},
                       {"records", "FILE", "save the games"},
                       {"force", "", "let --records replace a file"}},
                      game_options(),
                      limit_options(kMatchSeconds),
                      {seed_option(),
                       {"threads", "N", "games at once (default: as many as fill the cores)"},
                       hash_option(),
                       weights_option(),
                       {"no-book", "", "our players do not use the opening book"},
                       {"no-tables", "", "nor the endgame tables"},
                       tables_option(),
                       json_option()}}),
          .examples = {"kiansom match casual novice --games 200",
                       "kiansom match alphabeta,depth=4 alphabeta,depth=3 --sprt 0,50"},
          .run = run_match};
}

}  // namespace kiansom::cli

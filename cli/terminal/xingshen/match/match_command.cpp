#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "cli/app/common/json.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/match/commands.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/narration.h"
#include "search/xingshen/coach/fair_openings.h"
#include "search/xingshen/match/match.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr double kMatchSeconds = 0.1;
constexpr int kMostMatchGames = 200'000;

std::optional<SequentialTest> test_from(const Arguments& arguments) {
  if (!arguments.has("sprt")) return std::nullopt;
  const std::vector<std::string> bounds = split(plain_text(*arguments.text("sprt")), ", ");
  if (bounds.size() != 2) throw bad_input("--sprt takes two Elo differences, as in 0,10");
  const SequentialTest test{parse_number(bounds[0], "--sprt", -1000, 1000),
                            parse_number(bounds[1], "--sprt", -1000, 1000)};
  if (test.elo0 >= test.elo1) throw bad_input("--sprt takes the lower difference first");
  return test;
}

// Each game would repeat it.
void warn_once(const Message& warning) {
  static std::mutex mutex;
  static std::set<std::string> told;
  const std::scoped_lock lock(mutex);
  if (told.insert(warning.english()).second) warn(say(warning));
}

void read_openings(const Arguments& arguments, MatchPlan& plan) {
  constexpr int kLevelPlies = 5;  // where the standard book has enough draws for a usual match
  if (arguments.has("swap") && arguments.has("openings"))
    throw bad_input("give {one} or {other}, not both", "--swap", "--openings");
  if (arguments.has("swap")) {
    plan.openings = MatchOpenings::kSwap;
    plan.opening_plies = kFairOpeningPlies;
  } else if (arguments.choice("openings", {"random", "level"}) == 1U) {
    plan.openings = MatchOpenings::kLevel;
    plan.opening_plies = kLevelPlies;
  }
  plan.opening_plies = arguments.integer("opening-plies", 0, kPoints).value_or(plan.opening_plies);
}

MatchPlan plan_from(const Arguments& arguments) {
  const PlayerSpec usual{.limits = limits_request(arguments, {kMatchSeconds}),
                         .analyser = analyser_options_from(arguments),
                         .on_warning = warn_once};
  const int games =
      arguments.integer("games", 1, kMostMatchGames).value_or(arguments.has("sprt") ? 20'000 : 100);
  if (games % 2 != 0)
    throw bad_input("--games must be even: each opening is played from both sides");
  MatchPlan plan{.start = game_from(arguments),
                 .players = {parse_player(*arguments.text("PLAYER"), usual),
                             parse_player(*arguments.text("OPPONENT"), usual)},
                 .pairs = static_cast<std::uint64_t>(games / 2),
                 .seed = arguments.seed(),
                 .test = test_from(arguments),
                 .keep_records = arguments.has("records")};
  read_openings(arguments, plan);
  if (plan.start.result()) throw bad_input("the game is over before the match begins");
  return plan;
}

std::string elo_text(double score) {
  const std::optional<double> elo = elo_of(score);
  return elo ? fmt::format("{:+.0f}", *elo) : score > 0.5 ? say("+infinity") : say("-infinity");
}

Json elo_json(double score) { return elo_of(score) ? Json(*elo_of(score)) : Json(); }

Message tally_words(const MatchTally& tally) {
  return phrase("{wins} wins, {draws} draws, {losses} losses", tally.wins, tally.draws,
                tally.losses);
}

double seconds_a_move(const MatchTally& tally, int player) {
  return tally.seconds[player] / std::max(1.0, static_cast<double>(tally.moves[player]));
}

Message test_words(const SequentialTest& test, const PairCounts& pairs) {
  const SequentialTest::Verdict verdict = test.verdict(pairs);
  const std::string lower = fmt::format("{:+}", test.elo0);
  const std::string higher = fmt::format("{:+}", test.elo1);
  return phrase(
      "Sequential test of {lower} against {higher} Elo: {verdict} (log-likelihood ratio {ratio}, "
      "bounds ±{bound}).",
      lower, higher,
      verdict == SequentialTest::Verdict::kUndecided
          ? term("test", "undecided")
          : phrase("{elo} is accepted", verdict == SequentialTest::Verdict::kElo1 ? higher : lower),
      format_fixed(test.log_likelihood_ratio(pairs)), format_fixed(SequentialTest::kBound));
}

std::string match_text(const MatchPlan& plan, const MatchTally& tally) {
  constexpr std::size_t kMostFaultsTold = 10;
  const Estimate score = score_of(tally.pairs);
  std::string text;
  const auto add = [&text](const Message& line) { text += say(line) + '\n'; };
  add(phrase("{player} against {opponent}, {rules} rules, {games} games: {tally}.",
             plan.players[0].name, plan.players[1].name, rules_words(plan.start.rules()),
             tally.games(), tally_words(tally)));
  add(phrase("Score {score} (95% interval {low} to {high}); Elo {elo} ({elo_low} to {elo_high}).",
             format_percent(score.value, 1), format_percent(score.low, 1),
             format_percent(score.high, 1), elo_text(score.value), elo_text(score.low),
             elo_text(score.high)));
  add(phrase("Seconds a move: {first} and {second}.", format_fixed(seconds_a_move(tally, 0), 3),
             format_fixed(seconds_a_move(tally, 1), 3)));
  if (plan.openings == MatchOpenings::kSwap) {
    add(phrase("Swaps: {first} and {second}, of {choices} choices each.", tally.swaps[0],
               tally.swaps[1], tally.games() / 2));
  }
  if (plan.test) add(test_words(*plan.test, tally.pairs));
  if (!tally.faults.empty()) add(phrase("Games forfeited: {count}.", tally.faults.size()));
  for (const Fault& fault :
       std::span(tally.faults).first(std::min(tally.faults.size(), kMostFaultsTold))) {
    text += "  ";
    add(phrase("Game {number}, {fault} by {player}: {detail}", fault.game, fault_words(fault.kind),
               plan.players[fault.player].name, fault.detail_words));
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
  if (plan.openings == MatchOpenings::kSwap) json["swaps"] = tally.swaps;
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
    entry["detail"] = json_voice()(fault.detail_words);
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
    show_status(
        say("{done} of {games} games: {tally}", now.games(), 2 * plan.pairs, tally_words(now)));
  });
  if (tally.games() == 0) throw Failure(phrase("stopped before a pair of games was over"));
  if (control.stopped()) warn(say("stopped early; whole pairs of games are counted"));
  if (plan.openings == MatchOpenings::kSwap ||
      (plan.openings == MatchOpenings::kLevel && tally.games() / 2 > tally.level_openings)) {
    warn(say("openings recur, so games may repeat and the interval may be too narrow"));
  }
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

std::string players_help() {
  return say("A player is a list of settings with commas between them:") + '\n' +
         help_rows(
             {{say("a level"), say("beginner ... perfect, as 'play --help' lists them")},
              {say("an engine"), say("alphabeta or mcts, with hash=MB, book=off, tables=DIR|off, "
                                     "exhaustive=on, practical=off, weights=FILE")},
              {say("a baseline"), say("uct: plain UCT with random playouts")},
              {say("another program"),
               say("uci=PATH, with arg=WORD, option.NAME=VALUE, removals=split, timeout=SECONDS")},
              {say("any of them"), "time=SECONDS, depth=PLIES, nodes=N, threads=N, name=TEXT"}}) +
         say("The limits below are for each move of an engine or program that names none.");
}

}  // namespace

Command match_command() {
  return {.name = "match",
          .summary = say("Play two programs against each other, and measure the difference."),
          .details = players_help(),
          .operands = {"PLAYER", "OPPONENT"},
          .options = joined(
              {{{"games", "N", say("an even number (default: 100, or 20000 with --sprt)")},
                {"sprt", "ELO0,ELO1", say("stop when a sequential test decides between these")},
                {"openings", "KIND",
                 say("random (default), or level: those of 'kiansom openings' in turn")},
                {"swap", "",
                 say("the swap rule: each player opens once in a pair, and the other chooses")},
                {"opening-plies", "N",
                 say("the length of an opening (default: 4; 5 if level, 3 with --swap)")},
                {"records", "FILE", say("save the games")},
                {"force", "", say("let --records replace a file")}},
               game_options(),
               limit_options(kMatchSeconds),
               {seed_option(),
                {"threads", "N", say("games at once (default: as many as fill the cores)")},
                hash_option(),
                weights_option(),
                {"no-book", "", say("our players do not use the opening book")},
                {"no-tables", "", say("nor the endgame tables")},
                tables_option(),
                json_option()}}),
          .examples = {"kiansom match casual novice --games 200",
                       "kiansom match alphabeta,depth=4 alphabeta,depth=3 --sprt 0,50"},
          .run = run_match};
}

}  // namespace kiansom::cli

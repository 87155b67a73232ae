#include "cli/terminal/shuanglu/report_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/terminal/common/terminal.h"

namespace kiansom::cli::shuanglu {
namespace {

std::string word(const Json& value) { return value.get<std::string>(); }

std::string equity_text(double equity, double standard_error) {
  const std::string value = fmt::format("{:+.3f}", equity + 0.0);  // never "-0.000" for -0
  return standard_error > 0 ? fmt::format("{} ± {:.3f}", value, kZ95 * standard_error) : value;
}

std::string equity_text(const Json& result) {
  return equity_text(result["equity"], result.value("equity_stderr", 0.0));
}

std::string win_text(const Json& result, int decimals = 2) {
  Estimate win = Estimate::normal(result["win"], result["stderr"]);
  if (result.contains("interval")) {
    win.low = result["interval"][0];
    win.high = result["interval"][1];
  }
  return format_percent(win, decimals);
}

double share_of(const Json& result, const char* count) {
  return result[count].get<double>() / result["games"].get<double>();
}

std::string interruption_text(const Json& report) {
  return report.value("interrupted", false) ? "Interrupted: this is the result so far.\n" : "";
}

// The lines that any simulation of `trials` ("games" or "matches") has.
std::string simulation_text(const Json& result, std::string_view trials) {
  std::string text = fmt::format("  wins    {}\n  loses   {}\n", win_text(result),
                                 format_percent(result["loss"].get<double>()));
  if (trials == "games") text += fmt::format("  equity  {} stakes a game\n", equity_text(result));
  if (result["sweeps_won"] != 0 || result["sweeps_lost"] != 0) {
    text += fmt::format("  sweeps  {} won, {} lost\n",
                        format_percent(share_of(result, "sweeps_won"), 1),
                        format_percent(share_of(result, "sweeps_lost"), 1));
  }
  text += fmt::format("  void    {}", format_count(result["void"]));
  if (result["cut_short"] != 0) {
    text += fmt::format(", of which {} were stopped as endless", format_count(result["cut_short"]));
  }
  return text +
         fmt::format("\n{} {} of {:.1f} throws on average, in {}. Margins are 95% intervals.\n{}",
                     format_count(result["games"]), trials, result["mean_throws"].get<double>(),
                     format_duration(result["seconds"]), interruption_text(result));
}

std::string evaluator_text(const Json& report) {
  if (!report.contains("evaluator")) return "";
  return fmt::format("Positions were judged by {}.\n", word(report["evaluator"]));
}

// What to say of a throw that has no plays, and after those of one that has.
std::string throw_note(const Json& report) {
  if (!report["result"].is_null()) return result_text(report);
  const std::string note =
      report["plays"].empty() ? fmt::format("{} cannot be played.\n", word(report["dice"])) : "";
  return note + (report["throws_again"] ? "This throw earns another.\n" : "");
}

std::string how_found(const Json& play) {
  if (play.contains("games")) return format_count(play["games"]) + " games";
  return play.contains("depth") ? fmt::format("depth {}", play["depth"].get<int>()) : "";
}

}  // namespace

std::string game_title(const Json& report) {
  const std::string name = word(report["name"]);
  const std::string id = word(report["variant"]);
  return name == id ? name : fmt::format("{} ({})", name, id);
}

std::string result_text(const Json& report) {
  if (report["result"].is_null()) return "";
  if (report["result"] == "void") return "Neither side can ever move again: the game is void.\n";
  return fmt::format("The game is over: the side on roll has {}.\n", word(report["result"]));
}

std::string assumptions_text(const Json& report) {
  return headed_list("Assumed:", report["assumptions"].get<std::vector<std::string>>());
}

std::string list_text(const Json& report) {
  Table games({{"Game"}, {"Name"}, {"Region"}, {""}});
  for (const Json& game : report["variants"]) {
    games.add_row({game["id"], game["name"], game["region"], game["summary"]});
  }
  Table strategies({{"Strategy"}, {""}});
  for (const Json& strategy : report["strategy_help"]) {
    strategies.add_row({strategy["usage"], strategy["summary"]});
  }
  strategies.add_row({"FILE.toml", "Your own mix of the first four, such as 'builder = 2'."});
  return games.text() + "\n" + strategies.text();
}

std::string moves_text(const Json& report) {
  std::string text;
  for (const Json& play : report["plays"]) text += word(play) + "\n";
  return text + throw_note(report);
}

std::string hint_text(const Json& report, std::size_t lines) {
  const Json& plays = report["plays"];
  if (plays.empty()) return throw_note(report);
  Table table({{"", Align::kRight},
               {"Play"},
               {"Equity"},
               {"Behind", Align::kRight},
               {"Wins", Align::kRight},
               {""}});
  for (std::size_t index = 0; index < std::min(lines, plays.size()); ++index) {
    const Json& play = plays[index];
    const double behind = plays[0]["equity"].get<double>() - play["equity"].get<double>();
    table.add_row({std::to_string(play.value("number", index + 1)), play["play"], equity_text(play),
                   index == 0 ? "" : fmt::format("{:.3f}", behind),
                   format_percent(play["win"].get<double>(), 1), how_found(play)});
  }
  const std::string more =
      plays.size() > lines ? fmt::format("and {} more\n", plays.size() - lines) : "";
  return fmt::format("{}{}Equity is in stakes a game for the side on roll; {}.\n{}{}", table.text(),
                     more, word(report["method"]), throw_note(report), interruption_text(report));
}

std::string odds_text(const Json& report) {
  std::string text = fmt::format("{}: {}\nMethod: {}\n\nThe side on roll\n", game_title(report),
                                 word(report["position"]), word(report["method"]));
  if (report.contains("games")) {
    text += simulation_text(report, "games") + evaluator_text(report);
  } else {
    text +=
        fmt::format("  wins    {}\n  equity  {:+.5f} stakes a game\n",
                    format_percent(report["win"].get<double>(), 4), report["equity"].get<double>());
  }
  if (report.contains("match")) {
    const Json& match = report["match"];
    text += fmt::format("\nIn a match to {} from {}-{}, {} against {}, it\n{}",
                        match["to"].get<int>(), match["score"][0].get<int>(),
                        match["score"][1].get<int>(), word(match["strategies"][0]),
                        word(match["strategies"][1]), simulation_text(match, "matches"));
  }
  return text + assumptions_text(report);
}

std::string duel_text(const Json& report) {
  const std::string first = word(report["strategies"][0]);
  const bool matches = report.contains("match_to");
  return fmt::format(
      "{}: {} against {}, in pairs of {} on the same dice\n\n{}\n{}{}{}", game_title(report), first,
      word(report["strategies"][1]),
      matches ? fmt::format("matches to {}", report["match_to"].get<int>()) : "games", first,
      simulation_text(report, matches ? "matches" : "games"), evaluator_text(report),
      assumptions_text(report));
}

std::string tournament_csv(const Json& report) {
  std::vector<Column> columns = {{"strategy"}, {"against"}};
  const auto figures = {"games", "win", "stderr", "loss", "equity", "equity_stderr", "void"};
  for (const char* figure : figures) columns.push_back({figure, Align::kRight});
  Table table(columns);
  for (const Json& duel : report["duels"]) {
    std::vector<std::string> cells = {word(duel["strategies"][0]), word(duel["strategies"][1])};
    for (const char* figure : figures) cells.push_back(json_text(duel[figure]));
    table.add_row(cells);
  }
  return table.csv();
}

std::string tournament_text(const Json& report) {
  Table table({{"Strategy"},
               {"Against"},
               {"Games", Align::kRight},
               {"Wins"},
               {"Equity"},
               {"Void", Align::kRight}});
  for (const Json& duel : report["duels"]) {
    table.add_row({duel["strategies"][0], duel["strategies"][1], format_count(duel["games"]),
                   win_text(duel, 1), equity_text(duel), format_count(duel["void"])});
  }
  Table standings({{"Strategy"}, {"Wins"}, {"Equity"}});
  for (const Json& standing : report["standings"]) {
    standings.add_row({standing["strategy"], win_text(standing, 1), equity_text(standing)});
  }
  return fmt::format(
      "{}: a round-robin\n\n{}\nOn average against the others\n\n{}"
      "Equity is in stakes a game. Margins are 95% intervals.\n{}{}",
      game_title(report), table.text(), standings.text(), interruption_text(report),
      assumptions_text(report));
}

std::string survey_text(const Json& report) {
  Table table({{"Game"},
               {"First mover wins"},
               {"Its equity"},
               {"Throws", Align::kRight},
               {"Void", Align::kRight},
               {"Skill", Align::kRight},
               {"Strategy"},
               {"Best rival"},
               {"Lead over it"}});
  for (const Json& game : report["variants"]) {
    const Json& against = game["against"];
    auto rival = against.begin();
    for (auto entry = against.begin(); entry != against.end(); ++entry) {
      if ((*entry)["equity"] < (*rival)["equity"]) rival = entry;
    }
    const Json& own = game["self_play"];
    table.add_row({game["variant"], win_text(own, 1), equity_text(own),
                   fmt::format("{:.0f}", own["mean_throws"].get<double>()),
                   format_percent(share_of(own, "void"), 1),
                   format_percent(game["skill"].get<double>(), 0), game["strategy"], rival.key(),
                   equity_text(*rival)});
  }
  return table.text() +
         "The first four figures are from the strategy's games against itself. Skill is its wins\n"
         "less its losses against random. Margins are 95% intervals. 'kiansom shuanglu show GAME'\n"
         "lists what a game assumes.\n" +
         interruption_text(report);
}

}  // namespace kiansom::cli::shuanglu

#include "cli/terminal/xingshen/play/review_report.h"

#include <algorithm>
#include <cmath>

#include "cli/app/common/svg.h"
#include "cli/app/common/table.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/analysis_json.h"
#include "engine/common/text.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr std::array kGrades = {MoveGrade::kBest, MoveGrade::kGood, MoveGrade::kInaccuracy,
                                MoveGrade::kMistake, MoveGrade::kBlunder};

int moves_graded(const Game& game, const Review& review, Side side, MoveGrade grade) {
  int moves = 0;
  for (std::size_t ply = 0; ply < review.moves.size(); ++ply) {
    if (game.position_after(ply).side == side && review.moves[ply].grade == grade) ++moves;
  }
  return moves;
}

std::string heading_of(const Record& record) {
  return fmt::format("{} against {}, {} rules. {}.", record.tag("Black").value_or("Black"),
                     record.tag("White").value_or("White"), record.game().rules().name(),
                     record.outcome_text());
}

// Black's advantage to the right of the bar, White's to the left.
std::string advantage_bar(const Standing& for_black) {
  constexpr int kHalf = 10;
  const auto length = static_cast<int>(std::lround(std::abs(for_black.advantage()) * kHalf));
  const std::string bar(length, for_black.proven ? '#' : '=');
  return for_black.advantage() < 0 ? fmt::format("{:>{}}|", bar, kHalf)
                                   : fmt::format("{:{}}|{}", "", kHalf, bar);
}

std::string wrapped(const std::string& text, std::string_view indent) {
  constexpr int kColumns = 96;
  std::string lines;
  std::string line(indent);
  for (const std::string& word : split(text)) {
    if (display_width(line + word) > kColumns) lines += std::exchange(line, indent) + "\n";
    line += (line == indent ? "" : " ") + word;
  }
  return lines + line + "\n";
}

Json standing_json(const Standing& standing) {
  return {{"score", standing.score},
          {"proven", value_json(standing.proven)},
          {"advantage", standing.advantage()}};
}

Json move_review_json(const Game& game, std::size_t ply, const MoveReview& review) {
  const Position& position = game.position_after(ply);
  const Position& next = game.position_after(ply + 1);
  Json json;
  json["ply"] = ply + 1;
  json["side"] = folded_text(side_name(position.side));
  json["move"] = move_text(game.moves()[ply]);
  json["grade"] = grade_name(review.grade);
  json["mark"] = grade_mark(review.grade);
  json["basis"] = review.proven ? "proven" : "estimated";
  json["before"] = standing_json(review.before);
  json["after"] = standing_json(review.after);
  json["best"] = move_text(review.best.move());
  if (!is_error(review.grade)) return json;
  json["why"] = review.why;
  json["refutation"] = move_list_json(review.refutation);
  const bool is_answered = !review.refutation.empty() && next.side != position.side;
  json["allows"] =
      is_answered ? calls_json(calls_of(game.rules(), next, review.refutation[0])) : Json::array();
  json["better"] = review.better;
  json["best_takes"] = calls_json(calls_of(game.rules(), position, review.best.move()));
  json["best_line"] = move_list_json(review.best.pv);
  return json;
}

}  // namespace

std::string review_text(const Record& record, const Review& review) {
  const Game& game = record.game();
  const std::vector<std::string> numbers = move_numbers(game);
  Table moves({{"", Align::kRight},
               {"move"},
               {"grade"},
               {"for Black", Align::kRight},
               {"     White|Black"}});
  std::string errors;
  for (std::size_t ply = 0; ply < review.moves.size(); ++ply) {
    const MoveReview& move = review.moves[ply];
    const Standing& standing = review.for_black[ply + 1];
    const std::string text = move_text(game.moves()[ply]) + std::string(grade_mark(move.grade));
    moves.add_row({numbers[ply], text, std::string(grade_name(move.grade)),
                   standing.proven ? std::string(value_name(*standing.proven)) : standing.text(),
                   advantage_bar(standing)});
    if (!is_error(move.grade)) continue;
    errors +=
        fmt::format("{} by {}\n{}", styled(numbers[ply] + " " + text, "1"),
                    side_name(game.position_after(ply).side), wrapped(error_text(move), "    "));
  }
  std::vector<Column> columns = {{""}};
  for (const MoveGrade grade : kGrades)
    columns.push_back({std::string(grade_name(grade)), Align::kRight});
  Table totals(columns);
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    std::vector<std::string> row = {std::string(side_name(side))};
    for (const MoveGrade grade : kGrades)
      row.push_back(std::to_string(moves_graded(game, review, side, grade)));
    totals.add_row(row);
  }
  return fmt::format(
      "{}\n\n{}\nNumbers and = are estimates in stones; win, draw, loss and # are proven.\n"
      "Below, each value is for the side that moved.\n\n{}\n{}\n{}\n",
      heading_of(record), moves.text(), errors.empty() ? "No errors were found.\n" : errors,
      totals.text(), styled(deciding_text(record, review), "1"));
}

Json review_json(const Record& record, const Review& review) {
  const Game& game = record.game();
  Json json = game_json(game);
  if (record.over()) json["result"] = outcome_name(record.outcome());
  json["moves"] = Json::array();
  for (std::size_t ply = 0; ply < review.moves.size(); ++ply) {
    json["moves"].push_back(move_review_json(game, ply, review.moves[ply]));
  }
  for (const Standing& standing : review.for_black)
    json["for_black"].push_back(standing_json(standing));
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    for (const MoveGrade grade : kGrades) {
      json["totals"][folded_text(side_name(side))][std::string(grade_name(grade))] =
          moves_graded(game, review, side, grade);
    }
  }
  json["deciding_ply"] = review.deciding_move ? Json(*review.deciding_move + 1) : Json();
  json["summary"] = deciding_text(record, review);
  json["interrupted"] = review.interrupted;
  json["notes"] = review.notes;
  json["record"] = record_text(annotated(record, review));
  return json;
}

std::string review_svg(const Record& record, const Review& review) {
  constexpr Xy kSize = {900, 400};
  constexpr double kLeft = 96;
  constexpr double kRight = 870;
  constexpr double kLevel = 205;
  constexpr double kReach = 120;
  const Game& game = record.game();
  const std::vector<std::string> numbers = move_numbers(game);
  const double step = (kRight - kLeft) / std::max<double>(1, static_cast<double>(numbers.size()));
  const auto y_of = [](const Standing& standing) { return kLevel - kReach * standing.advantage(); };
  const auto at = [&](std::size_t plies) {
    return Xy{kLeft + step * static_cast<double>(plies), y_of(review.for_black[plies])};
  };
  const Font small{.size = 12, .anchor = Anchor::kMiddle, .colour = palette::kMuted};

  Svg svg(kSize.x, kSize.y, "The evaluation through the game");
  svg.text({24, 26}, heading_of(record), {.size = 16, .bold = true});
  svg.text({24, 50}, deciding_text(record, review), {.colour = palette::kMuted});
  for (const Score score : {kWinScore, 300, 100, 0, -100, -300, -kWinScore}) {
    const double y = y_of({score});
    svg.line({kLeft, y}, {kRight, y}, {.stroke = score == 0 ? palette::kMuted : palette::kRule});
    svg.text({kLeft - 10, y},
             !is_decisive(score) ? fmt::format("{:+}", score / 100)
             : score > 0         ? "Black wins"
                                 : "White wins",
             {.size = 12, .anchor = Anchor::kEnd, .colour = palette::kMuted});
  }
  std::vector<Xy> area = {{at(numbers.size()).x, kLevel}, {kLeft, kLevel}};
  for (std::size_t plies = 0; plies <= numbers.size(); ++plies) area.push_back(at(plies));
  svg.polygon(area, {.fill = palette::kInk, .opacity = 0.1});
  for (std::size_t ply = 0; ply < numbers.size(); ++ply) {
    const bool proven = review.for_black[ply].proven && review.for_black[ply + 1].proven;
    svg.line(at(ply), at(ply + 1), {.stroke = palette::kInk, .stroke_width = proven ? 4 : 1.25});
    if (ply % (2 * (1 + numbers.size() / 30)) == 0) {
      svg.text({at(ply + 1).x, kLevel + kReach + 22}, split(numbers[ply], ".").front(), small);
    }
  }
  for (std::size_t ply = 0; ply < numbers.size(); ++ply) {
    const MoveGrade grade = review.moves[ply].grade;
    if (!is_error(grade)) continue;
    svg.circle(at(ply + 1), grade == MoveGrade::kInaccuracy ? 2.5 : 4.5,
               {.fill = palette::kAccent});
    if (ply == review.deciding_move)
      svg.circle(at(ply + 1), 10, {.stroke = palette::kAccent, .stroke_width = 2});
  }
  svg.text({kSize.x / 2, kSize.y - 24},
           "Stones for Black, by move. A thick line is proven, a thin one estimated. Dots are "
           "errors; the ringed one decided the game.",
           small);
  return svg.document();
}

}  // namespace kiansom::cli

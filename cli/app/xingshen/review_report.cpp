#include "cli/app/xingshen/review_report.h"

#include <algorithm>
#include <cmath>

#include "cli/app/common/prose.h"
#include "cli/app/common/svg.h"
#include "cli/app/common/table.h"
#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/game_state.h"
#include "cli/app/xingshen/house_rules.h"
#include "cli/app/xingshen/session.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr int kHalfBar = 10;
constexpr std::array kGrades = {MoveGrade::kBest, MoveGrade::kGood, MoveGrade::kInaccuracy,
                                MoveGrade::kMistake, MoveGrade::kBlunder};

int moves_graded(const Game& game, const Review& review, Side side, MoveGrade grade) {
  int moves = 0;
  for (std::size_t ply = review.first_judged; ply < review.moves.size(); ++ply) {
    if (game.position_after(ply).side == side && review.moves[ply].grade == grade) ++moves;
  }
  return moves;
}

Message heading_of(const Record& record) {
  const Session session(record);
  return phrase("{black} against {white}, {rules} rules. {result}.",
                session.player_words(Side::kBlack), session.player_words(Side::kWhite),
                rules_title(record.game().rules()), session.result_words());
}

// Black's advantage to the right of the bar, White's to the left.
std::string advantage_bar(const Standing& for_black) {
  const double advantage = for_black.practical_advantage();
  const auto length = static_cast<int>(std::lround(std::abs(advantage) * kHalfBar));
  const std::string bar(length, for_black.estimate ? '=' : '#');
  return advantage < 0 ? fmt::format("{:>{}}|", bar, kHalfBar)
                       : fmt::format("{:{}}|{}", "", kHalfBar, bar);
}

Message proof_words(const Standing& for_black) {
  if (!for_black.proven) return {};
  if (for_black.proven == Value::kDraw) return value_words(Value::kDraw);
  return phrase("{side} wins",
                side_words(for_black.proven == Value::kWin ? Side::kBlack : Side::kWhite));
}

std::string totals_text(const Game& game, const Review& review, const Voice& say) {
  std::vector<Column> columns = {{""}};
  for (const MoveGrade grade : kGrades) columns.push_back({say(grade_words(grade)), Align::kRight});
  Table totals(columns);
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    std::vector<std::string> row = {say(side_words(side))};
    for (const MoveGrade grade : kGrades)
      row.push_back(std::to_string(moves_graded(game, review, side, grade)));
    totals.add_row(row);
  }
  return totals.text();
}

Json standing_json(const Standing& standing) {
  return {{"score", standing.score},
          {"proven", value_json(standing.proven)},
          {"estimate", standing.estimate ? Json(*standing.estimate) : Json()},
          {"advantage", standing.advantage()},
          {"practical_advantage", standing.practical_advantage()}};
}

Json move_review_json(const Game& game, std::size_t ply, const MoveReview& review,
                      const Voice& say) {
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
  json["verdict"] = say(verdict_words(review));
  json["risk"] = review.risk;
  json["reasons"] = ideas_json(review.ideas, say);
  json["winning_replies"] =
      review.played.winning_replies ? Json(*review.played.winning_replies) : Json();
  if (!is_error(review.grade)) return json;
  json["why"] = say(review.why_words);
  json["refutation"] = move_list_json(review.refutation);
  const bool is_answered = !review.refutation.empty() && next.side != position.side;
  json["allows"] =
      is_answered ? calls_json(calls_of(game.rules(), next, review.refutation[0])) : Json::array();
  json["better"] = say(review.better_words);
  json["best_takes"] = calls_json(calls_of(game.rules(), position, review.best.move()));
  json["best_move"] = move_json(game.rules(), position, review.best.move());
  json["best_line"] = move_list_json(review.best.pv);
  return json;
}

}  // namespace

std::string review_text(const Record& record, const Review& review, const Voice& say) {
  constexpr int kColumns = 97;
  if (review.moves.empty()) throw bad_input("there are no moves to review");
  const Game& game = record.game();
  const std::vector<std::string> numbers = move_numbers(game);
  const std::string white = say(side_words(Side::kWhite));
  Table moves({{"", Align::kRight},
               {say(term("analysis", "move"))},
               {say(term("analysis", "grade"))},
               {say(term("basis", "proven"))},
               {say("for {side}", side_words(Side::kBlack)), Align::kRight},
               {std::string(kHalfBar - display_width(white), ' ') + white + "|" +
                say(side_words(Side::kBlack))}});
  std::string errors;
  for (std::size_t ply = review.first_judged; ply < review.moves.size(); ++ply) {
    const MoveReview& move = review.moves[ply];
    const Standing& standing = review.for_black[ply + 1];
    const std::string text = move_text(game.moves()[ply]) + std::string(grade_mark(move.grade));
    moves.add_row({numbers[ply], text, say(grade_words(move.grade)), say(proof_words(standing)),
                   standing.estimate ? Standing{*standing.estimate}.text() : "",
                   advantage_bar(standing)});
    if (!is_error(move.grade)) continue;
    errors +=
        say.line(phrase("{move} by {side}", say.styled(verbatim(numbers[ply] + " " + text), "1"),
                        side_words(game.position_after(ply).side))) +
        paragraph(say(error_words(move)), "    ", kColumns);
  }
  return fmt::format("{}\n\n{}\n{}\n{}\n\n{}\n{}\n{}\n", say(heading_of(record)), moves.text(),
                     say("Numbers and = are estimates in stones; # is a proof that needs none."),
                     say("Below, each value is for the side that moved."),
                     errors.empty() ? say.line(phrase("No errors were found.")) : errors,
                     totals_text(game, review, say),
                     say.styled(say(deciding_words(record, review)), "1"));
}

Json review_json(const Record& record, const Review& review, const Voice& say) {
  const Game& game = record.game();
  Json json = game_json(game);
  if (record.over()) json["result"] = outcome_name(record.outcome());
  json["moves"] = Json::array();
  for (std::size_t ply = review.first_judged; ply < review.moves.size(); ++ply) {
    json["moves"].push_back(move_review_json(game, ply, review.moves[ply], say));
  }
  for (const Standing& standing : std::span(review.for_black).subspan(review.first_judged))
    json["for_black"].push_back(standing_json(standing));
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    for (const MoveGrade grade : kGrades) {
      json["totals"][folded_text(side_name(side))][std::string(grade_name(grade))] =
          moves_graded(game, review, side, grade);
    }
  }
  json["deciding_ply"] = review.deciding_move ? Json(*review.deciding_move + 1) : Json();
  json["summary"] = say(deciding_words(record, review));
  json["interrupted"] = review.interrupted;
  json["notes"] = notes_json(review.remarks, say);
  json["record"] = record_text(annotated(record, review, say));
  return json;
}

void copy_review(const Record& reviewed, Record& record) {
  constexpr std::string_view kLead = "[review]";
  const std::vector<Move>& moves = record.game().moves();
  if (reviewed.game().start() != record.game().start())
    throw bad_input("the review is of another game");
  const auto shared = static_cast<std::size_t>(
      std::ranges::mismatch(moves, reviewed.game().moves()).in1 - moves.begin());
  // What is said before the first move is about the whole game.
  for (std::size_t ply = moves == reviewed.game().moves() ? 0 : 1; ply <= shared; ++ply) {
    const auto& [mark, comment] = reviewed.annotation(ply);
    const std::string own = record.annotation(ply).comment;
    record.set_mark(ply, mark);
    record.set_comment(ply, own.substr(0, own.find(kLead)));
    record.add_comment(ply, comment.substr(std::min(comment.find(kLead), comment.size())));
  }
  if (const std::optional<std::string> name = reviewed.tag("Annotator"))
    record.set_tag("Annotator", *name);
}

std::string review_svg(const Record& record, const Review& review, const Voice& say) {
  constexpr Xy kSize = {900, 400};
  constexpr double kLeft = 96;
  constexpr double kRight = 870;
  constexpr double kLevel = 205;
  constexpr double kReach = 120;
  const Game& game = record.game();
  const std::vector<std::string> numbers = move_numbers(game);
  const double step = (kRight - kLeft) / std::max<double>(1, static_cast<double>(numbers.size()));
  const auto y_of = [](const Standing& standing) {
    return kLevel - kReach * standing.practical_advantage();
  };
  const auto at = [&](std::size_t plies) {
    return Xy{kLeft + step * static_cast<double>(plies), y_of(review.for_black[plies])};
  };
  const Font small{.size = 12, .anchor = Anchor::kMiddle, .colour = palette::kMuted};

  Svg svg(kSize.x, kSize.y, say("The evaluation through the game"));
  svg.text({24, 26}, say(heading_of(record)), {.size = 16, .bold = true});
  svg.text({24, 50}, say(deciding_words(record, review)), {.colour = palette::kMuted});
  for (const Score score : {kWinScore, 300, 100, 0, -100, -300, -kWinScore}) {
    const double y = y_of({score});
    svg.line({kLeft, y}, {kRight, y}, {.stroke = score == 0 ? palette::kMuted : palette::kRule});
    svg.text({kLeft - 10, y},
             !is_decisive(score)
                 ? fmt::format("{:+}", score / 100)
                 : say("{side} wins", side_words(score > 0 ? Side::kBlack : Side::kWhite)),
             {.size = 12, .anchor = Anchor::kEnd, .colour = palette::kMuted});
  }
  std::vector<Xy> area = {{at(numbers.size()).x, kLevel}, {kLeft, kLevel}};
  for (std::size_t plies = 0; plies <= numbers.size(); ++plies) area.push_back(at(plies));
  svg.polygon(area, {.fill = palette::kInk, .opacity = 0.1});
  for (std::size_t ply = review.first_judged; ply < numbers.size(); ++ply) {
    svg.line(at(ply), at(ply + 1), {.stroke = palette::kInk, .stroke_width = 1.25});
    if (const Standing& after = review.for_black[ply + 1]; after.proven) {
      const double y = y_of({.proven = after.proven});
      svg.line({at(ply).x + step / 2, y}, {std::min(at(ply + 1).x + step / 2, kRight), y},
               {.stroke = palette::kInk, .stroke_width = 5});
    }
    if (ply % (2 * (1 + numbers.size() / 30)) == 0) {
      svg.text({at(ply + 1).x, kLevel + kReach + 22}, split(numbers[ply], ".").front(), small);
    }
  }
  for (std::size_t ply = review.first_judged; ply < numbers.size(); ++ply) {
    const MoveGrade grade = review.moves[ply].grade;
    if (!is_error(grade)) continue;
    svg.circle(at(ply + 1), grade == MoveGrade::kInaccuracy ? 2.5 : 4.5,
               {.fill = palette::kAccent});
    if (ply == review.deciding_move)
      svg.circle(at(ply + 1), 10, {.stroke = palette::kAccent, .stroke_width = 2});
  }
  svg.text(
      {kSize.x / 2, kSize.y - 24},
      say("The thin line is the estimate in stones for Black, and the bars are proofs. Dots are "
          "errors; the ringed one decided the game."),
      small);
  return svg.document();
}

}  // namespace kiansom::cli

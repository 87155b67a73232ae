// The rules on one page. Every sentence that a rule file can change follows from its choices.
#include "cli/app/xingshen/board_picture.h"
#include "cli/app/xingshen/house_rules.h"
#include "cli/app/xingshen/sheets.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

struct CaptureLesson {
  CallKind kind;
  std::string_view shape;  // along a line; Black's stone arrives at the star
  LineSet lines;
  Message title;
  Message how;
};

std::array<CaptureLesson, 4> capture_lessons(const RuleChoices& choices) {
  return {{{CallKind::kSom, "BB*", kAllLines, phrase("Som: three in a row"),
            phrase("Make a line of three of your own, and take an enemy stone of your choice.")},
           {CallKind::kTan, "W*W", choices.tan, phrase("Taⁿ: the carrying pole"),
            phrase("Arrive between two enemy stones, and take both.")},
           {CallKind::kThoa, "WW*", choices.thoa, phrase("Thoa: the drag"),
            phrase("Arrive at the end of two enemy stones in a line, and take both.")},
           {CallKind::kKong, "BW*", choices.kong, phrase("Kòng: the strike"),
            phrase("Trap an enemy stone against one of your own, and take it.")}}};
}

// The shape on the first line where it captures, with stones out of the way that make it Black's
// turn. The move is the engine's, with whatever the engine says that it takes.
std::pair<Position, Move> capture_example(const Rules& rules, const CaptureLesson& lesson) {
  const Line& line = kLines.at(std::countr_zero(lesson.lines));
  Position position;
  Bitboard far = kAllPoints;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (lesson.shape[i] == 'B') position.own |= bit(line[i]);
    if (lesson.shape[i] == 'W') position.enemy |= bit(line[i]);
  }
  for (const Line& crossing : kLines) {
    if ((points_of(crossing) & points_of(line)) != 0) far &= ~points_of(crossing);
  }
  for (const Point point : PointsOf(far & kMidpoints)) {
    const int lead = count(position.own) - count(position.enemy);
    if (lead != 0) (lead < 0 ? position.own : position.enemy) |= bit(point);
  }
  for (const Move move : legal_moves(rules, position)) {
    const std::vector<Call> calls = calls_of(rules, position, move);
    if (move.to() == line.at(lesson.shape.find('*')) && calls.size() == 1 &&
        calls.front().kind == lesson.kind) {
      return {position, move};
    }
  }
  throw std::logic_error("the drawn shape does not capture");
}

std::vector<Message> course_of_a_game(const RuleChoices& choices) {
  const std::array on_a_full_board = {
      phrase("If there are none, Black removes one white stone, and then White one black stone."),
      phrase("If there are none, Black loses."), phrase("If there are none, the game is drawn.")};
  const std::array when_blocked = {
      phrase("You also lose if it is your turn and you cannot slide."),
      phrase("If you cannot slide, you pass."),
      phrase("If you cannot slide, remove an enemy stone beside one of yours, and slide there.")};
  return {
      phrase("1. Placing. Each side has 12 stones, and Black starts. Take turns to place one on an "
             "empty point. A captured stone stays where it is, under a cover: it counts for "
             "nobody, and its point stays closed."),
      sentences({phrase("2. When all 24 points are filled, lift off the covered stones."),
                 on_a_full_board.at(static_cast<std::size_t>(choices.full_board))}),
      phrase("3. Sliding. {side} starts. Take turns to slide a stone along a line to the next "
             "point, which must be empty. Captured stones now leave at once.",
             side_words(choices.first_slider)),
      sentences({phrase("4. You lose when you have fewer than three stones, on the board and in "
                        "hand together."),
                 when_blocked.at(static_cast<std::size_t>(choices.blocked))}),
      sentences(
          {choices.repetitions == 0
               ? Message()
               : phrase("It is a draw when the same position has come up {times} times.",
                        choices.repetitions),
           choices.quiet_plies == 0
               ? Message()
               : counted(choices.quiet_plies, "It is a draw after {slides} slide with no capture.",
                         "It is a draw after {slides} slides in a row with no capture.",
                         choices.quiet_plies)})};
}

Message rules_of_all_captures(const RuleChoices& choices) {
  return sentences(
      {phrase("Only the stone that has just been placed or slid captures, and only if you call the "
              "capture aloud."),
       (choices.tan | choices.thoa | choices.kong) == 0
           ? Message()
           : phrase("One move may make several captures; then the som comes last."),
       choices.som_takes == SomTakes::kOnePerMove
           ? phrase("Two soms at once still take only one stone.")
           : phrase("Two soms at once take a stone each."),
       choices.som_protects
           ? phrase("A stone in a som may be chosen only if its owner has no other.")
           : phrase("Standing in a som protects nothing.")});
}

constexpr Xy kLessonCell = {paper::kTextWidth / 2 + 10, 278};

// Returns the example, if these rules have the capture.
Json draw_lesson(Svg& page, Xy corner, const Rules& rules, const CaptureLesson& lesson,
                 const Voice& say) {
  constexpr double kBoard = 162;
  constexpr double kRoom = kLessonCell.x - 20;
  const double top = write_on(page, corner, kRoom, say(lesson.title), {.size = 15, .bold = true});
  const auto write = [&](double y, const Message& text) {
    write_on(page, {corner.x, y}, kRoom, say(text), {.size = 12});
  };
  if (lesson.lines == 0) {
    write(top - 4, phrase("These rules do not have this capture."));
    return {};
  }
  const bool anywhere = lesson.lines == kAllLines;
  write(top - 4, sentences({lesson.how, anywhere ? phrase("It counts on every line.")
                                                 : phrase("It counts only on the bold lines: "
                                                          "{lines}.",
                                                          lines_words(lesson.lines))}));
  const auto [before, move] = capture_example(rules, lesson);
  const double boards = corner.y + 78;
  draw_diagram(page, {corner.x - 4, boards}, kBoard, {before, bit(move.to()), lesson.lines});
  draw_diagram(page, {corner.x + kRoom - kBoard, boards}, kBoard,
               {play(rules, before, move), 0, lesson.lines});
  const Xy tip = {corner.x + kRoom / 2 + 8, boards + 0.487 * kBoard};
  const Paint ink{.stroke = kPrintInk, .stroke_width = 1.5};
  page.line({tip.x - 18, tip.y}, tip, ink);
  page.polyline(std::array{Xy{tip.x - 6, tip.y - 5}, tip, Xy{tip.x - 6, tip.y + 5}}, ink);
  write(boards + kBoard + 4, sentence(narration(rules, before, move)));
  return {{"call", call_name(lesson.kind)},
          {"position", position_text(before)},
          {"move", move_text(move)}};
}

}  // namespace

Sheets rules_sheet(const Rules& rules, const Voice& say) {
  constexpr double kBoard = 250;
  constexpr double kIndent = kBoard + 24;
  constexpr double kCapturesTop = 486;
  Svg page = titled_page(say("How to play 行參"), say("{rules} rules", rules_title(rules)));
  draw_diagram(page, {paper::kMargin - 6, paper::kBodyTop - 4}, kBoard, {});
  write_on(page, {paper::kMargin, paper::kBodyTop + kBoard}, kBoard,
           say("A line has three points. It is the side of a square (a7-d7-g7), a spoke (d7-d6-d5) "
               "or a diagonal (a7-b6-c5). Below, a crossed stone is covered."),
           {.size = 12});
  double top = paper::kBodyTop;
  for (const Message& step : course_of_a_game(rules.choices())) {
    top = write_on(page, {paper::kMargin + kIndent, top}, paper::kTextWidth - kIndent, say(step),
                   {.size = 13.5});
  }
  page.line({paper::kMargin, kCapturesTop}, {paper::kWidth - paper::kMargin, kCapturesTop},
            {.stroke = kPrintInk});
  Json examples = Json::array();
  for (const CaptureLesson& lesson : capture_lessons(rules.choices())) {
    const int row = static_cast<int>(lesson.kind) / 2;
    const int column = static_cast<int>(lesson.kind) % 2;
    const Xy corner = {paper::kMargin + kLessonCell.x * column,
                       kCapturesTop + 12 + kLessonCell.y * row};
    if (Json example = draw_lesson(page, corner, rules, lesson, say); !example.is_null())
      examples.push_back(std::move(example));
  }
  write_on(page, {paper::kMargin, kCapturesTop + 20 + 2 * kLessonCell.y}, paper::kTextWidth,
           say(rules_of_all_captures(rules.choices())), {.size = 13.5});
  return {.pages = {page}, .facts = {{"rules", rules.name()}, {"examples", examples}}};
}

}  // namespace kiansom::cli

#include "cli/app/xingshen/sheets.h"

#include "cli/app/xingshen/board_picture.h"
#include "cli/app/xingshen/house_rules.h"
#include "engine/common/error.h"
#include "engine/xingshen/narration.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr std::size_t kPuzzlesOnAPage = 6;

void draw_puzzle(Svg& page, const PuzzleSet& set, std::size_t index, const Voice& say) {
  constexpr Xy kCell = {paper::kTextWidth / 2 + 8, 322};
  constexpr double kBoard = 272;
  const std::size_t row = index % kPuzzlesOnAPage / 2;
  const Xy corner = {paper::kMargin + kCell.x * static_cast<double>(index % 2),
                     paper::kBodyTop + 50 + kCell.y * static_cast<double>(row)};
  write_on(page, corner, kCell.x, say(set.task(index)), {.bold = true});
  draw_diagram(page, {corner.x - 6, corner.y + 22}, kBoard, {set.puzzles[index].game.position()});
  const double writing_line = corner.y + kBoard;
  page.line({corner.x + kBoard, writing_line}, {corner.x + kCell.x - 24, writing_line},
            {.stroke = kPrintInk});
}

void draw_answer(Svg& page, const PuzzleSet& set, std::size_t index, const Voice& say) {
  constexpr double kBoard = 158;
  constexpr double kRow = 167;
  constexpr double kIndent = kBoard + 20;
  const Puzzle& puzzle = set.puzzles[index];
  const Move move = puzzle.solution.front();
  double top = paper::kBodyTop + kRow * static_cast<double>(index % kPuzzlesOnAPage);
  draw_diagram(page, {paper::kMargin, top}, kBoard,
               {puzzle.game.position(), bit(move.from()) | bit(move.to()) | move.victims()});
  top += 6;
  const auto write = [&](const Message& text, bool bold) {
    top = write_on(page, {paper::kMargin + kIndent, top}, paper::kTextWidth - kIndent, say(text),
                   {.size = 13, .bold = bold});
  };
  write(set.task(index), true);
  write(solution_words(puzzle), false);
  write(themes_words(puzzle), false);
}

}  // namespace

std::vector<Svg> Sheets::all() const {
  std::vector<Svg> both = pages;
  both.insert(both.end(), answers.begin(), answers.end());
  return both;
}

Json Sheets::json() const {
  Json json = facts;
  json["pages"] = pages_json(pages);
  json["answer_pages"] = pages_json(answers);
  return json;
}

Sheets board_sheet(const Voice& say) {
  constexpr double kMillimetresApart = 29;
  constexpr double kStep = kMillimetresApart * paper::kMillimetre;
  const auto centre = [](Point point) {
    return Xy{paper::kWidth / 2 + kStep * (column_of(point) - 3),
              paper::kHeight / 2 + kStep * (row_of(point) - 3)};
  };
  Svg page = titled_page(say(term("sheet", "行參")),
                         say("Each player needs 12 stones or coins, and about 6 more as covers."));
  for (const Line& line : kLines)
    page.line(centre(line[0]), centre(line[2]), {.stroke = kPrintInk, .stroke_width = 3});
  for (Point point = 0; point < kPoints; ++point) {
    page.circle(centre(point), 17,
                {.fill = palette::kPaper, .stroke = kPrintInk, .stroke_width = 1.5});
    page.text(centre(point), kPointNames[point], {.anchor = Anchor::kMiddle, .colour = kPrintInk});
  }
  constexpr double kRulerTop = 1090;
  page.line({paper::kMargin, kRulerTop}, {paper::kMargin + 100 * paper::kMillimetre, kRulerTop},
            {.stroke = kPrintInk});
  for (int centimetre = 0; centimetre <= 10; ++centimetre) {
    const double x = paper::kMargin + 10 * paper::kMillimetre * centimetre;
    page.line({x, kRulerTop - 8}, {x, kRulerTop}, {.stroke = kPrintInk});
  }
  write_on(page, {paper::kMargin, kRulerTop + 8}, paper::kTextWidth,
           say("Printed at full size, this line is 10 cm long and the points are {gap} mm apart.",
               kMillimetresApart),
           {.size = 12});
  return {.pages = {page}};
}

Sheets puzzle_sheets(const PuzzleSet& set, const Voice& say) {
  if (set.puzzles.empty()) throw Failure(phrase("stopped before any puzzle was found"));
  const std::size_t pages = (set.puzzles.size() + kPuzzlesOnAPage - 1) / kPuzzlesOnAPage;
  Sheets sheets{.facts = puzzles_json(set, say)};
  for (std::size_t index = 0; index < set.puzzles.size(); ++index) {
    if (index % kPuzzlesOnAPage == 0) {
      // The seed pairs a loose sheet with its answers, and makes either again.
      const std::string about =
          say(clauses({phrase("set {seed}, page {page} of {pages}", set.request.seed,
                              sheets.pages.size() + 1, pages),
                       set.request.theme ? idea_words(*set.request.theme) : Message(),
                       phrase("{rules} rules", rules_title(set.request.rules))}));
      Svg& page = sheets.pages.emplace_back(titled_page(say("行參 puzzles"), about));
      page.text({paper::kWidth - paper::kMargin, 72}, say("Name: ______________________"),
                {.anchor = Anchor::kEnd, .colour = kPrintInk});
      write_on(
          page, {paper::kMargin, paper::kBodyTop - 4}, paper::kTextWidth,
          say(sentences({set.instruction(),
                         phrase("Write it on the line; for a som, add the stone that you take."),
                         set.request.placing ? phrase("A crossed stone is covered.") : Message()})),
          {.size = 13});
      sheets.answers.push_back(titled_page(say("Answers"), about));
    }
    draw_puzzle(sheets.pages.back(), set, index, say);
    draw_answer(sheets.answers.back(), set, index, say);
  }
  return sheets;
}

}  // namespace kiansom::cli

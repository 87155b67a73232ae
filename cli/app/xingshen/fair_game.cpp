#include "cli/app/xingshen/fair_game.h"

#include <algorithm>

#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/house_rules.h"
#include "engine/common/text.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/eval/weights_file.h"

namespace kiansom::cli {

using namespace xingshen;

namespace {

Message opening_result_words(const FairOpening& opening) {
  if (!opening.proven) return phrase("not proven");
  if (opening.proven == Value::kDraw) return term("xingshen", "Drawn");
  const Side mover = opening.position.side;
  return term("xingshen", "{side} wins",
              side_words(opening.proven == Value::kWin ? mover : other(mover)));
}

}  // namespace

OpeningList openings_request(const Game& start, const Fields& fields,
                             const AnalyserOptions& options, const Control& control) {
  const int plies = fields.integer("plies", 1, kPoints - 1).value_or(kFairOpeningPlies);
  const std::size_t count = fields.integer("count", 1, kMostFairOpenings).value_or(10);
  OpeningList list{start, fair_openings(start, plies, options, control)};
  list.openings.resize(std::min(count, list.openings.size()));
  if (control.stopped())
    list.remarks.push_back(phrase("stopped early, so more level openings may be missing"));
  if (auto remark = borrowed_weights_remark(start.rules()); remark && !options.network)
    list.remarks.push_back(*std::move(remark));
  return list;
}

std::string openings_text(const OpeningList& list, const Voice& say) {
  const Side mover = list.openings.front().position.side;
  Table table({{"", Align::kRight},
               {say(term("column", "opening"))},
               {say(term("column", "proven result"))},
               {say(term("column", "winning moves")), Align::kRight},
               {say("estimate for {side}", side_words(mover)), Align::kRight}});
  int number = 0;
  for (const FairOpening& opening : list.openings) {
    table.add_row(
        {std::to_string(++number), moves_text(opening.moves), say(opening_result_words(opening)),
         opening.winning_moves ? std::to_string(*opening.winning_moves) : "",
         is_decisive(opening.estimate) ? "" : fmt::format("{:+.2f}", opening.estimate / 100.0)});
  }
  const std::vector<Move>& before = list.start.moves();
  return say.line(phrase(
             "The most nearly level openings under the {rules} rules; {side} is then to place.",
             rules_title(list.start.rules()), side_words(mover))) +
         (before.empty() ? "" : paragraph(say("All of them follow {moves}.", moves_text(before)))) +
         "\n" + table.text() + "\n" +
         paragraph(say("The winning moves are those that keep the winner's win, at once or after "
                       "the loser's toughest try. Estimates are in stones."));
}

Json openings_json(const OpeningList& list, const Voice& say) {
  Json json = game_json(list.start);
  for (const FairOpening& opening : list.openings) {
    json["openings"].push_back(
        {{"moves", move_list_json(opening.moves)},
         {"position", position_text(opening.position)},
         {"side", folded_text(side_name(opening.position.side))},
         {"proven", value_json(opening.proven)},
         {"winning_moves", opening.winning_moves ? Json(*opening.winning_moves) : Json()},
         {"score", opening.estimate},
         {"summary", say(opening_result_words(opening))}});
  }
  json["notes"] = notes_json(list.remarks, say);
  return json;
}

void swap_request(Record& record, const Fields& fields, std::optional<int> plies) {
  if (!fields.flag("swap") || swap_state(record).plies > 0) return;
  const auto played = static_cast<int>(record.game().moves().size());
  adopt_swap_rule(record, plies.value_or(std::max(0, kFairOpeningPlies - played)));
}

}  // namespace kiansom::cli

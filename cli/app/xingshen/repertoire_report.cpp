#include "cli/app/xingshen/repertoire_report.h"

#include <algorithm>

#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/house_rules.h"
#include "engine/common/text.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/record.h"

namespace kiansom::cli {

using namespace xingshen;

namespace {

bool has_tries(const RepertoireLine& line) { return !line.tries.empty(); }

Message try_words(const ToughTry& tough) {
  return tough.winning_replies
             ? phrase("{winning} of {replies}", *tough.winning_replies, tough.replies)
             : phrase("not proven");
}

// A line that simply keeps the learner's win needs no remark.
Message line_note(const Repertoire& repertoire, const RepertoireLine& line) {
  std::vector<Message> notes;
  if (has_tries(line)) {
    std::vector<Message> counts(line.tries.size());
    std::ranges::transform(line.tries, counts.begin(), try_words);
    notes.push_back(phrase("winning replies to each try: {counts}", listed(counts)));
  }
  for (const ToughTry& tough : line.tries) {
    if (tough.is_sacrifice)
      notes.push_back(phrase("{move} gives up a stone", move_text(line.moves[tough.ply - 1])));
  }
  if (line.value == Value::kDraw) notes.push_back(term("xingshen", "Drawn"));
  if (line.value == Value::kWin && has_tries(line))
    notes.push_back(term("xingshen", "{side} wins", side_words(repertoire.side)));
  if (line.joins) notes.push_back(phrase("transposes to line {number}", *line.joins + 1));
  return clauses(notes);
}

Message gap_words(const Repertoire& repertoire) {
  if (repertoire.gaps.empty()) return {};
  return sentence(
      clauses({counted(repertoire.gaps.size(),
                       "It is whole only through ply {ply}: in {count} position no move is proven",
                       "It is whole only through ply {ply}: in {count} positions no move is proven",
                       repertoire.proven_plies(), format_count(repertoire.gaps.size())),
               phrase("with the endgame tables and enough time, the solver goes further")}));
}

Json repertoire_lines_json(const Repertoire& repertoire, const std::vector<RepertoireLine>& lines,
                           const Voice& say) {
  Json list = Json::array();
  for (const RepertoireLine& line : lines) {
    Json tries = Json::array();
    for (const ToughTry& tough : line.tries) {
      tries.push_back(
          {{"ply", tough.ply},
           {"replies", tough.replies},
           {"winning_replies", tough.winning_replies ? Json(*tough.winning_replies) : Json()},
           {"sacrifice", tough.is_sacrifice}});
    }
    list.push_back({{"moves", move_list_json(line.moves)},
                    {"proven", value_json(line.value)},
                    {"tries", tries},
                    {"transposes_to", line.joins ? Json(*line.joins + 1) : Json()},
                    {"summary", say(line_note(repertoire, line))}});
  }
  return list;
}

}  // namespace

Side learner_request(const Game& game, const Fields& fields) {
  const std::optional<std::size_t> side = fields.choice("as", {"black", "white"});
  return side ? static_cast<Side>(*side) : game.position().side;
}

Repertoire repertoire_request(const Game& start, const Fields& fields, Analyser& analyser,
                              const Control& control) {
  const int plies = fields.integer("plies", 1, kMaxRepertoirePlies).value_or(kUsualRepertoirePlies);
  return build_repertoire(start, learner_request(start, fields), plies, analyser, control);
}

Message repertoire_words(const Repertoire& repertoire) {
  const Message side = side_words(repertoire.side);
  const auto count = [](std::size_t number) { return format_count(number); };
  const Message size =
      phrase("{side}'s repertoire for {plies} under the {rules} rules: {lines}, with {positions}.",
             side, counted(repertoire.plies, "{count} ply", "{count} plies", repertoire.plies),
             rules_title(repertoire.start.rules()),
             counted(repertoire.lines.size(), "{count} line", "{count} lines",
                     count(repertoire.lines.size())),
             counted(repertoire.positions, "{count} position to learn",
                     "{count} positions to learn", count(repertoire.positions)));
  const bool always_wins = std::ranges::all_of(repertoire.lines, [](const RepertoireLine& line) {
    return line.value == Value::kWin && !has_tries(line);
  });
  const Message proof =
      always_wins ? phrase("Each move of {side} is proven to win.", side)
                  : phrase("Where {side} can win or draw, the move is proven to do so.", side);
  const Message tries =
      std::ranges::any_of(repertoire.lines, has_tries)
          ? phrase(
                "Where {side} is lost, it is the try that leaves the fewest winning replies, or "
                "a search's choice if they are not all proven.",
                side)
          : Message();
  return sentences({size, proof, tries,
                    repertoire.is_smallest
                        ? phrase("No such repertoire has fewer positions.")
                        : phrase("A heuristic made it small, and a smaller one may exist."),
                    gap_words(repertoire)});
}

std::string repertoire_text(const Repertoire& repertoire, const Voice& say) {
  constexpr std::size_t kMostGapsTold = 10;
  std::string text = paragraph(say(repertoire_words(repertoire)));
  text +=
      paragraph(say("A line stands for its twins too: turned, mirrored, or with the inner and "
                    "outer rings exchanged."));
  if (!repertoire.start.moves().empty())
    text += paragraph(say("All of them follow {moves}.", moves_text(repertoire.start.moves())));

  Table lines({{"", Align::kRight}, {say(term("analysis", "line"))}, {""}});
  int number = 0;
  for (const RepertoireLine& line : repertoire.lines)
    lines.add_row(
        {std::to_string(++number), moves_text(line.moves), say(line_note(repertoire, line))});
  text += "\n" + lines.text();

  Table others({{say(term("column", "other order"))},
                {say(term("column", "transposes to line")), Align::kRight}});
  for (const RepertoireLine& line : repertoire.transpositions)
    others.add_row({moves_text(line.moves), std::to_string(line.joins.value_or(0) + 1)});
  if (!repertoire.transpositions.empty()) text += "\n" + others.text();

  std::vector<std::string> gaps;
  for (const std::vector<Move>& gap :
       std::span(repertoire.gaps).first(std::min(repertoire.gaps.size(), kMostGapsTold))) {
    gaps.push_back(moves_text(gap));
  }
  if (repertoire.gaps.size() > gaps.size())
    gaps.push_back(say("and {count} more", format_count(repertoire.gaps.size() - gaps.size())));
  return text + headed_list(say("No move is proven after:"), gaps);
}

Json repertoire_json(const Repertoire& repertoire, const Voice& say) {
  Json json = game_json(repertoire.start);
  json["as"] = folded_text(side_name(repertoire.side));
  json["plies"] = repertoire.plies;
  json["proven_plies"] = repertoire.proven_plies();
  json["positions"] = repertoire.positions;
  json["smallest"] = repertoire.is_smallest;
  json["summary"] = say(repertoire_words(repertoire));
  json["lines"] = repertoire_lines_json(repertoire, repertoire.lines, say);
  json["transpositions"] = repertoire_lines_json(repertoire, repertoire.transpositions, say);
  json["gaps"] = Json::array();
  for (const std::vector<Move>& gap : repertoire.gaps) json["gaps"].push_back(move_list_json(gap));
  json["notes"] = notes_json(repertoire.remarks, say);
  return json;
}

std::string repertoire_record(const Repertoire& repertoire, const Voice& say) {
  std::vector<Record> records;
  for (const RepertoireLine& line : repertoire.lines) {
    Record& record = records.emplace_back(repertoire.game_of(line));
    record.set_tag("Repertoire", folded_text(side_name(repertoire.side)));
    record.set_tag("Line", std::to_string(records.size()));
    const Message note = line_note(repertoire, line);
    if (!say(note).empty()) record.set_comment(record.game().moves().size(), say(sentence(note)));
  }
  records.front().set_comment(0, say(repertoire_words(repertoire)));
  for (const RepertoireLine& line : repertoire.transpositions) {
    const Game game = repertoire.game_of(line);
    records[line.joins.value_or(0)].add_comment(game.moves().size(),
                                                say("Also by {moves}.", moves_text(game.moves())));
  }
  std::string text;
  for (const Record& record : records) text += record_text(record) + "\n";
  return text;
}

}  // namespace kiansom::cli

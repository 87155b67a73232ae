#include "cli/app/xingshen/analysis_json.h"

#include <algorithm>

#include "cli/app/xingshen/analysis_text.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/advice.h"
#include "search/xingshen/analysis/analyser.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

Json or_null(std::optional<int> number) { return number ? Json(*number) : Json(); }

Json threats_json(const std::vector<Threat>& threats) {
  Json list = Json::array();
  for (const auto& [kind, point] : threats) {
    list.push_back({{"call", name_key(call_name(kind))}, {"point", kPointNames[point]}});
  }
  return list;
}

Json line_json(const Variation& line, const Voice& say) {
  return {{"move", move_text(line.move())},
          {"score", line.score},
          {"proven", value_json(line.proven)},
          {"source", source_words(line.source).english()},
          {"basis", basis_words(line).english()},
          {"chance", line.chance},
          {"proven_plies", line.proven_plies},
          {"winning_replies", or_null(line.winning_replies)},
          {"ease", line.ease ? Json(*line.ease) : Json()},
          {"standing", say(standing_words(line))},
          {"estimate", or_null(line.proven ? line.estimate : line.score)},
          {"plies_to_end", or_null(plies_to_end(line.score))},
          {"moves_to_capture", or_null(line.moves_to_capture)},
          {"pv", move_list_json(line.pv)},
          {"same_as", move_list_json(line.twins)}};
}

Json summary_json(const Game& game, const Analysis& analysis, const Voice& say) {
  Json json = game_json(game);
  json.update(
      {{"best", analysis.lines.empty() ? Json() : Json(move_text(analysis.lines[0].move()))},
       {"score", analysis.score},
       {"proven", value_json(analysis.proven)},
       {"depth", analysis.depth},
       {"nodes", analysis.nodes},
       {"seconds", analysis.seconds},
       {"notes", notes_json(analysis.remarks, say)}});
  return json;
}

}  // namespace

Json value_json(std::optional<Value> value) { return value ? Json(value_name(*value)) : Json(); }

Json points_json(Bitboard points) {
  Json names = Json::array();
  for (const Point point : PointsOf(points)) names.push_back(kPointNames[point]);
  return names;
}

Json notes_json(const std::vector<Message>& remarks, const Voice& say) {
  Json notes = Json::array();
  for (const Message& remark : remarks) notes.push_back(say(remark));
  return notes;
}

Json move_list_json(std::span<const Move> moves) {
  Json texts = Json::array();
  for (const Move move : moves) texts.push_back(move_text(move));
  return texts;
}

Json calls_json(const std::vector<Call>& calls) {
  Json list = Json::array();
  for (const Call& call : calls) {
    list.push_back({{"call", name_key(call_name(call.kind))},
                    {"line", points_json(call.line)},
                    {"takes", points_json(call.taken)}});
  }
  return list;
}

Json ideas_json(const std::vector<Idea>& ideas, const Voice& say) {
  Json list = Json::array();
  for (const Idea& idea : ideas) {
    list.push_back({{"kind", idea_name(idea.kind)},
                    {"text", say(idea.words)},
                    {"points", points_json(idea.points)},
                    {"line", move_list_json(idea.line)}});
  }
  return list;
}

Json game_json(const Game& game) {
  const std::optional<Result> result = game.result();
  return {{"rules", game.rules().name()},
          {"position", position_text(game.position())},
          {"side", folded_text(side_name(game.position().side))},
          {"result", result ? Json(result->name()) : Json()}};
}

Json moves_json(const Game& game) {
  std::vector<Move> moves = game.legal_moves();
  sort_by_text(moves);
  Json captures = Json::object();
  for (const Move move : moves) {
    const std::vector<Call> calls = calls_of(game.rules(), game.position(), move);
    if (!calls.empty()) captures[move_text(move)] = calls_json(calls);
  }
  Json json = game_json(game);
  json["moves"] = move_list_json(moves);
  json["captures"] = captures;
  return json;
}

Json analysis_json(const Game& game, const Analysis& analysis, int lines, const Voice& say) {
  Json json = summary_json(game, analysis, say);
  json["lines"] = Json::array();
  std::ptrdiff_t room_for_twins = lines - std::ssize(analysis.lines);
  for (const Variation& line : lines_with_twins(game, analysis)) {
    const bool is_twin =
        std::ranges::find(analysis.lines, line.move(), &Variation::move) == analysis.lines.end();
    if (!is_twin || room_for_twins-- > 0) json["lines"].push_back(line_json(line, say));
  }
  return json;
}

Json advice_json(const Game& game, const Analysis& analysis, const Voice& say) {
  Json json = summary_json(game, analysis, say);
  json["placements"] = Json::array();
  for (const Variation& line : lines_with_twins(game, analysis)) {
    const Reasons reasons = reasons_for(game, line);
    Json placement = line_json(line, say);
    placement.update({{"why", say(explanation(game, line))},
                      {"reasons", ideas_json(ideas_of(game.rules(), game.position(), line), say)},
                      {"takes", calls_json(reasons.takes)},
                      {"stops", threats_json(reasons.stops)},
                      {"threatens", threats_json(reasons.threatens)},
                      {"allows", calls_json(reasons.allows)}});
    json["placements"].push_back(placement);
  }
  return json;
}

}  // namespace kiansom::cli

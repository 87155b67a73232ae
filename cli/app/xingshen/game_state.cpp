#include "cli/app/xingshen/game_state.h"

#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/board_text.h"
#include "cli/app/xingshen/house_rules.h"
#include "cli/app/xingshen/session.h"
#include "engine/common/text.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

Json point_name(Point point) { return point == kNoPoint ? Json() : Json(kPointNames[point]); }

// The covers that come off as this move ends the placing, with any that it makes itself.
Bitboard lifted_by(const Rules& rules, const Position& position, Move move) {
  const bool ends_placing =
      position.phase == Phase::kPlace && play(rules, position, move).phase == Phase::kSlide;
  return ends_placing ? position.covered | move.taken() : 0;
}

Message lifting_words(const Game& shown) {
  if (shown.moves().empty()) return {};
  const Bitboard lifted = lifted_by(shown.rules(), shown.position_after(shown.moves().size() - 1),
                                    shown.moves().back());
  if (lifted == 0) return {};
  return phrase("The board is full, so the covers lift from {points}. Now the stones slide.",
                points_words(lifted));
}

Json stones_json(const Position& position) {
  Json json;
  json["black"] = points_json(position.stones(Side::kBlack));
  json["white"] = points_json(position.stones(Side::kWhite));
  json["covered"] = points_json(position.covered);
  json["hands"]["black"] = position.in_hand(Side::kBlack);
  json["hands"]["white"] = position.in_hand(Side::kWhite);
  return json;
}

Json history_json(const Record& record) {
  const Game& game = record.game();
  const std::vector<std::string> numbers = move_numbers(game);
  Json history = Json::array();
  for (std::size_t ply = 0; ply < numbers.size(); ++ply) {
    Json entry = move_json(game.rules(), game.position_after(ply), game.moves()[ply]);
    entry["number"] = numbers[ply];
    entry["mark"] = record.annotation(ply + 1).mark;
    entry["comment"] = record.annotation(ply + 1).comment;
    history.push_back(std::move(entry));
  }
  return history;
}

Json ending_json(const Record& record, const Voice& say) {
  constexpr std::array kEndings = {"too-few-stones", "blocked", "full-board", "repetition",
                                   "quiet-plies"};
  if (!record.over()) return nullptr;
  const std::optional<Result> result = record.game().result();
  Json json;
  json["result"] = outcome_name(record.outcome());
  json["cause"] =
      result ? kEndings.at(static_cast<std::size_t>(result->ending)) : record.termination();
  json["text"] = say(Session(record).result_words());
  return json;
}

// What a page says around the board.
Json captions_json(const Session& session, const Game& shown, const Voice& say) {
  const std::size_t at = shown.moves().size();
  const bool has_ended = session.record().over() && at == session.game().moves().size();
  Json json = {{"rules", say(rules_title(shown.rules()))},
               {"status", say(has_ended ? session.result_words() : turn_words(shown))},
               {"last_move", at == 0 ? ""
                                     : say(narration(shown.rules(), shown.position_after(at - 1),
                                                     shown.moves().back()))}};
  json["lifting"] = say(lifting_words(shown));
  json["players"] = say(session.players_words());
  json["swap"] = say(at == session.game().moves().size() ? session.swap_words() : Message());
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    json[folded_text(side_name(side))] = {{"player", say(session.player_words(side))},
                                          {"stones", say(stones_words(shown.position(), side))}};
  }
  return json;
}

}  // namespace

Json move_json(const Rules& rules, const Position& position, Move move) {
  Json json;
  json["move"] = move_text(move);
  json["side"] = folded_text(side_name(position.side));
  json["from"] = point_name(move.from());
  json["to"] = point_name(move.to());
  json["victims"] = points_json(move.victims());
  json["takes"] = points_json(move.taken());
  json["lifts"] = points_json(lifted_by(rules, position, move));
  json["calls"] = calls_json(calls_of(rules, position, move));
  return json;
}

Json game_state_json(const GameRequest& request, const Voice& say) {
  const Record& record = request.record;
  const Session session(record);
  const Game shown = request.game();
  const Rules& rules = shown.rules();
  Json json = game_json(shown);
  json["at"] = shown.moves().size();
  json["phase"] = phase_name(shown.position().phase);
  json["stones"] = stones_json(shown.position());
  json["legal"] = Json::array();
  for (const Move move : shown.legal_moves())
    json["legal"].push_back(move_json(rules, shown.position(), move));
  json["start"] = position_text(shown.start());
  json["rules_toml"] = is_builtin(rules) ? Json() : Json(rules_toml(rules));
  json["differences"] = rule_differences_json(rules, say);
  json["tags"] = Json::object();
  for (const auto& [name, value] : record.tags()) json["tags"][name] = value;
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    const Level* level = session.program_at(side);
    json["levels"][folded_text(side_name(side))] = level != nullptr ? Json(level->name) : Json();
  }
  json["preface"] = record.annotation(0).comment;
  json["history"] = history_json(record);
  json["ending"] = ending_json(record, say);
  json["record"] = record_text(record);
  json["can_undo"] = session.can_undo();
  json["stage"] =
      std::array{"opening", "choosing", "playing"}.at(static_cast<std::size_t>(session.stage()));
  const Level* program = session.program_to_move();
  json["program_to_move"] = program != nullptr ? Json(program->name) : Json();
  json["captions"] = captions_json(session, shown, say);
  return json;
}

Json about_json(const Voice& say) {
  Json json;
  for (Point point = 0; point < kPoints; ++point) {
    Json& entry = json["points"].emplace_back();
    entry["name"] = kPointNames[point];
    entry["column"] = column_of(point);
    entry["row"] = row_of(point);
  }
  for (const Line& line : kLines) json["lines"].push_back(points_json(points_of(line)));
  for (const Rules& rules : builtin_rules()) {
    Json& entry = json["rules"].emplace_back();
    entry["name"] = rules.name();
    entry["description"] = say(prose(rules.names().description));
    entry["title"] = say(rules_title(rules));
  }
  for (const Level& level : levels()) {
    Json& entry = json["levels"].emplace_back();
    entry["name"] = level.name;
    entry["player"] = player_name(level);
    entry["summary"] = say(prose(level.summary));
    entry["title"] = say(level_words(level));
  }
  return json;
}

}  // namespace kiansom::cli

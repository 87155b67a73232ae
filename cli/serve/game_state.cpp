#include "cli/serve/game_state.h"

#include "cli/terminal/xingshen/analysis_json.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/coach/levels.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

Json point_names(Bitboard points) {
  Json names = Json::array();
  for (const Point point : PointsOf(points)) names.push_back(kPointNames[point]);
  return names;
}

Json point_name(Point point) { return point == kNoPoint ? Json() : Json(kPointNames[point]); }

Json move_json(const Rules& rules, const Position& position, Move move) {
  Json json;
  json["move"] = move_text(move);
  json["side"] = folded_text(side_name(position.side));
  json["from"] = point_name(move.from());
  json["to"] = point_name(move.to());
  json["victims"] = point_names(move.victims());
  json["takes"] = point_names(move.taken());
  json["calls"] = calls_json(calls_of(rules, position, move));
  return json;
}

Json stones_json(const Position& position) {
  Json json;
  json["black"] = point_names(position.stones(Side::kBlack));
  json["white"] = point_names(position.stones(Side::kWhite));
  json["covered"] = point_names(position.covered);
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

Json ending_json(const Record& record) {
  constexpr std::array kEndings = {"too-few-stones", "blocked", "full-board", "repetition",
                                   "quiet-plies"};
  if (!record.over()) return nullptr;
  const std::optional<Result> result = record.game().result();
  Json json;
  json["result"] = outcome_name(record.outcome());
  json["cause"] =
      result ? kEndings.at(static_cast<std::size_t>(result->ending)) : record.termination();
  json["text"] = record.outcome_text();
  return json;
}

Record starting_record(const Fields& fields) {
  if (const std::optional<std::string> text = fields.text("record")) {
    for (const char* other : {"rules", "rules_toml", "position"}) {
      if (fields.has(other))
        throw InputError("a record has its own rules and start; drop {}", other);
    }
    return parse_record(decode_text(*text), fields.integer("game", 1, 1'000'000));
  }
  if (fields.has("rules") && fields.has("rules_toml")) throw InputError("give rules or rules_toml");
  const std::optional<std::string> toml = fields.text("rules_toml");
  const Rules rules = toml ? parse_rules(decode_text(*toml), "house")
                           : builtin_rules(fields.text("rules").value_or("standard"));
  const std::optional<std::string> position = fields.text("position");
  return Record(Game(rules, position ? parse_position(rules, *position) : Position{}));
}

std::optional<std::size_t> ply_field(const Fields& fields, const std::string& name,
                                     const Game& game) {
  return fields.integer(name, 0, static_cast<int>(game.moves().size()));
}

}  // namespace

std::vector<std::string> game_fields(std::vector<std::string> more) {
  for (const char* name : {"rules", "rules_toml", "position", "record", "game", "keep", "moves",
                           "resign", "tags", "comments", "at"}) {
    more.emplace_back(name);
  }
  return more;
}

Record record_of(const Fields& fields) {
  Record record = starting_record(fields);
  const Game& game = record.game();
  if (const std::optional<std::size_t> keep = ply_field(fields, "keep", game)) {
    while (game.moves().size() > *keep) record.undo();
    record.declare(Outcome::kUnfinished, "");
  }
  for (const std::string& text : fields.texts("moves")) {
    for (const std::string& word : split_moves(text)) record.play(game.parse_move(word));
  }
  if (game.moves().size() > kMaxServedPlies) {
    throw InputError("the game is longer than the server's limit of {} plies", kMaxServedPlies);
  }
  if (const std::optional<std::string> side = fields.text("resign")) {
    if (side != "black" && side != "white") throw InputError("resign must be black or white");
    record.declare(side == "black" ? Outcome::kWhite : Outcome::kBlack, "resignation");
  }
  for (const auto& [name, value] : fields.named_texts("tags")) record.set_tag(name, value);
  for (const auto& [ply, comment] : fields.named_texts("comments")) {
    record.set_comment(parse_integer(ply, "a comment's ply", 0, std::ssize(game.moves())), comment);
  }
  return record;
}

Game game_of(const Fields& fields) {
  Game game = record_of(fields).game();
  const std::size_t plies = ply_field(fields, "at", game).value_or(game.moves().size());
  while (game.moves().size() > plies) game.undo();
  return game;
}

Json game_state_json(const Record& record, const Game& shown) {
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
  json["tags"] = Json::object();
  for (const auto& [name, value] : record.tags()) json["tags"][name] = value;
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    const Level* level = level_of_player(record.tag(side_name(side)).value_or(""));
    json["levels"][folded_text(side_name(side))] = level != nullptr ? Json(level->name) : Json();
  }
  json["preface"] = record.annotation(0).comment;
  json["history"] = history_json(record);
  json["ending"] = ending_json(record);
  json["record"] = record_text(record);
  return json;
}

Json about_json() {
  Json json;
  for (Point point = 0; point < kPoints; ++point) {
    Json& entry = json["points"].emplace_back();
    entry["name"] = kPointNames[point];
    entry["column"] = column_of(point);
    entry["row"] = row_of(point);
  }
  for (const Line& line : kLines) json["lines"].push_back(point_names(points_of(line)));
  for (const Rules& rules : builtin_rules()) {
    Json& entry = json["rules"].emplace_back();
    entry["name"] = rules.name();
    entry["description"] = rules.names().description;
  }
  for (const Level& level : levels()) {
    Json& entry = json["levels"].emplace_back();
    entry["name"] = level.name;
    entry["player"] = player_name(level);
    entry["summary"] = level.summary;
  }
  return json;
}

}  // namespace kiansom::cli

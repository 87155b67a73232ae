#include "cli/app/xingshen/typed_board.h"

#include <span>

#include "cli/app/xingshen/analysis_json.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/stone_lists.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

Bitboard points_field(const Fields& fields, const std::string& name) {
  std::string list;
  for (const std::string& text : fields.texts(name)) list += text + " ";
  try {
    return parse_points(list);
  } catch (const InputError& error) {
    throw InputError(within(fields.label(name), error.message()));
  }
}

std::optional<std::string> position_field(const Fields& fields) {
  if (!fields.has("position")) return std::nullopt;
  for (const char* name : std::span(kStartFields).subspan(1)) {
    if (fields.has(name)) {
      throw bad_input("give {one} or {other}, not both", fields.label("position"),
                      fields.label(name));
    }
  }
  return fields.text("position");
}

StoneLists lists_in(const Fields& fields) {
  StoneLists lists{points_field(fields, "black"), points_field(fields, "white"),
                   points_field(fields, "covered")};
  if (const std::optional<std::string> side = fields.text("side")) lists.side = parse_side(*side);
  if (const std::optional<std::string> phase = fields.text("phase"))
    lists.phase = parse_phase(*phase);
  return lists;
}

}  // namespace

std::optional<std::string> start_field_given(const Fields& fields) {
  for (const char* name : kStartFields) {
    if (fields.has(name)) return name;
  }
  return std::nullopt;
}

Position start_request(const Fields& fields, const Rules& rules) {
  if (const std::optional<std::string> text = position_field(fields))
    return parse_position(rules, *text);
  const StoneLists lists = lists_in(fields);
  try {
    return only_reading(rules, lists, {fields.label("side"), fields.label("phase")});
  } catch (const InputError& error) {
    throw bad_input("bad position: {cause}", error.message());
  }
}

Json setup_json(const Fields& fields, const Rules& rules, const Voice& say) {
  const std::optional<std::string> text = position_field(fields);
  const StoneLists lists = text ? parse_stone_lists(*text) : lists_in(fields);
  Json json = {{"stones",
                {{"black", points_json(lists.black)},
                 {"white", points_json(lists.white)},
                 {"covered", points_json(lists.covered)}}},
               {"side", lists.side ? Json(folded_text(side_name(*lists.side))) : Json()},
               {"phase", lists.phase ? Json(phase_name(*lists.phase)) : Json()},
               {"readings", Json::array()},
               {"problem", nullptr}};
  try {
    for (const Position& position : readings_of(rules, lists)) {
      Json& reading = json["readings"].emplace_back(game_json(Game(rules, position)));
      reading["phase"] = phase_name(position.phase);
      reading["title"] = say(reading_words(position));
    }
  } catch (const InputError& error) {
    json["problem"] = say(error.message());
  }
  return json;
}

}  // namespace kiansom::cli

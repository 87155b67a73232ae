#include "cli/app/sanliujiu/request.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "cli/app/sanliujiu/show.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/notation.h"

namespace kiansom::cli::sanliujiu {
namespace {

// Each piece's cell and the stones that it has laid. Nothing if the position does not fit.
std::optional<std::vector<std::pair<std::string, int>>> places_in(const Rules& rules,
                                                                  const std::string& text) {
  try {
    const Position position = parse_position(rules, text);
    std::vector<std::pair<std::string, int>> places;
    for (int piece = 0; piece < rules.piece_count(); ++piece) {
      const Step& step = step_of(rules, position, piece);
      places.emplace_back(rules.cells[step.cell].name, step.laid);
    }
    return places;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// The game on its earlier board, if a `position` may have been noted there.
std::optional<Rules> earlier_board(const Fields& fields, const ChosenGame& game) {
  const Description& about = game.rules.about;
  if (about.earlier.empty() || !about.chosen_options.empty() || !fields.has("position")) {
    return std::nullopt;
  }
  Rules earlier = load_game(game.file, {about.earlier});
  if (!places_in(earlier, fields.required_text("position"))) return std::nullopt;
  return earlier;
}

// Of the rules and routes as they are told, so that a file's comments and spelling do not count.
std::uint64_t fingerprint_of(const Rules& rules) {
  const Json told = show_json(rules, Voice());
  const std::string text = json_text(told["rules"]) + json_text(told["seats"]);
  return XXH64(text.data(), text.size(), 0);
}

}  // namespace

GameText game_named(const Fields& fields, const std::string& name) {
  const std::optional<Document> file = fields.file_named(name, false);
  return file ? GameText{file->origin, file->text} : builtin_game_text(name);
}

ChosenGame chosen_game_file(const Fields& fields) {
  // A command line has an operand, and repeats --option.
  const std::string name = fields.required_text(fields.has("VARIANT") ? "VARIANT" : "variant");
  std::optional<Document> own;
  if (fields.has("rules_toml")) own = fields.document("rules_toml", kMaxRequestBytes);
  ChosenGame game{own ? GameText{name, own->text} : game_named(fields, name)};
  game.rules = load_game(game.file, fields.texts(fields.has("option") ? "option" : "options"),
                         fields.integer("players", 2, kMaxSeats));
  std::optional<Rules> earlier = earlier_board(fields, game);
  if (earlier && !places_in(game.rules, fields.required_text("position"))) {
    game.rules = std::move(*earlier);
  }
  return game;
}

Message earlier_board_words(const Fields& fields, const ChosenGame& game) {
  const std::optional<Rules> earlier = earlier_board(fields, game);
  const std::string text = fields.text("position").value_or("");
  if (!earlier || places_in(*earlier, text) == places_in(game.rules, text)) return {};
  return phrase(
      "this board has been corrected; for a position that was noted on the earlier one, add "
      "--option {name}",
      game.rules.about.earlier);
}

std::vector<Condition> conditions_from(const Rules& rules, const Fields& fields) {
  std::vector<Condition> conditions;
  if (!rules.about.built_in) conditions.push_back(own_rules(fingerprint_of(rules)));
  for (const char* name : {"position", "hold", "precision", "max-states", "time"}) {
    for (const std::string& text : fields.texts(name)) {
      conditions.push_back({name, fmt::format("{}", fmt::join(split(folded_text(text)), " "))});
    }
  }
  return conditions;
}

Position chosen_start(const Fields& fields, const Rules& rules) {
  const std::optional<std::string> text = fields.text("position");
  return text ? parse_position(rules, *text) : start_position(rules);
}

}  // namespace kiansom::cli::sanliujiu

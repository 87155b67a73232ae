#include "cli/app/sanliujiu/request.h"

#include "engine/sanliujiu/notation.h"

namespace kiansom::cli::sanliujiu {

GameText game_named(const Fields& fields, const std::string& name) {
  const std::optional<Document> file = fields.file_named(name, false);
  return file ? GameText{file->origin, file->text} : builtin_game_text(name);
}

Rules chosen_game(const Fields& fields) {
  // A command line has an operand, and repeats --option.
  const std::string name = fields.required_text(fields.has("VARIANT") ? "VARIANT" : "variant");
  return load_game(game_named(fields, name),
                   fields.texts(fields.has("option") ? "option" : "options"),
                   fields.integer("players", 2, kMaxSeats));
}

Position chosen_start(const Fields& fields, const Rules& rules) {
  const std::optional<std::string> text = fields.text("position");
  return text ? parse_position(rules, *text) : start_position(rules);
}

}  // namespace kiansom::cli::sanliujiu

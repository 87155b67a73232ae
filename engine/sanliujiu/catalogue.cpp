#include "engine/sanliujiu/catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "engine/common/builtin_data.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/game_file.h"

namespace kiansom::sanliujiu {
namespace {

std::vector<BuiltinFile> game_files() { return builtin_files("sanliujiu/", ".toml"); }

std::vector<std::string> names_of(const Description& about) {
  std::vector<std::string> names = about.other_names;
  names.insert(names.begin(), {about.id, about.name});
  return names;
}

// "天棋" stands for "天棋(永泰)" and "天棋(侗族)", and "tianqi" for "tianqi-dong".
bool is_short_for(const std::string& key, const std::string& name) {
  for (std::size_t end = 0; end < name.size(); ++end) {
    if ((name[end] == '(' || name[end] == '-') && name_key(name.substr(0, end)) == key) return true;
  }
  return false;
}

std::string id_for(std::string_view name) {
  const std::string key = name_key(name);
  std::vector<std::string> all_names;
  std::vector<std::string> meanings;  // the games that it is short for
  std::string id;
  for (const Rules& game : builtin_games()) {
    const std::vector<std::string> names = names_of(game.about);
    if (std::ranges::count(names, key, name_key) != 0) return game.about.id;
    if (std::ranges::any_of(names, [&](const auto& full) { return is_short_for(key, full); })) {
      id = game.about.id;
      meanings.push_back(id + " " + game.about.name);
    }
    all_names.insert(all_names.end(), names.begin(), names.end());
  }
  if (meanings.size() == 1) return id;
  if (meanings.size() > 1)
    throw bad_input("{name} could be {games}", excerpt(name), listed_with_or(meanings));
  throw InputError(with_suggestion(phrase("no game is called {name}", excerpt(name)), name,
                                   all_names, Message(NextStep::kListSanliujiu)));
}

}  // namespace

const std::vector<Rules>& builtin_games() {
  static const std::vector<Rules> games = [] {
    static constexpr std::array<std::string_view, 8> kFamilies = {
        "cross", "fork", "field", "concentric", "triangle", "hourglass", "spiral", "other"};
    std::vector<Rules> all;
    for (const BuiltinFile& file : game_files()) all.push_back(parse_game(file.bytes, file.stem()));
    std::ranges::stable_sort(
        all, {}, [](const Rules& game) { return std::ranges::find(kFamilies, game.about.family); });
    return all;
  }();
  return games;
}

GameText builtin_game_text(std::string_view name) {
  const std::vector<BuiltinFile> files = game_files();
  auto file = std::ranges::find(files, name, &BuiltinFile::stem);
  if (file == files.end()) file = std::ranges::find(files, id_for(name), &BuiltinFile::stem);
  return {std::string(file->stem()), std::string(file->bytes)};
}

GameText game_text(std::string_view name) {
  std::error_code ignored;
  const bool is_file = name == "-" || name.find('/') != std::string_view::npos ||
                       folded_text(name).ends_with(".toml") ||
                       std::filesystem::is_regular_file(name, ignored);
  return is_file ? GameText{std::string(name), read_text_file(name)} : builtin_game_text(name);
}

Rules load_game(const GameText& game, std::vector<std::string> options,
                std::optional<int> players) {
  Rules rules = parse_game(game.text, game.origin, options);
  if (!players || *players == rules.seat_count()) return rules;
  options.push_back(fmt::format("{}-players", *players));
  if (std::ranges::count(rules.about.options, options.back(), &GameOption::name) == 0) {
    throw bad_input("{game} has no rules for {count} players", game.origin, *players);
  }
  return parse_game(game.text, game.origin, options);
}

}  // namespace kiansom::sanliujiu

#include "search/xingshen/match/player.h"

#include <algorithm>
#include <array>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "search/xingshen/eval/network.h"
#include "search/xingshen/match/plain_uct.h"
#include "search/xingshen/match/uci_player.h"

namespace kiansom::xingshen {
namespace {

const std::vector<std::string> kOwnKeys = {"level", "engine",    "exhaustive", "hash",
                                           "book",  "practical", "tables",     "weights"};
const std::vector<std::string> kOutsideKeys = {"uci", "arg", "removals", "timeout"};
const std::vector<std::string> kSharedKeys = {"name", "time", "depth", "nodes", "threads"};

bool is_among(const std::vector<std::string>& keys, const std::string& key) {
  return std::ranges::find(keys, key) != keys.end();
}

void apply_setting(PlayerSpec& spec, const std::string& key, const std::string& value) {
  const auto integer = [&](int most) {
    return static_cast<int>(parse_integer(value, key, 1, most));
  };
  if (key == "name") spec.name = value;
  if (key == "time") spec.limits.seconds = parse_number(value, key, 0, 1e5);
  if (key == "depth") spec.limits.depth = integer(kMaxDepth);
  if (key == "nodes") spec.limits.nodes = parse_integer(value, key, 1, 1'000'000'000'000);
  if (key == "threads") spec.threads = integer(kMaxThreads);
  if (key == "level") spec.level = &find_level(value);
  if (key == "engine") spec.plain_uct = folded_text(value) == "uct";
  if (key == "engine" && !spec.plain_uct)
    spec.engine = static_cast<Engine>(is_second_of(key, value, "alphabeta", "mcts"));
  if (key == "exhaustive") spec.exhaustive = is_second_of(key, value, "off", "on");
  if (key == "hash")
    spec.analyser.hash_bytes = static_cast<std::size_t>(integer(kMaxHashMegabytes)) << 20;
  if (key == "book") spec.analyser.use_book = is_second_of(key, value, "off", "on");
  if (key == "practical") spec.analyser.practical = is_second_of(key, value, "off", "on");
  if (key == "weights") spec.analyser.network = Network::read(value);
  if (key == "tables") {
    spec.analyser.table_root.reset();
    if (folded_text(value) == "off") return;
    std::error_code ignored;
    if (!std::filesystem::is_directory(value, ignored)) {
      throw bad_input("there is no folder {folder}", value);
    }
    spec.analyser.table_root = value;
  }
  if (key == "uci") spec.command.insert(spec.command.begin(), value);
  if (key == "arg") spec.command.push_back(value);
  if (key == "removals") spec.split_removals = is_second_of(key, value, "joined", "split");
  if (key == "timeout") spec.timeout = parse_number(value, key, 0.01, 1e6);
}

// A bare word is an engine or a level.
std::pair<std::string, std::string> key_and_value(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  if (equals != std::string::npos) {
    return {std::string(trim(plain_text(setting.substr(0, equals)))),
            std::string(trim(setting.substr(equals + 1)))};
  }
  const std::string word(trim(folded_text(setting)));
  if (word.starts_with("option.")) return {std::string(trim(plain_text(setting))), ""};  // a button
  if (word.find('/') != std::string::npos) return {"uci", std::string(trim(setting))};
  return {word == "alphabeta" || word == "mcts" || word == "uct" ? "engine" : "level", word};
}

void check_keys(const std::vector<std::string>& keys) {
  const bool outside = is_among(keys, "uci");
  std::vector<std::string> allowed = outside ? kOutsideKeys : kOwnKeys;
  allowed.insert(allowed.end(), kSharedKeys.begin(), kSharedKeys.end());
  for (const std::string& key : keys) {
    if (outside && key.starts_with("option.")) continue;
    if (!is_among(allowed, key)) {
      const Message problem = outside
                                  ? phrase("a UCI program has no setting {key}", excerpt(key))
                                  : phrase("a built-in player has no setting {key}", excerpt(key));
      throw InputError(with_suggestion(problem, key, allowed));
    }
    if (key != "arg" && std::ranges::count(keys, key) > 1)
      throw bad_input("{key} is given twice", key);
  }
  if (is_among(keys, "level") && (is_among(keys, "engine") || is_among(keys, "exhaustive"))) {
    throw bad_input("a level chooses its own engine");
  }
}

class OwnPlayer final : public Player {
 public:
  OwnPlayer(const PlayerSpec& spec, Random random)
      : spec_(spec),
        random_(random),
        analyser_(spec.level != nullptr ? options_for(*spec.level, spec.analyser) : spec.analyser) {
    if (spec.limits.seconds && spec.engine == Engine::kAlphaBeta && !spec.plain_uct)
      analyser_.prepare();
  }

  Move choose(const Game& game, const std::atomic<bool>* stop) override {
    const Control control{.threads = spec_.threads, .stop = stop};
    if (spec_.plain_uct) return plain_uct_move(game, spec_.limits, random_, control);
    if (spec_.level != nullptr) {
      Level level = *spec_.level;
      level.limits = spec_.limits;
      return choose_move(analyser_, game, level, random_, control);
    }
    const AnalysisRequest request{.limits = spec_.limits,
                                  .engine = spec_.engine,
                                  .exhaustive = spec_.exhaustive,
                                  .control = control};
    return analyser_.analyse(game, request).lines.front().move();
  }

 private:
  PlayerSpec spec_;
  Random random_;
  Analyser analyser_;
};

}  // namespace

std::string_view fault_name(FaultKind kind) {
  constexpr std::array kNames = {"crash", "silence", "illegal move"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Message fault_words(FaultKind kind) {
  const std::array words = {term("fault", "crash"), term("fault", "silence"),
                            term("fault", "illegal move")};
  return words.at(static_cast<std::size_t>(kind));
}

bool is_second_of(const std::string& key, const std::string& value, std::string_view first,
                  std::string_view second) {
  const std::string word = folded_text(value);
  if (word == first || word == second) return word == second;
  throw bad_input("{key} must be {first} or {second}, not {text}", key, first, second,
                  excerpt(value));
}

PlayerSpec parse_player(std::string_view text, const PlayerSpec& usual) {
  PlayerSpec spec{
      .name = std::string(text), .analyser = usual.analyser, .on_warning = usual.on_warning};
  std::vector<std::string> keys;
  try {
    // A path or a name keeps its full-width characters.
    const bool as_typed = text.find('/') != text.npos || text.find("name") != text.npos;
    for (const std::string& setting : split(as_typed ? std::string(text) : plain_text(text), ",")) {
      const auto [key, value] = key_and_value(setting);
      keys.push_back(folded_text(key));
      if (keys.back().starts_with("option."))
        spec.options.emplace_back(key.substr(key.find('.') + 1), value);
      apply_setting(spec, keys.back(), value);
    }
    if (keys.empty()) throw bad_input("it is empty");
    check_keys(keys);
  } catch (const InputError& error) {
    throw bad_input("bad player {text}: {cause}", excerpt(text), error.message());
  }
  if (!spec.limits.seconds && !spec.limits.depth && !spec.limits.nodes) {
    spec.limits = spec.level != nullptr ? spec.level->limits : usual.limits;
  }
  if (!spec.command.empty() && !is_among(keys, "name")) {
    spec.name = std::filesystem::path(spec.command[0]).filename();
  }
  return spec;
}

std::unique_ptr<Player> make_player(const PlayerSpec& spec, Random random) {
  if (!spec.command.empty()) return make_uci_player(spec);
  return std::make_unique<OwnPlayer>(spec, random);
}

}  // namespace kiansom::xingshen

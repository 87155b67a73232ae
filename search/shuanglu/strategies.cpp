#include "search/shuanglu/strategies.h"

#include <cmath>
#include <filesystem>

#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/shuanglu/rules_file.h"
#include "search/shuanglu/deep_evaluator.h"
#include "search/shuanglu/expectimax.h"
#include "search/shuanglu/rollout.h"
#include "search/shuanglu/simple_player.h"
#include "search/shuanglu/weights_file.h"

namespace kiansom::shuanglu {
namespace {

constexpr int kMaxRolloutGames = 10'000;

constexpr std::array<StrategyInfo, 7> kCatalogue = {{
    {"random", "random", translatable("Moves each die at random."), translatable("Random")},
    {"runner", "runner", translatable("Heads for the goal, and pays no heed to the enemy."),
     translatable("Runner")},
    {"hitter", "hitter",
     translatable("Hits when it can, except on its three lowest points; else runs with care."),
     translatable("Hitter")},
    {"builder", "builder",
     translatable("Makes 梁 and avoids leaving lone horses in the enemy's way."),
     translatable("Builder")},
    {"learned", "learned[:WEIGHTS]",
     translatable("Takes the play that a self-taught network likes best."),
     translatable("Learned")},
    {"expectimax", "expectimax[:DEPTH]",
     translatable("Averages over the next DEPTH throws (1) first."),
     translatable("Learned, looking ahead")},
    {"rollout", "rollout[:GAMES]",
     translatable("Plays on GAMES times (24, or 4 with three dice) from each promising play."),
     translatable("Learned, playing on")},
}};

class SearchPlayer final : public Player {
 public:
  SearchPlayer(std::shared_ptr<const Evaluator> evaluator, int depth)
      : evaluator_(std::move(evaluator)), search_(*evaluator_), depth_(depth) {}

  Play choose(const Position& position, const Throw& thrown, Random& /*random*/) override {
    return search_.choose(position, thrown, depth_);
  }
  void brief(const Briefing& briefing) override { search_.brief(briefing); }

 private:
  std::shared_ptr<const Evaluator> evaluator_;
  Expectimax search_;
  int depth_;
};

double distinct_throws(const Rules& rules) {
  return static_cast<double>(rules.dice.chances().size());
}

Strategy simple_strategy(const Rules& rules, const std::string& name, const Mix& mix) {
  return {name, [&rules, mix] { return make_simple_player(rules, mix); }};
}

Strategy search_strategy(const Judge& judge, const std::string& name, int depth) {
  const Rules& rules = judge.evaluator->rules();
  return {name, [judge, depth] { return std::make_unique<SearchPlayer>(judge.evaluator, depth); },
          evaluation_effort(rules) * std::pow(distinct_throws(rules), depth) * (depth > 0 ? 3 : 1)};
}

Strategy rollout_strategy(const Judge& judge, int games) {
  const Rules& rules = judge.evaluator->rules();
  return {fmt::format("rollout:{}", games),
          [judge, games] { return make_rollout_player(judge.evaluator, games); },
          evaluation_effort(rules) * distinct_throws(rules) * games * kRolloutThrows * 3};
}

bool is_path(const std::string& name) {
  std::error_code ignored;
  return name.find_first_of("/.") != std::string::npos || std::filesystem::exists(name, ignored);
}

std::shared_ptr<const Evaluator> make_evaluator(const Rules& rules, const Networks& networks) {
  if (!networks.deep) return std::make_shared<NetworkEvaluator>(rules, networks.quick.network);
  return std::make_shared<DeepEvaluator>(rules, networks.quick.network, networks.deep);
}

Judge network_judge(const Rules& rules, const Networks& networks, const Message& words,
                    const std::string& borrowed = "") {
  return {make_evaluator(rules, networks), true, words.english(), words, borrowed};
}

}  // namespace

std::span<const StrategyInfo> strategy_catalogue() { return kCatalogue; }

Judge make_judge(const Rules& rules, const std::optional<std::string>& weights, FileAccess files) {
  if (!weights) {
    if (const Networks own = builtin_networks(rules); own.quick.network != nullptr) {
      return network_judge(rules, own, phrase("the built-in network"));
    }
    if (const Networks near = builtin_option_networks(rules); near.quick.network != nullptr) {
      const std::string name = rules.id + "." + rules.chosen_options.front();
      return network_judge(rules, near, phrase("the network of the built-in {game}", name), name);
    }
  }
  const Rules* lender = weights && files == FileAccess::kNone
                            ? &builtin_game(*weights)
                            : find_builtin_game(weights.value_or(rules.id));
  if (const Networks lent = lender != nullptr ? builtin_networks(*lender) : Networks{};
      lent.quick.network != nullptr) {
    return network_judge(rules, lent, phrase("the network of the built-in {game}", lender->id),
                         lender->id);
  }
  if (!weights) {
    const Message words = phrase("a rough count of the race");
    return {std::make_shared<PlainEvaluator>(rules), false, words.english(), words};
  }
  const Networks file = read_networks(*weights);
  if (file.quick.fingerprint != rules.fingerprint()) {
    throw bad_input("{file} was trained for other rules than those of {game}; {next_step}",
                    *weights, rules.id, Message(NextStep::kAdaptShuanglu));
  }
  return network_judge(rules, file, phrase("the network in {file}", *weights), *weights);
}

Strategy make_strategy(const Judge& judge, const std::string& name, FileAccess files) {
  const Rules& rules = judge.evaluator->rules();
  const std::vector<std::string> parts = split(folded_text(name), ":");
  const std::string kind = parts.empty() ? "" : std::string(trim(parts[0]));
  const bool bare = parts.size() == 1;
  const auto argument = [&](const Message& what, int least, int most, int otherwise) {
    return bare ? otherwise : static_cast<int>(parse_integer(parts[1], what, least, most));
  };
  if (bare && kind == "random") return simple_strategy(rules, kind, {.random = 1});
  if (bare && kind == "runner") return simple_strategy(rules, kind, {.runner = 1});
  if (bare && kind == "hitter") return simple_strategy(rules, kind, {.hitter = 1});
  if (bare && kind == "builder") return simple_strategy(rules, kind, {.builder = 1});
  if (kind == "expectimax" && parts.size() <= 2) {
    const int depth = argument(phrase("the depth of expectimax"), 0, max_depth(rules), 1);
    return search_strategy(judge, fmt::format("expectimax:{}", depth), depth);
  }
  if (kind == "rollout" && parts.size() <= 2) {
    const int usual = rules.dice.count() < kMaxDice ? 24 : 4;
    return rollout_strategy(judge,
                            argument(phrase("the games of a rollout"), 1, kMaxRolloutGames, usual));
  }
  if (kind == "learned" && !bare) {
    const std::size_t colon = name.find(':');  // a path keeps its case
    return search_strategy(
        make_judge(rules, colon == std::string::npos ? parts[1] : name.substr(colon + 1), files),
        name, 0);
  }
  if (kind == "learned") {
    if (judge.learned) return search_strategy(judge, kind, 0);
    throw bad_input(
        "no network has been trained for {game}; {next_step}, or borrow one, as in learned:ping",
        rules.id, Message(NextStep::kTrainShuanglu));
  }
  if (files == FileAccess::kDisk && is_path(name)) {
    if (name.ends_with(".weights")) return search_strategy(make_judge(rules, name), name, 0);
    return simple_strategy(rules, name, parse_mix(read_text_file(name), name));
  }
  std::vector<std::string> names;
  names.reserve(kCatalogue.size());
  for (const StrategyInfo& info : kCatalogue) names.emplace_back(info.name);
  throw InputError(with_suggestion(phrase("unknown strategy {name}", excerpt(name)), kind, names,
                                   Message(NextStep::kListShuanglu)));
}

std::string default_strategy(const Judge& judge) { return judge.learned ? "learned" : "builder"; }

int max_depth(const Rules& rules) { return rules.dice.count() < kMaxDice ? kMaxDepth : 2; }

double evaluation_effort(const Rules& rules) { return rules.dice.count() < kMaxDice ? 25 : 150; }

}  // namespace kiansom::shuanglu

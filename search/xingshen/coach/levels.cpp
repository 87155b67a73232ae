#include "search/xingshen/coach/levels.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/narration.h"
#include "search/xingshen/proof/book.h"

namespace kiansom::xingshen {
namespace {

constexpr std::size_t kEnoughHash = std::size_t{4} << 20;

// All but the last are limited by depth or nodes, and so are as strong on any machine.
constexpr std::array kLevels = {
    Level{"beginner", translatable("plays most moves at random"), {.depth = 1}, 0.7, 100},
    Level{"novice", translatable("sees captures, when it is looking"), {.depth = 1}, 0.3, 100},
    Level{"casual", translatable("looks one move ahead, and misjudges"), {.depth = 2}, 0.12, 80},
    Level{"club", translatable("looks two moves ahead"), {.depth = 4}, 0.03, 50},
    Level{"strong", translatable("searches 2,000 positions a move"), {.nodes = 2'000}},
    Level{"master", translatable("searches 100,000 positions a move"), {.nodes = 100'000}},
    Level{"perfect",
          translatable(
              "never errs where the book or the tables reach, and elsewhere searches for 3 s"),
          {.seconds = 3},
          0,
          0,
          true}};

// Traditional and Simplified, as the catalogue has them.
constexpr std::array<std::array<std::string_view, 2>, kLevels.size()> kChineseNames = {
    {{"入門", "入门"},
     {"初學", "初学"},
     {"普通", "普通"},
     {"熟手", "熟手"},
     {"高手", "高手"},
     {"師傅", "师傅"},
     {"已證明處不失誤", "已证明处不失误"}}};

// A level that misjudges varies by itself. The others choose among equals in the first plies.
bool varies_its_opening(const Game& game, const Level& level) {
  constexpr int kVariedPlies = 6;
  constexpr int kFirstQuickProof = 3;
  const int ply = kPoints - game.position().placements_left();
  // Time that is spread over several moves could cost the solver its proof of the best.
  const bool may_need_solver = level.uses_proofs && ply >= kFirstQuickProof &&
                               !Book::builtin(game.rules()).find(game.position()).value();
  return level.misjudgement == 0 && ply < kVariedPlies && !may_need_solver;
}

// The same in theory, and nearly so in practice.
bool is_about_as_good(const Variation& line, const Variation& best) {
  constexpr double kEaseMargin = 0.05;
  return line.proven == best.proven && plies_to_end(line.score) == plies_to_end(best.score) &&
         line.winning_replies.value_or(0) <= best.winning_replies.value_or(kAllMoves) + 1 &&
         line.ease.value_or(1) >= best.ease.value_or(0) - kEaseMargin;
}

const Variation& any_equal_line(const Analysis& analysis, Random& random) {
  constexpr Score kEstimateMargin = 8;
  const auto estimate = [](const Variation* line) { return line->estimate.value_or(line->score); };
  std::vector<const Variation*> equals;
  for (const Variation& line : analysis.lines) {
    if (is_about_as_good(line, analysis.lines.front())) equals.push_back(&line);
  }
  // The first line need not have the highest estimate.
  const Score least = estimate(std::ranges::max(equals, {}, estimate)) - kEstimateMargin;
  std::erase_if(equals, [&](const Variation* line) {
    return line != analysis.lines.data() && estimate(line) < least;
  });
  return *equals[random.below(static_cast<int>(equals.size()))];
}

const Variation& misjudged_line(const Analysis& analysis, Score misjudgement, Random& random) {
  const Variation* chosen = &analysis.lines.front();
  Score highest = -kInfinity;
  for (const Variation& line : analysis.lines) {
    // A win that it has seen is not misjudged, or it would never get there.
    const Score error = line.proven ? 0 : random.below(2 * misjudgement + 1);
    if (line.score + error <= highest) continue;
    highest = line.score + error;
    chosen = &line;
  }
  return *chosen;
}

}  // namespace

std::span<const Level> levels() { return kLevels; }

const Level& default_level() { return kLevels[1]; }

Message level_words(const Level& level) {
  return words_for(level.name,
                   {term("level", "beginner"), term("level", "novice"), term("level", "casual"),
                    term("level", "club"), term("level", "strong"), term("level", "master"),
                    term("level", "perfect")});
}

const Level& find_level(std::string_view text) {
  const std::string wanted(trim(folded_text(text)));
  std::vector<std::string> names;
  std::vector<Message> shown;
  for (const Level& level : kLevels) {
    const auto& [traditional, simplified] = kChineseNames.at(names.size());
    if (wanted == level.name || wanted == traditional || wanted == simplified ||
        wanted == std::to_string(names.size() + 1)) {
      return level;
    }
    names.emplace_back(level.name);
    shown.push_back(level_words(level));
  }
  throw InputError(with_suggestion(phrase("a level is 1 to {count} or one of {names}, not {text}",
                                          names.size(), listed(shown), excerpt(text)),
                                   text, names));
}

std::string player_name(const Level& level) { return fmt::format("Kiansom ({})", level.name); }

const Level* level_of_player(std::string_view name) {
  const auto* found = std::ranges::find(kLevels, name, player_name);
  return found == kLevels.end() ? nullptr : found;
}

AnalyserOptions options_for(const Level& level, AnalyserOptions available) {
  if (level.uses_proofs) return available;
  return {.hash_bytes = std::min(available.hash_bytes, kEnoughHash),
          .use_book = false,
          .network = available.network};
}

Move choose_move(Analyser& analyser, const Game& game, const Level& level, Random& random,
                 const Control& control) {
  const auto any_of = [&](const std::vector<Move>& moves) {
    return moves[random.below(static_cast<int>(moves.size()))];
  };
  const std::vector<Move> legal = game.legal_moves();
  if (legal.size() == 1 || random.uniform() < level.careless) return any_of(legal);

  constexpr int kVariedLines = 4;
  const bool varies = varies_its_opening(game, level);
  const int lines = level.misjudgement > 0 ? kAllMoves : varies ? kVariedLines : 1;
  const Analysis analysis =
      analyser.analyse(game, {.limits = level.limits,
                              .lines = lines,
                              .control = control.part(level.uses_proofs ? control.threads : 1)});
  const Variation& chosen = varies ? any_equal_line(analysis, random)
                                   : misjudged_line(analysis, level.misjudgement, random);
  std::vector<Move> alike = chosen.twins;
  alike.push_back(chosen.move());
  return any_of(alike);
}

}  // namespace kiansom::xingshen

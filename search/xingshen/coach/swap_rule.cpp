#include "search/xingshen/coach/swap_rule.h"

#include <algorithm>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "search/xingshen/proof/book.h"

namespace kiansom::xingshen {
namespace {

constexpr const char* kPliesTag = "SwapAfter";
constexpr const char* kChoiceTag = "SwapChoice";

void exchange_players(Record& record) {
  const std::optional<std::string> black = record.tag("Black");
  const std::optional<std::string> white = record.tag("White");
  if (!black && !white) return;
  record.set_tag("Black", white.value_or("Player"));
  record.set_tag("White", black.value_or("Player"));
}

}  // namespace

SwapState swap_state(const Record& record) {
  const Game& game = record.game();
  SwapState state{.opener = game.start().side, .to_act = game.position().side};
  const std::optional<std::string> plies = record.tag(kPliesTag);
  if (!plies) return state;
  state.plies = parse_integer(*plies, kPliesTag, 1, kPoints - 1);
  const std::string choice(trim(folded_text(record.tag(kChoiceTag).value_or("open"))));
  if (choice == "swap" || choice == "keep") {
    state.swapped = choice == "swap";
  } else if (choice != "open") {
    throw InputError(not_among(kChoiceTag, choice, {"open", "keep", "swap"}));
  }
  if (state.swapped == true) state.opener = other(state.opener);
  if (game.moves().size() < state.plies) {
    state.stage = SwapStage::kOpening;
    state.to_act = state.opener;
  } else if (game.moves().size() == state.plies && !state.swapped) {
    state.stage = SwapStage::kChoosing;
    state.to_act = other(state.opener);
  }
  return state;
}

void adopt_swap_rule(Record& record, int plies) {
  if (record.over() || plies >= record.game().position().placements_left())
    throw bad_input("colours must be chosen before the placing is over");
  if (plies == 0 && record.game().moves().empty())
    throw bad_input("the swap rule needs an opening of one ply or more");
  record.set_tag(kPliesTag, std::to_string(std::ssize(record.game().moves()) + plies));
}

void choose_colours(Record& record, bool swaps) {
  if (swap_state(record).stage != SwapStage::kChoosing)
    throw bad_input("there is no choice of colours now");
  record.set_tag(kChoiceTag, swaps ? "swap" : "keep");
  if (swaps) exchange_players(record);
}

void withdraw_choice(Record& record) {
  const std::optional<bool> swapped = swap_state(record).swapped;
  if (!swapped) return;
  record.set_tag(kChoiceTag, "open");
  if (*swapped) exchange_players(record);
}

std::vector<Move> pick_opening(const Game& game, std::span<const FairOpening> openings,
                               bool uses_proofs, Random& random) {
  constexpr std::ptrdiff_t kFew = 10;
  const auto draws = std::ranges::count(openings, Value::kDraw, &FairOpening::proven);
  const auto choices = uses_proofs && draws > 0 ? draws : std::min(kFew, std::ssize(openings));
  return in_any_orientation(game, openings[random.below(static_cast<int>(choices))].moves, random);
}

bool wants_to_swap(const Game& game, Analyser& analyser, const AnalysisRequest& request,
                   bool use_book) {
  const std::optional<Value> known =
      use_book ? Book::builtin(game.rules()).find(game.position()).value() : std::nullopt;
  Score for_mover = static_cast<Score>(known.value_or(Value::kDraw));
  if (for_mover == 0) {
    const Analysis analysis = analyser.analyse(game, request);
    for_mover = analysis.score != 0 ? analysis.score : analysis.lines.at(0).estimate.value_or(0);
  }
  return game.position().side == game.start().side ? for_mover > 0 : for_mover < 0;
}

}  // namespace kiansom::xingshen

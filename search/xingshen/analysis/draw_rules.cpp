#include "search/xingshen/analysis/draw_rules.h"

#include <algorithm>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/proof/solver.h"

namespace kiansom::xingshen {
namespace {

constexpr int kFarAway = 1000;  // in plies: more than any distance

// A built-in book is used without the tables that it was proven with, so this is what
// 'tablebase stats' gives as their longest win.
std::optional<std::uint64_t> longest_builtin_run(const Rules& rules) {
  constexpr std::array<std::pair<std::string_view, std::uint64_t>, 6> kLongest = {
      {{"standard", 26},
       {"advanced", 28},
       {"expert", 29},
       {"kiansam", 57},
       {"literal", 36},
       {"da-san-qi", 44}}};
  for (const auto& [name, moves] : kLongest) {
    if (builtin_rules(name).sliding_signature() == rules.sliding_signature()) return moves;
  }
  return std::nullopt;
}

}  // namespace

RunToCapture::RunToCapture(const Tablebase& tables, const Game& game, Side winner)
    : tables_(tables), game_(game), winner_(winner), nearest_forbidden_(kFarAway) {
  const RuleChoices& choices = game.rules().choices();
  spare_ = choices.quiet_plies == 0 ? kFarAway : choices.quiet_plies - game.quiet_plies() - 1;
  // Past this many the older ones may be anywhere, since reading all would cost the game's length.
  constexpr std::size_t kMostRead = 128;
  const std::vector<Position> forbidden = game.drawn_on_return(kMostRead);
  if (forbidden.size() == kMostRead) {
    fears_repetition_ = true;
    nearest_forbidden_ = 0;
    return;
  }
  for (const Position& earlier : forbidden) {
    if (!is_won(earlier)) continue;
    fears_repetition_ = true;
    nearest_forbidden_ = std::min(nearest_forbidden_, distance(earlier));
  }
}

std::optional<bool> RunToCapture::still_wins_after(Move move) {
  constexpr int kMostPositions = 3000;
  positions_left_ = kMostPositions;
  // Or how far it gets would depend on the moves asked about before.
  wins_with_.clear();
  fails_with_.clear();
  // Short ways round are tried first. The shortest never passes one position twice.
  const int direct = 2 * distance(play(tables_.rules(), game_.position(), move)) + 2;
  for (int detour = 0;; detour = 2 * detour + 2) {
    if (wins_after(game_.position(), move, std::min(spare_, direct + detour))) return true;
    if (positions_left_ < 0) return std::nullopt;
    if (direct + detour >= spare_) return false;
  }
}

int RunToCapture::distance(const Position& position) {
  const PositionKey key = repetition_key(position);
  const auto known = distances_.find(key);
  return known != distances_.end() ? known->second : distances_[key] = tables_.distance(position);
}

bool RunToCapture::is_won(const Position& position) const {
  return tables_.value(position) == (position.side == winner_ ? Value::kWin : Value::kLoss);
}

bool RunToCapture::wins_after(const Position& position, Move move, int spare) {
  const Position next = play(tables_.rules(), position, move);
  if (!is_won(next)) return false;
  if (position.phase != Phase::kSlide || move.taken() != 0 || final_value(tables_.rules(), next))
    return true;
  return spare > 0 && !game_.draws_on_return(next) && wins_from(next, spare - 1);
}

bool RunToCapture::wins_from(const Position& position, int spare) {
  const PositionKey key = repetition_key(position);
  if (wins_with_.contains(key) && wins_with_[key] <= spare) return true;
  if ((fails_with_.contains(key) && fails_with_[key] >= spare) || --positions_left_ < 0)
    return false;

  // The run ends with the winner's last move, or with a capture that it forces on the loser.
  const bool winner_moves = position.side == winner_;
  const int moves_left = distance(position);
  const int fewest_plies = 2 * moves_left - (winner_moves ? 2 : 1);
  if (fewest_plies > spare) return false;
  // On the direct way distances only fall, so it meets no position with a greater one.
  if (fewest_plies < spare && moves_left < nearest_forbidden_) return true;

  std::vector<Move> moves = legal_moves(tables_.rules(), position);
  const auto wins = [&](Move move) { return wins_after(position, move, spare); };
  if (winner_moves) {
    const auto after = [&](Move move) { return play(tables_.rules(), position, move); };
    std::erase_if(moves, [&](Move move) { return !is_won(after(move)); });
    std::ranges::stable_sort(
        moves, {}, [&](Move move) { return move.taken() != 0 ? -1 : distance(after(move)); });
  }
  const bool won =
      winner_moves ? std::ranges::any_of(moves, wins) : std::ranges::all_of(moves, wins);
  if (won || positions_left_ >= 0) (won ? wins_with_ : fails_with_)[key] = spare;
  return won;
}

std::optional<Message> quiet_limit_remark(const Rules& rules, const Position& position,
                                          const Tablebase* tables) {
  const int limit = rules.choices().quiet_plies;
  // A sliding position's own run is for RunToCapture, and the later ones have fewer stones.
  const bool sliding = position.phase == Phase::kSlide;
  const int stones = most_sliding_stones(position) - (sliding ? 1 : 0);
  // The built-in figure also spares opening every table.
  const std::optional<std::uint64_t> builtin = sliding ? std::nullopt : longest_builtin_run(rules);
  std::uint64_t longest = builtin.value_or(0);
  for (int layer = kSmallestLayer; layer <= stones && tables != nullptr && !builtin; ++layer) {
    if (!tables->has_layer(layer)) continue;
    for (const SliceSummary& slice : tables->summary(layer))
      longest = std::max(longest, slice.longest_win);
  }
  if (limit == 0 || longest == 0 || std::cmp_less(2 * longest, limit)) return std::nullopt;
  return phrase(
      "the proof ignores the draw rules, and the {limit}-ply rule may spoil this win: in some "
      "endings a capture takes {moves} moves to force",
      limit, longest);
}

void warn_of_quiet_limit(Analysis& analysis, const Game& game, const Tablebase* tables) {
  // A search that has seen the end of the game has kept the draw rules on the way.
  const bool rests_on_tables = std::ranges::any_of(analysis.lines, [](const Variation& line) {
    return line.proven.value_or(Value::kDraw) != Value::kDraw && !plies_to_end(line.score);
  });
  if (!rests_on_tables || !analysis.notes.empty()) return;
  if (auto warning = quiet_limit_remark(game.rules(), game.position(), tables))
    analysis.add_remark(std::move(*warning));
}

}  // namespace kiansom::xingshen

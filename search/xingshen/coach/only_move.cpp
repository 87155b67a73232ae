#include "search/xingshen/coach/only_move.h"

#include <algorithm>
#include <array>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"

namespace kiansom::xingshen {
namespace {

std::optional<Move> plainest_win(const KnownMoves& known, const Position& position) {
  const Rules& rules = known.rules();
  std::vector<Move> moves = legal_moves(rules, position);
  std::ranges::stable_sort(moves, std::greater(), [](Move move) { return count(move.taken()); });
  if (const std::vector<Move> forcing = forcing_line(rules, position, moves); !forcing.empty())
    moves.insert(moves.begin(), forcing.front());
  for (const Move move : moves) {
    if (known.value(position, move) == Value::kWin) return move;
  }
  return std::nullopt;
}

constexpr int kWonGameLead = 100;

// The mover's lead in stones through `move`, by alpha-beta: `plies` of any moves, and then
// captures.
int lead_through(const Rules& rules, const Position& position, Move move, int plies, int low,
                 int high, const Control& control) {
  if (control.stopped()) return 0;
  const Position next = play(rules, position, move);
  if (const std::optional<Value> value = final_value(rules, next))
    return kWonGameLead * static_cast<int>(seen_from(position, next, *value));
  const bool moves_again = next.side == position.side;
  int best = moves_again ? low : -high;
  const int enough = moves_again ? high : -low;
  if (plies <= 1) best = std::max(best, next.own_material() - next.enemy_material());
  MoveList replies;
  const MoveGenerator generator(rules, next);
  generator.add_captures(replies);
  if (plies > 1) generator.add_quiet_moves(replies);
  for (int i = 0; i < replies.size() && best < enough; ++i)
    best = std::max(best, lead_through(rules, next, replies[i], plies - 1, best, enough, control));
  return seen_from(position, next, best);
}

}  // namespace

std::optional<Move> only_winning_move(const KnownMoves& known, const Position& position) {
  const Rules& rules = known.rules();
  if (known.value(position) != Value::kWin) return std::nullopt;
  const auto groups = group_by_symmetry(rules, position, legal_moves(rules, position));
  if (groups.size() < 3) return std::nullopt;
  std::optional<Move> winner;
  for (const std::vector<Move>& twins : groups) {
    const std::optional<Value> value = known.value(position, twins.front());
    if (!value || (value == Value::kWin && winner)) return std::nullopt;
    if (value == Value::kWin) winner = twins.front();
  }
  return winner;
}

std::vector<Variation> lines_of_puzzle(const KnownMoves& known, const Position& position) {
  const Rules& rules = known.rules();
  std::vector<Move> moves = legal_moves(rules, position);
  sort_by_text(moves);
  std::vector<Variation> lines;
  for (const std::vector<Move>& twins : group_by_symmetry(rules, position, moves)) {
    const Value value = known.value(position, twins.front()).value();
    for (const Move move : twins) {
      Variation line{
          .pv = {move}, .score = proven_score(value, 1), .proven = value, .twins = twins};
      std::erase(line.twins, move);
      line.is_only_move = value == Value::kWin;
      const Position next = play(rules, position, move);
      if (value == Value::kLoss && next.side != position.side) {
        if (const std::optional<Move> reply = plainest_win(known, next)) line.pv.push_back(*reply);
      }
      line.proven_plies = static_cast<int>(line.pv.size());
      lines.push_back(std::move(line));
    }
  }
  std::stable_partition(lines.begin(), lines.end(), std::mem_fn(&Variation::is_only_move));
  return lines;
}

int difficulty_of(const Rules& rules, const Position& position, Move move, int most,
                  const Control& control) {
  constexpr std::array kPliesFromGradeTwo = {1, 2, 4, 6};
  std::vector<Move> rivals;
  for (const auto& twins : group_by_symmetry(rules, position, legal_moves(rules, position))) {
    if (std::ranges::count(twins, move) == 0) rivals.push_back(twins.front());
  }
  const auto takes_less = [&](Move rival) { return count(rival.taken()) < count(move.taken()); };
  if (std::ranges::all_of(rivals, takes_less)) return 1;
  int grade = 2;
  for (const int plies : kPliesFromGradeTwo) {
    if (grade > most) break;
    const int lead =
        lead_through(rules, position, move, plies, -kWonGameLead, kWonGameLead, control);
    const auto falls_short = [&](Move rival) {
      return lead_through(rules, position, rival, plies, lead - 1, lead, control) < lead;
    };
    if (std::ranges::all_of(rivals, falls_short)) break;
    ++grade;
  }
  return grade;
}

std::vector<IdeaKind> puzzle_themes() {
  std::vector<IdeaKind> themes(static_cast<std::size_t>(IdeaKind::kOnlyMove));
  for (std::size_t i = 0; i < themes.size(); ++i) themes[i] = static_cast<IdeaKind>(i);
  return themes;
}

std::vector<IdeaKind> themes_of(const Rules& rules, const Position& position, Move move) {
  std::vector<IdeaKind> themes;
  for (const Idea& idea : ideas_of(rules, position, move)) themes.push_back(idea.kind);
  return themes;
}

}  // namespace kiansom::xingshen

#include "search/xingshen/analysis/ideas.h"

#include <algorithm>
#include <array>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"

namespace kiansom::xingshen {
namespace {

Bitboard points_of_threats(const std::vector<Threat>& threats) {
  Bitboard points = 0;
  for (const Threat& threat : threats) points |= bit(threat.point);
  return points;
}

std::vector<Threat> without(std::vector<Threat> threats, const std::vector<Threat>& others) {
  std::erase_if(threats, [known = points_of_threats(others)](const Threat& threat) {
    return contains(known, threat.point);
  });
  return threats;
}

Message threats_words(const std::vector<Threat>& threats) {
  std::vector<Message> parts;
  parts.reserve(threats.size());
  for (const auto& [kind, point] : threats)
    parts.push_back(phrase("{call} at {point}", call_words(kind), kPointNames[point]));
  return parts.size() > 2 ? listed(parts) : listed_with_and(parts);
}

Bitboard destinations(const std::vector<Move>& moves) {
  Bitboard points = 0;
  for (const Move move : moves) points |= bit(move.to());
  return points;
}

// What is taken at the end of a line from `position`.
Message last_captures_words(const Rules& rules, Position position, std::span<const Move> line) {
  for (const Move move : line.first(line.size() - 1)) position = play(rules, position, move);
  return captures_words(rules, position, line.back());
}

// Five stones of which one can swing between two soms, and the free point that it swings to.
struct Swing {
  Point from;
  Point to;
  Bitboard missing;
};

// The one that lacks the fewest stones, if it lacks at most one and that one can still come. While
// placing, only a covered point is sure to be free later.
std::optional<Swing> best_swing(const Position& position, Side side) {
  const bool placing = position.phase == Phase::kPlace;
  const Bitboard own = position.stones(side);
  std::optional<Swing> best;
  const auto consider = [&](Point from, Point to, Bitboard stones) {
    const Bitboard missing = stones & ~own;
    const Bitboard can_come = !placing                     ? neighbours(own & ~stones)
                              : position.in_hand(side) > 0 ? kAllPoints
                                                           : 0;
    if (count(missing) > 1 || (missing & ~(position.empty() & can_come)) != 0) return;
    if (!best || count(missing) < count(best->missing)) best = {from, to, missing};
  };
  for (const Line& first : kLines) {
    for (const Line& second : kLines) {
      const Bitboard here = points_of(first);
      const Bitboard there = points_of(second);
      if ((here & there) != 0) continue;
      for (const Point to : PointsOf(there & (placing ? position.covered : position.empty()))) {
        for (const Point from : PointsOf(here & neighbours(bit(to))))
          consider(from, to, here | (there ^ bit(to)));
      }
    }
  }
  return best;
}

class IdeaFinder {
 public:
  IdeaFinder(const Rules& rules, const Position& position, Move move)
      : rules_(rules),
        position_(position),
        move_(move),
        next_(play(rules, position, move)),
        mover_(position.side),
        enemy_(other(position.side)) {}

  // `reply` is what a search expects, if there was one.
  std::vector<Idea> find(std::optional<Move> reply) && {
    if (move_.taken() != 0)
      add(IdeaKind::kCapture, captures_words(rules_, position_, move_), move_.taken());
    if (final_value(rules_, next_)) return std::move(ideas_);
    add_defences();
    add_attacks(reply);
    add_swing();
    if (next_.phase == Phase::kPlace) add_room();
    return std::move(ideas_);
  }

 private:
  void add(IdeaKind kind, Message words, Bitboard points, std::vector<Move> line = {}) {
    ideas_.push_back({kind, std::move(words), points, std::move(line)});
  }

  void add_defences() {
    std::vector<Threat> stopped = threats_ended(rules_, position_, move_, enemy_);
    if (stopped.empty()) return;
    const auto is_tan_point = [&](const Threat& threat) {
      return threat.kind == CallKind::kTan && threat.point == move_.to();
    };
    if (std::erase_if(stopped, is_tan_point) > 0) {
      add(IdeaKind::kTanPoint,
          phrase("fills the point that {side}'s taⁿ needs", side_words(enemy_)), bit(move_.to()));
    }
    if (!stopped.empty()) {
      add(IdeaKind::kBlock, phrase("stops {threats}", threats_words(stopped)),
          points_of_threats(stopped));
    }
    const std::vector<Move> holding =
        holding_moves(rules_, position_).value_or(std::vector<Move>());
    if (destinations(holding) == bit(move_.to()) && std::ranges::count(holding, move_) > 0 &&
        destinations(legal_moves(rules_, position_)) != bit(move_.to())) {
      add(IdeaKind::kOnlyDefence, phrase("any other point loses a stone"), bit(move_.to()));
    }
  }

  void add_attacks(std::optional<Move> reply) {
    const std::vector<Threat> made = threats_made(rules_, position_, move_);
    if (made.empty()) return;
    const std::vector<Threat> all = threats_of(rules_, next_, mover_);
    const auto holding = next_.side == enemy_ ? holding_moves(rules_, next_) : std::nullopt;
    if (holding && holding->empty() && all.size() > 1) {
      return add(IdeaKind::kDoubleThreat, phrase("a double threat: {threats}", threats_words(all)),
                 points_of_threats(all));
    }
    const Bitboard defences = holding ? destinations(*holding) : 0;
    // To take something is no hardship.
    const bool must_defend = holding && std::ranges::none_of(*holding, &Move::taken);
    if (must_defend && count(defences) == 1 && (!reply || bit(reply->to()) == defences)) {
      add(IdeaKind::kForcedReply,
          phrase("threatens {threats}, which forces {side} to {point}", threats_words(made),
                 side_words(enemy_), points_words(defences)),
          defences);
    } else {
      add(IdeaKind::kThreat, phrase("threatens {threats}", threats_words(made)),
          points_of_threats(made));
    }
    if (move_.taken() != 0) return;
    if (const std::vector<Move> line = forcing_line(rules_, position_, {&move_, 1});
        !line.empty()) {
      add(IdeaKind::kCombination,
          phrase("wins a stone by force: {line} ({captures})", moves_text(line),
                 last_captures_words(rules_, position_, line)),
          line.back().taken(), line);
    }
  }

  void add_swing() {
    const std::optional<Swing> had = best_swing(position_, mover_);
    const std::optional<Swing> has = best_swing(next_, mover_);
    if (!has || (had && count(had->missing) <= count(has->missing))) return;
    const std::string slide = move_text(Move(has->from, has->to));
    const Bitboard points = bit(has->from) | bit(has->to) | has->missing;
    if (has->missing != 0) {
      add(IdeaKind::kSwingInTheMaking,
          phrase("an īⁿ-oaiⁿ-som in the making: with a stone on {point}, {slide} and back are both "
                 "soms",
                 points_words(has->missing), slide),
          points);
    } else {
      add(IdeaKind::kSwing,
          next_.phase == Phase::kPlace
              ? phrase("an īⁿ-oaiⁿ-som once the covers lift: {slide} and back are both soms", slide)
              : phrase("an īⁿ-oaiⁿ-som: {slide} and back are both soms", slide),
          points);
    }
  }

  // The covered points are the only ones that will be free, so only stones beside them can slide.
  void add_room() {
    const Bitboard beside_covers = neighbours(position_.covered);
    if (move_.taken() != 0 || !contains(beside_covers, move_.to())) return;
    if ((beside_covers & position_.own) == 0) {
      const Bitboard room = neighbours(bit(move_.to())) & position_.covered;
      add(IdeaKind::kRoomToSlide,
          phrase("makes room to slide, to {points}, once the covers lift", points_words(room)),
          room);
    }
    if ((beside_covers & (position_.enemy | next_.empty())) == 0) {
      add(IdeaKind::kShutsIn,
          phrase("leaves {side} no slide when the covers lift, unless another stone is taken",
                 side_words(enemy_)),
          position_.covered);
    }
  }

  const Rules& rules_;
  const Position& position_;
  Move move_;
  Position next_;
  Side mover_;
  Side enemy_;
  std::vector<Idea> ideas_;
};

// `line` starts at `position`, and ends on a capture.
Idea punishment(const Rules& rules, const Position& position, const std::vector<Move>& line) {
  const Message captures = last_captures_words(rules, position, line);
  const std::string first = move_text(line.front());
  const std::vector<Idea> ideas = ideas_of(rules, position, line.front());
  const auto fork = std::ranges::find(ideas, IdeaKind::kDoubleThreat, &Idea::kind);
  return {IdeaKind::kRefutation,
          line.size() == 1 ? phrase("allows {move} ({captures})", first, captures)
          : fork != ideas.end()
              ? phrase("allows {move} ({captures})", first, fork->words)
              : phrase("loses a stone by force: {line} ({captures})", moves_text(line), captures),
          bit(line.front().to()), line};
}

std::optional<Idea> refutation_of(const Rules& rules, const Position& position,
                                  const Variation& line) {
  // The stone that a good move offers may be bait.
  std::optional<Idea> loss = line.score < 0 ? forced_loss(rules, position, line) : std::nullopt;
  const Position next = play(rules, position, line.move());
  if (loss || line.pv.size() < 2 || next.side == position.side) return loss;
  const Move reply = line.pv[1];
  if (reply.taken() != 0) return punishment(rules, next, {reply});
  if (line.proven != Value::kLoss || line.proven_plies < 2) return std::nullopt;
  return Idea{IdeaKind::kRefutation,
              line.winning_replies == 1 ? phrase("is refuted only by {move}", move_text(reply))
                                        : phrase("is refuted by {move}", move_text(reply)),
              bit(reply.to()),
              {reply}};
}

}  // namespace

std::string_view idea_name(IdeaKind kind) {
  constexpr std::array kNames = {
      "capture",       "tan-point", "block",       "only-defence", "double-threat",
      "forced-reply",  "threat",    "combination", "in-oain-som",  "in-oain-som-in-the-making",
      "room-to-slide", "shuts-in",  "only-move",   "refutation"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Message idea_words(IdeaKind kind) {
  const std::array words = {
      term("idea", "capture"),       term("idea", "the point that a taⁿ needs"),
      term("idea", "block"),         term("idea", "only defence"),
      term("idea", "double threat"), term("idea", "forced reply"),
      term("idea", "threat"),        term("idea", "combination"),
      term("idea", "īⁿ-oaiⁿ-som"),   term("idea", "īⁿ-oaiⁿ-som in the making"),
      term("idea", "room to slide"), term("idea", "shutting in"),
      term("idea", "only move"),     term("idea", "refutation")};
  return words.at(static_cast<std::size_t>(kind));
}

std::vector<Threat> threats_ended(const Rules& rules, const Position& position, Move move,
                                  Side side) {
  return without(threats_of(rules, position, side),
                 threats_of(rules, play(rules, position, move), side));
}

std::vector<Threat> threats_made(const Rules& rules, const Position& position, Move move) {
  return without(threats_of(rules, play(rules, position, move), position.side),
                 threats_of(rules, position, position.side));
}

std::optional<Idea> forced_loss(const Rules& rules, const Position& position,
                                const Variation& line) {
  const Position next = play(rules, position, line.move());
  if (next.side == position.side) return std::nullopt;
  // A reply that wins a stone may still lose the game, and is then no refutation.
  std::vector<Move> replies = line.winning_replies ? line.refutations : legal_moves(rules, next);
  std::ranges::stable_sort(replies, std::greater(), [&](Move reply) {
    return std::pair(count(reply.taken()), line.pv.size() > 1 && line.pv[1] == reply);
  });
  const std::vector<Move> forcing = forcing_line(rules, next, replies);
  return forcing.empty() ? std::nullopt : std::optional(punishment(rules, next, forcing));
}

std::vector<Idea> ideas_of(const Rules& rules, const Position& position, Move move) {
  return IdeaFinder(rules, position, move).find(std::nullopt);
}

std::vector<Idea> ideas_of(const Rules& rules, const Position& position, const Variation& line) {
  std::vector<Idea> ideas =
      IdeaFinder(rules, position, line.move())
          .find(line.pv.size() > 1 ? std::optional(line.pv[1]) : std::nullopt);
  if (line.is_only_move) {
    const bool wins = line.proven == Value::kWin;
    const Message words =
        line.twins.empty() ? (wins ? phrase("the only move that wins")
                                   : phrase("the only move that holds the draw"))
                           : (wins ? phrase("with its twins, the only move that wins")
                                   : phrase("with its twins, the only move that holds the draw"));
    ideas.insert(ideas.begin(), {IdeaKind::kOnlyMove, words, bit(line.move().to())});
  }
  std::optional<Idea> refutation = refutation_of(rules, position, line);
  if (!refutation) return ideas;
  if (refutation->line.back().taken() != 0) {
    // A move that loses stones neither forces nor saves anything.
    std::erase_if(ideas, [](const Idea& idea) {
      return idea.kind == IdeaKind::kThreat || idea.kind == IdeaKind::kForcedReply ||
             idea.kind == IdeaKind::kOnlyDefence;
    });
  }
  ideas.push_back(*std::move(refutation));
  return ideas;
}

}  // namespace kiansom::xingshen

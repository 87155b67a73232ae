#include "search/xingshen/coach/repertoire.h"

#include <algorithm>
#include <limits>
#include <map>
#include <unordered_map>

#include "engine/common/error.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/narration.h"
#include "search/xingshen/analysis/practical_play.h"
#include "search/xingshen/analysis/tactics.h"
#include "search/xingshen/coach/fair_openings.h"
#include "search/xingshen/coach/smallest_union.h"
#include "search/xingshen/eval/network.h"
#include "search/xingshen/proof/book.h"

namespace kiansom::xingshen {
namespace {

constexpr int kNoCeiling = std::numeric_limits<int>::max() / 2;
// A position costs 1 to learn, and one with no proven move is worth many others to avoid.
constexpr int kGapCost = 1000;

// A move that the learner may be taught.
struct Lesson {
  Position after;
  Value value = Value::kDraw;
  std::optional<int> winning_replies;
};

struct Candidates {
  std::vector<Lesson> lessons;  // the best estimate first
  bool is_whole = false;        // no other move could be as good
};

struct LessonPlan {
  std::unordered_map<PositionKey, Lesson> lessons;
  int cost = 0;
  bool is_least = true;
};

// Goes turn by turn, each time with the moves that leave the fewest positions for the next.
class LessonPlanner {
 public:
  LessonPlanner(const Rules& rules, Analyser& analyser, const Control& control)
      : rules_(rules),
        known_(rules, Book::builtin(rules)),
        analyser_(analyser),
        control_(control) {}

  // `turns` counts the learner's moves.
  LessonPlan plan(const Position& start, Side side, int turns) {
    if (start.side != side) return plan_layers(replies_to(start), turns, kNoCeiling, true);
    Candidates first = candidates(start, true);
    if (first.lessons.empty()) return {};
    if (turns == 1) return {.lessons = {{key(start), first.lessons.front()}}};

    // The first move matters most, so each is followed to the end.
    std::ranges::stable_sort(first.lessons, {},
                             [&](const Lesson& it) { return replies_to(it.after).size(); });
    Lesson best = first.lessons.front();
    int least = kNoCeiling;
    bool is_least = first.is_whole;
    for (const Lesson& lesson : first.lessons) {
      const LessonPlan trial = plan_layers(replies_to(lesson.after), turns - 1, least, false);
      is_least = is_least && trial.is_least && !control_.stopped();
      if (control_.stopped()) break;
      if (trial.cost >= least) continue;
      least = trial.cost;
      best = lesson;
    }
    LessonPlan whole = plan_layers(replies_to(best.after), turns - 1, least + 1, true);
    whole.lessons.emplace(key(start), best);
    whole.is_least = whole.is_least && is_least;
    return whole;
  }

  [[nodiscard]] const std::vector<Message>& remarks() const { return remarks_; }

 private:
  [[nodiscard]] PositionKey key(const Position& position) const {
    return canonical_key(position, rules_.symmetries());
  }

  // The distinct placing positions that the enemy can make of this one.
  [[nodiscard]] std::vector<Position> replies_to(const Position& position) const {
    std::vector<Position> replies;
    for (const Opening& reply : one_ply_on(rules_, {{position}})) {
      if (is_placing(rules_, reply.position)) replies.push_back(reply.position);
    }
    return replies;
  }

  [[nodiscard]] int cost_of(const Position& position) const {
    const std::optional<Value> value = known_.value(position);
    const auto keeps = [&](Move move) {
      return known_.value(position, move) == value.value_or(Value::kWin);
    };
    return value == Value::kLoss || std::ranges::any_of(legal_moves(rules_, position), keeps)
               ? 1
               : kGapCost;
  }

  // The moves that keep the value; of those that keep a loss, the toughest.
  [[nodiscard]] Candidates book_candidates(const Position& position) const {
    const Value value = known_.value(position).value_or(Value::kWin);
    Candidates found{.is_whole = true};
    for (const std::vector<Move>& twins :
         group_by_symmetry(rules_, position, legal_moves(rules_, position))) {
      Lesson lesson{play(rules_, position, twins.front()), value};
      if (value == Value::kLoss) {
        const auto replies = known_.winning_replies(position, twins.front());
        if (!replies) return {};
        lesson.winning_replies = static_cast<int>(replies->size());
      } else if (const auto known = known_.value(position, twins.front()); known != value) {
        found.is_whole = found.is_whole && known.has_value();
        continue;
      }
      found.lessons.push_back(lesson);
    }
    if (found.lessons.empty()) return {};
    const std::optional<int> fewest =
        std::ranges::min(found.lessons, {}, &Lesson::winning_replies).winning_replies;
    std::erase_if(found.lessons, [&](const Lesson& it) { return it.winning_replies != fewest; });
    std::ranges::stable_sort(
        found.lessons, std::greater(), [&, &network = Network::builtin(rules_)](const Lesson& it) {
          return seen_from(position, it.after, network.evaluate(rules_, it.after));
        });
    return found;
  }

  Candidates candidates(const Position& position, bool may_search) {
    // The depth is the engine's, and the nodes are for the solver, if there are tables.
    constexpr Limits kLimits{.depth = 4, .nodes = 1'000'000'000};
    Candidates found = book_candidates(position);
    if (!found.lessons.empty() || !may_search || control_.stopped()) return found;
    const Analysis analysis =
        analyser_.analyse(Game(rules_, position), {.limits = kLimits, .control = control_.part()});
    for (const Message& remark : analysis.remarks) {
      if (std::ranges::count(remarks_, remark) == 0) remarks_.push_back(remark);
    }
    if (!analysis.proven) return {};
    const Variation& best = analysis.lines.front();
    return {{{play(rules_, position, best.move()), *analysis.proven, best.winning_replies}}};
  }

  // A trial uses the book alone, and finds only the cost, or that it reaches the ceiling.
  LessonPlan plan_layers(std::vector<Position> layer, int turns, int ceiling, bool in_earnest) {
    // What is least for one turn need not be so for two.
    LessonPlan plan{.is_least = turns <= 2};
    for (; !layer.empty(); --turns) {
      if (control_.stopped()) turns = 1;  // the positions after this layer are left as gaps
      for (const Position& position : layer) plan.cost += cost_of(position);
      if (!in_earnest && (turns == 1 || plan.cost >= ceiling)) break;
      std::vector<std::pair<PositionKey, Candidates>> open;
      for (std::size_t done = 0; done < layer.size(); ++done) {
        if (in_earnest) {
          control_.report(phrase("ply {ply}", kPoints + 1 - layer[done].placements_left()),
                          static_cast<double>(done), static_cast<double>(layer.size()));
        }
        Candidates found = candidates(layer[done], in_earnest);
        plan.is_least = plan.is_least && (turns == 1 || found.is_whole);
        if (found.lessons.empty()) continue;
        if (turns == 1) {
          plan.lessons.emplace(key(layer[done]), found.lessons.front());
        } else {
          open.emplace_back(key(layer[done]), std::move(found));
        }
      }
      layer = choose_lessons(open, ceiling, plan);
    }
    return plan;
  }

  // Adds one lesson for each open position to the plan, and gives the next layer.
  std::vector<Position> choose_lessons(const std::vector<std::pair<PositionKey, Candidates>>& open,
                                       int ceiling, LessonPlan& plan) const {
    std::unordered_map<PositionKey, int> numbers;
    std::vector<Position> positions;
    std::vector<int> costs;
    const auto numbered_replies = [&](const Lesson& lesson) {
      ItemSet replies;
      for (const Position& next : replies_to(lesson.after)) {
        const auto [entry, is_new] = numbers.emplace(key(next), static_cast<int>(positions.size()));
        replies.push_back(entry->second);
        if (!is_new) continue;
        positions.push_back(next);
        costs.push_back(cost_of(next));
      }
      return replies;
    };
    std::vector<SetFamily> families;
    for (const auto& [position, found] : open)
      std::ranges::transform(found.lessons, std::back_inserter(families.emplace_back()),
                             numbered_replies);

    const UnionChoice choice = smallest_union(families, costs, ceiling - plan.cost);
    plan.is_least = plan.is_least && choice.is_least && std::ranges::count(costs, kGapCost) == 0;
    std::vector<Position> layer;
    std::vector<bool> is_taken(positions.size());
    for (std::size_t index = 0; index < open.size(); ++index) {
      plan.lessons.emplace(open[index].first, open[index].second.lessons[choice.picks[index]]);
      for (const int item : families[index][choice.picks[index]]) {
        if (!is_taken[item]) layer.push_back(positions[item]);
        is_taken[item] = true;
      }
    }
    return layer;
  }

  const Rules& rules_;
  KnownMoves known_;
  Analyser& analyser_;
  const Control& control_;
  std::vector<Message> remarks_;
};

bool is_sacrifice(const Rules& rules, const Position& position, Move move) {
  const std::optional<std::vector<Move>> holding = holding_moves(rules, position);
  return move.taken() == 0 && holding && !holding->empty() &&
         std::ranges::count(*holding, move) == 0;
}

// Spells a plan out as lines, each in the orientation in which it is played.
class LineWriter {
 public:
  LineWriter(const LessonPlan& plan, Repertoire& repertoire)
      : plan_(plan), repertoire_(repertoire), rules_(repertoire.start.rules()) {}

  void teach(const Position& position, RepertoireLine line) {
    const PositionKey here = canonical_key(position, rules_.symmetries());
    const auto [first_line, is_new] = first_lines_.emplace(here, repertoire_.lines.size());
    const auto found = plan_.lessons.find(here);
    if (found == plan_.lessons.end()) {
      if (is_new) repertoire_.gaps.push_back(line.moves);
      return;
    }
    const Lesson& lesson = found->second;
    const PositionKey there = canonical_key(lesson.after, rules_.symmetries());
    const std::vector<Move> moves = legal_moves(rules_, position);
    line.moves.push_back(*std::ranges::find(moves, there, [&](Move move) {
      return canonical_key(play(rules_, position, move), rules_.symmetries());
    }));
    const Position after = play(rules_, position, line.moves.back());
    line.value = lesson.value;
    if (lesson.value == Value::kLoss) {
      line.tries.push_back({line.moves.size(), static_cast<int>(legal_moves(rules_, after).size()),
                            lesson.winning_replies,
                            is_sacrifice(rules_, position, line.moves.back())});
    }
    if (!is_new) {
      line.joins = first_line->second;
      repertoire_.transpositions.push_back(std::move(line));
      return;
    }
    ++repertoire_.positions;
    const std::size_t number = repertoire_.lines.size();
    if (std::ssize(line.moves) + 2 <= repertoire_.plies) {
      const auto [earlier, is_first] = first_lines_.emplace(there, number);
      if (is_first) {
        meet_replies(after, line);
      } else {
        line.joins = earlier->second;
      }
    }
    if (repertoire_.lines.size() == number) repertoire_.lines.push_back(std::move(line));
  }

  void meet_replies(const Position& position, const RepertoireLine& line) {
    for (const std::vector<Move>& twins :
         group_by_symmetry(rules_, position, legal_moves(rules_, position))) {
      const Position next = play(rules_, position, twins.front());
      if (!is_placing(rules_, next)) continue;
      RepertoireLine longer = line;
      longer.moves.push_back(twins.front());
      teach(next, std::move(longer));
    }
  }

 private:
  const LessonPlan& plan_;
  Repertoire& repertoire_;
  const Rules& rules_;
  std::map<PositionKey, std::size_t> first_lines_;  // through each position so far
};

}  // namespace

Game Repertoire::game_of(const RepertoireLine& line) const {
  Game game = start;
  for (const Move move : line.moves) game.play(move);
  return game;
}

int Repertoire::proven_plies() const {
  int least = plies;
  for (const std::vector<Move>& gap : gaps) least = std::min(least, static_cast<int>(gap.size()));
  return least;
}

Repertoire build_repertoire(const Game& start, Side side, int plies, Analyser& analyser,
                            const Control& control) {
  const Position& position = start.position();
  require_placing(start);
  plies = std::min(plies, position.placements_left());
  const int turns = (plies + (position.side == side ? 1 : 0)) / 2;
  if (turns == 0) throw bad_input("{side} places no stone in so few plies", side_words(side));

  LessonPlanner planner(start.rules(), analyser, control);
  const LessonPlan plan = planner.plan(position, side, turns);
  Repertoire repertoire{.start = start, .side = side, .plies = plies, .remarks = planner.remarks()};
  LineWriter writer(plan, repertoire);
  position.side == side ? writer.teach(position, {}) : writer.meet_replies(position, {});
  if (repertoire.lines.empty()) {
    if (control.stopped()) throw Failure(phrase("stopped before a move was proven"));
    throw InputError(clauses({phrase("no move of {side} is proven here under the {rules} rules",
                                     side_words(side), rules_words(start.rules())),
                              Message(NextStep::kBuildTables)}));
  }
  repertoire.is_smallest = plan.is_least && repertoire.gaps.empty();
  return repertoire;
}

}  // namespace kiansom::xingshen

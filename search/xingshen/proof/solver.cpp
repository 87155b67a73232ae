#include "search/xingshen/proof/solver.h"

#include <fmt/format.h>
#include <unistd.h>

#include "search/xingshen/proof/known_proofs.h"
#include "search/xingshen/proof/plain_proof.h"
#include "search/xingshen/proof/proof_search.h"
#include "search/xingshen/tree/alphabeta.h"

namespace kiansom::xingshen {
namespace {

// One position that the threads are to prove: its value, or only whether one side wins.
struct Task {
  Position position;
  std::optional<Side> only_hero;
  std::atomic<std::uint8_t> proof_bits = 0;
  std::array<std::atomic<bool>, 2> answered{};  // by the hero
  std::once_flag guessed;
  bool mover_is_ahead = false;

  [[nodiscard]] Proof proof() const { return Proof(proof_bits); }
  [[nodiscard]] bool is_open_for(Side hero) const {
    return only_hero.value_or(hero) == hero && !proof().wins(position.side == hero);
  }
  [[nodiscard]] bool is_open() const {
    return is_open_for(Side::kBlack) || is_open_for(Side::kWhite);
  }
  void learn(Proof more) {
    proof_bits |= more.bits();
    for (const Side hero : {Side::kBlack, Side::kWhite}) {
      if (!is_open_for(hero)) answered[static_cast<int>(hero)] = true;
    }
  }
};

// Shows progress and saves the work, from whichever thread comes by.
class Reporter {
 public:
  Reporter(std::span<const Task> tasks, KnownProofs& books, const Control& control)
      : tasks_(tasks), books_(books), control_(control), open_at_first_(open()) {
    control_.report(phrase("proving"), 0, open_at_first_);
  }

  void check_in(std::uint64_t nodes) {
    if (clock_.seconds() < next_report_.load(std::memory_order_relaxed)) return;
    const std::unique_lock lock(reporting_, std::try_to_lock);
    if (!lock) return;
    next_report_ = clock_.seconds() + 0.2;
    // Until one is done, nothing can be said of the time that is left.
    const double done = open_at_first_ - open();
    control_.report(phrase("proving: {nodes} nodes", fmt::group_digits(nodes)), done,
                    done > 0 ? open_at_first_ : 0);
    books_.save_now_and_then();
  }

 private:
  [[nodiscard]] double open() const {
    return static_cast<double>(std::ranges::count_if(tasks_, &Task::is_open));
  }

  std::span<const Task> tasks_;
  KnownProofs& books_;
  const Control& control_;
  double open_at_first_;
  Stopwatch clock_;
  std::mutex reporting_;
  std::atomic<double> next_report_ = 0;
};

}  // namespace

class Solver::State {
 public:
  State(const Tablebase& tablebase, SolverOptions chosen)
      : tables(tablebase),
        options(std::move(chosen)),
        books(tables.rules(), options.save_file, options.read_only, options.check_saved),
        proofs_(options.hash_bytes - guess_bytes()),
        guesses_(guess_bytes()),
        pool_(tables) {}

  [[nodiscard]] PositionKey key(const Position& position) const {
    return proof_key(tables.rules(), position, options.use_symmetry);
  }

  [[nodiscard]] Proof known(const Position& position) const {
    if (const std::optional<Value> value = tables.value(position)) return Proof::of(*value);
    return proofs_.find(key(position)) | books.find(position);
  }

  void keep(const Position& position, Proof proof) {
    if (position.phase == Phase::kPlace && proof != Proof()) books.add({key(position), proof, 1});
  }

  // All the moves of `position`, ranked by a short search.
  std::vector<Variation> guess(const Position& position, const Limits& limits,
                               const Control& control) {
    const Game game(tables.rules(), position);
    AnalysisRequest request{.limits = what_is_left(limits),
                            .lines = kAllMoves,
                            .control = control.part(1),
                            .network = options.network.get()};
    request.limits.depth = std::clamp(position.placements_left() - 10, 1, 8);
    const Analysis analysis =
        search_alphabeta(game, game.legal_moves(), request, guesses_, nullptr);
    nodes += analysis.nodes;
    return analysis.lines;
  }

  void run(std::span<Task> tasks, const Limits& limits, const Control& control) {
    for (Task& task : tasks) {
      task.learn(known(task.position));
      if (task.position.phase == Phase::kSlide && task.is_open())
        task.learn(Proof::of(tables.required_value(task.position)));
    }
    if (std::ranges::none_of(tasks, &Task::is_open)) return;
    // With no value map, a long proof reads all over the tables.
    if (!options.plain && tables.value_map() == nullptr && !limits.seconds && !limits.nodes &&
        !control.deadline && tasks.front().position.placements_left() >= kNotableEmpty) {
      tables.prefer_huge_pages();
    }

    SearchBudget budget(what_is_left(limits), control);
    budget.spend(0);
    const auto busy = control.threads > 1 ? std::make_unique<BusySet>() : nullptr;
    Reporter reporter(tasks, books, control);
    const SharedProof shared{tables,
                             network_for(tables.rules(), options.network.get()),
                             Book::lender(tables.rules()),
                             proofs_,
                             guesses_,
                             options.use_symmetry,
                             budget,
                             busy.get(),
                             [&](ProofEntry entry) { books.add(entry); },
                             [&] { reporter.check_in(nodes + budget.nodes()); },
                             &pool_,
                             [&](const Position& position) { return books.find(position); }};
    std::atomic<std::size_t> next = 0;
    run_search_workers(options.plain ? 1 : control.threads, budget, [&] {
      with_best_isa([&](auto isa) {
        for (std::size_t i = next++; i < tasks.size(); i = next++)
          work_on<isa.value>(tasks[i], shared);
        for (Task& task : tasks) work_on<isa.value>(task, shared);
      });
    });
    nodes += budget.nodes();
  }

  const Tablebase& tables;
  SolverOptions options;
  KnownProofs books;
  std::uint64_t nodes = 0;
  std::uint64_t nodes_at_restart = 0;
  Stopwatch clock;

 private:
  [[nodiscard]] std::size_t guess_bytes() const {
    return std::min(options.hash_bytes / 8, std::size_t{64} << 20);
  }

  [[nodiscard]] Limits what_is_left(Limits limits) const {
    if (limits.seconds) *limits.seconds -= clock.seconds();
    if (limits.nodes) *limits.nodes -= std::min(*limits.nodes, nodes - nodes_at_restart);
    return limits;
  }

  template <Isa isa>
  void work_on(Task& task, const SharedProof& common) {
    if (!task.is_open() || common.budget.finished()) return;
    SharedProof shared = common;
    const Position& position = task.position;
    task.learn(proofs_.find(key(position)));
    // Draws are rare, so asking first about the likely winner usually settles it in one search.
    if (task.is_open_for(Side::kBlack) && task.is_open_for(Side::kWhite)) {
      std::call_once(task.guessed, [&] {
        task.mover_is_ahead =
            std::make_unique<ProofSearch<isa>>(shared, position.side)->mover_is_ahead(position);
      });
    }
    const Side first = task.mover_is_ahead ? position.side : other(position.side);
    for (const Side hero : {first, other(first)}) {
      if (!task.is_open_for(hero)) continue;
      shared.answered = &task.answered[static_cast<int>(hero)];
      const std::optional<bool> wins =
          options.plain
              ? PlainProof(tables, shared.network, hero, shared.budget, options.hash_bytes)
                    .hero_wins(position)
              : std::make_unique<ProofSearch<isa>>(shared, hero)->hero_wins(position);
      if (wins) task.learn(Proof::answer(position.side == hero, *wins));
    }
  }

  ProofTable proofs_;
  TranspositionTable guesses_;
  WideSearchPool pool_;
};

std::filesystem::path saved_proofs_path(const Tablebase& tables) {
  return table_folder(tables.root(), tables.rules()) /
         fmt::format("proofs-{:06x}.book", tables.rules().signature());
}

bool can_save_proofs(const Tablebase& tables) {
  return access(saved_proofs_path(tables).parent_path().c_str(), W_OK) == 0;
}

int most_sliding_stones(const Position& position) {
  return std::min(count(position.own | position.enemy) + position.placements_left(), kLargestLayer);
}

Solver::Solver(const Tablebase& tables, SolverOptions options)
    : state_(std::make_unique<State>(tables, std::move(options))) {}

Solver::~Solver() = default;

void Solver::trust(const Book& book) { state_->books.trust(book); }

std::optional<bool> Solver::wins(const Position& position, Side hero, const Limits& limits,
                                 const Control& control) {
  Task task{position, hero};
  state_->run({&task, 1}, limits, control);
  return task.proof().wins(position.side == hero);
}

std::optional<Value> Solver::value(const Position& position, const Limits& limits,
                                   const Control& control) {
  check_around(position);
  Task task{position};
  state_->run({&task, 1}, limits, control);
  return task.proof().value();
}

std::vector<std::optional<Value>> Solver::values(std::span<const Position> positions,
                                                 const Limits& limits, const Control& control) {
  std::vector<Task> tasks(positions.size());
  for (std::size_t i = 0; i < tasks.size(); ++i) tasks[i].position = positions[i];
  state_->run(tasks, limits, control);
  std::vector<std::optional<Value>> values(tasks.size());
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    values[i] = tasks[i].proof().value();
    state_->keep(positions[i], tasks[i].proof());
  }
  return values;
}

std::optional<Move> Solver::best_move(const Position& position, Value value, const Limits& limits,
                                      const Control& control) {
  const Rules& rules = state_->tables.rules();
  const std::vector<Variation> ranking = state_->guess(position, limits, control);
  if (value == Value::kLoss) return ranking.front().move();
  // To keep a win the mover must still win; to keep a draw the other side still must not.
  const bool wanted = value == Value::kWin;
  const Side hero = wanted ? position.side : other(position.side);
  for (const bool may_search : {false, true}) {
    for (const Variation& line : ranking) {
      const Position next = play(rules, position, line.move());
      const std::optional<bool> won =
          may_search ? wins(next, hero, limits, control) : known(next).wins(next.side == hero);
      if (won == wanted) return line.move();
      if (may_search && !won) return std::nullopt;
    }
  }
  state_->books.fail(phrase("no move keeps the position's value, so a proof or a table is wrong"));
}

Proof Solver::known(const Position& position) const { return state_->known(position); }

std::uint64_t Solver::nodes() const { return state_->nodes; }

void Solver::restart_clock() {
  state_->clock = Stopwatch();
  state_->nodes_at_restart = state_->nodes;
}

void Solver::check_around(const Position& position) const { state_->books.check_around(position); }

void Solver::keep(const Position& position) { state_->keep(position, known(position)); }

Book Solver::notable_proofs() const { return state_->books.saved_and_added(); }

void Solver::save() { state_->books.save(); }

}  // namespace kiansom::xingshen

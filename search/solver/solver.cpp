#include "search/solver/solver.h"

#include <fmt/format.h>

#include "engine/common/file.h"
#include "search/solver/proof_search.h"
#include "search/xingshen/alphabeta.h"

namespace kiansom::xingshen {
namespace {

Book read_saved_proofs(const Rules& rules, const std::filesystem::path& path) {
  try {
    return std::filesystem::exists(path) ? Book::read(rules, path) : Book(rules);
  } catch (const TableError& error) {
    throw TableError(fmt::format("{}; it holds only saved work, and may be deleted", error.what()));
  }
}

}  // namespace

struct Solver::State {
  State(const Tablebase& tablebase, SolverOptions chosen)
      : tables(tablebase),
        options(std::move(chosen)),
        proofs(options.hash_bytes - guess_bytes()),
        guesses(guess_bytes()) {}

  [[nodiscard]] std::size_t guess_bytes() const {
    return std::min(options.hash_bytes / 8, std::size_t{64} << 20);
  }

  [[nodiscard]] PositionKey key(const Position& position) const {
    return proof_key(tables.rules(), position, options.use_symmetry);
  }

  [[nodiscard]] Limits what_is_left(Limits limits) const {
    if (limits.seconds) *limits.seconds -= clock.seconds();
    if (limits.nodes) *limits.nodes -= std::min(*limits.nodes, nodes - nodes_at_restart);
    return limits;
  }

  // The best `lines` moves of `position` by a short search.
  std::vector<Variation> guess(const Position& position, int lines, const Limits& limits,
                               const Control& control) {
    const Game game(tables.rules(), position);
    AnalysisRequest request{.limits = what_is_left(limits),
                            .lines = lines,
                            .control = {.stop = control.stop},
                            .network = options.network.get()};
    request.limits.depth = std::clamp(position.placements_left() - 8, 1, lines == 1 ? 14 : 8);
    const Analysis analysis = search_alphabeta(game, game.legal_moves(), request, guesses, nullptr);
    nodes += analysis.nodes;
    return analysis.lines;
  }

  const Tablebase& tables;
  SolverOptions options;
  ProofTable proofs;
  TranspositionTable guesses;
  std::uint64_t nodes = 0;
  std::uint64_t nodes_at_restart = 0;
  Stopwatch clock;

  std::mutex notable_mutex;
  std::vector<ProofEntry> notable;
  std::size_t notable_saved = 0;
  Stopwatch since_save;
};

std::filesystem::path saved_proofs_path(const Tablebase& tables) {
  return table_folder(tables.root(), tables.rules()) /
         fmt::format("proofs-{:06x}.book", tables.rules().signature());
}

Solver::Solver(const Tablebase& tables, SolverOptions options)
    : state_(std::make_unique<State>(tables, std::move(options))) {
  const std::optional<std::filesystem::path>& file = state_->options.save_file;
  if (!file) return;
  const Book saved = read_saved_proofs(tables.rules(), *file);
  trust(saved);
  state_->notable = saved.entries();
  state_->notable_saved = state_->notable.size();
}

Solver::~Solver() = default;

void Solver::trust(const Book& book) {
  for (const ProofEntry entry : book.entries()) state_->proofs.store(entry);
}

std::optional<bool> Solver::wins(const Position& position, Side hero, const Limits& limits,
                                 const Control& control) {
  constexpr double kSecondsBetweenSaves = 120;
  State& state = *state_;
  if (const std::optional<bool> answer = known(position).wins(position.side == hero)) return answer;

  // A long proof reads all over the tables.
  if (position.placements_left() >= kNotableEmpty && !limits.seconds && !limits.nodes)
    state.tables.prefer_huge_pages();

  SearchBudget budget(state.what_is_left(limits), control);
  const auto busy = control.threads > 1 ? std::make_unique<BusySet>() : nullptr;
  std::mutex reporting;
  double next_report = 0;
  SharedProof shared{
      state.tables,
      network_for(state.tables.rules(), state.options.network.get()),
      Book::lender(state.tables.rules()),
      state.proofs,
      state.guesses,
      state.options.use_symmetry,
      budget,
      busy.get(),
      [&](ProofEntry entry) {
        if (!state.options.save_file) return;
        const std::scoped_lock lock(state.notable_mutex);
        state.notable.push_back(entry);
      },
      [&] {
        const std::unique_lock lock(reporting, std::try_to_lock);
        if (!lock || budget.seconds() < next_report) return;
        next_report = budget.seconds() + 0.1;
        control.report({.task = fmt::format("proving: {} nodes",
                                            fmt::group_digits(state.nodes + budget.nodes()))});
        if (state.since_save.seconds() >= kSecondsBetweenSaves) save();
      }};

  std::optional<bool> answer;
  std::once_flag first_answer;
  run_search_workers(control.threads, budget, [&] {
    const std::optional<bool> found = with_best_isa([&](auto isa) {
      return std::make_unique<ProofSearch<isa.value>>(shared, hero)->hero_wins(position);
    });
    if (found) std::call_once(first_answer, [&] { answer = found; });
    budget.finish();
  });
  state.nodes += budget.nodes();
  // The search does not store the last few plies.
  if (answer)
    state.proofs.store({state.key(position), Proof::answer(position.side == hero, *answer), 1});
  return answer;
}

std::optional<Value> Solver::value(const Position& position, const Limits& limits,
                                   const Control& control) {
  if (const std::optional<Value> value = known(position).value()) return value;
  if (position.phase == Phase::kSlide) return state_->tables.required_value(position);
  // Draws are rare, so asking first about the likely winner usually settles it in one search.
  const bool mover_first = state_->guess(position, 1, limits, control).front().score > 0;
  for (const bool about_mover : {mover_first, !mover_first}) {
    const std::optional<bool> won =
        wins(position, about_mover ? position.side : other(position.side), limits, control);
    if (!won) return std::nullopt;
    if (*won) return about_mover ? Value::kWin : Value::kLoss;
  }
  return Value::kDraw;
}

std::optional<Move> Solver::best_move(const Position& position, Value value, const Limits& limits,
                                      const Control& control) {
  const Rules& rules = state_->tables.rules();
  const std::vector<Variation> ranking = state_->guess(position, kAllMoves, limits, control);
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
  throw TableError("no move keeps the position's value, so a saved proof or a table is wrong");
}

Proof Solver::known(const Position& position) const {
  if (const std::optional<Value> value = state_->tables.value(position)) return Proof::of(*value);
  return state_->proofs.find(state_->key(position));
}

std::uint64_t Solver::nodes() const { return state_->nodes; }

void Solver::restart_clock() {
  state_->clock = Stopwatch();
  state_->nodes_at_restart = state_->nodes;
}

void Solver::keep(const Position& position) {
  if (!state_->options.save_file) return;
  const std::scoped_lock lock(state_->notable_mutex);
  state_->notable.emplace_back(state_->key(position), known(position), 1);
}

Book Solver::notable_proofs() const {
  const std::scoped_lock lock(state_->notable_mutex);
  return Book(state_->tables.rules(), state_->notable);
}

void Solver::save() {
  State& state = *state_;
  state.since_save = Stopwatch();
  {
    const std::scoped_lock lock(state.notable_mutex);
    if (std::exchange(state.notable_saved, state.notable.size()) == state.notable.size()) return;
  }
  // Another process may have saved proofs meanwhile.
  const std::filesystem::path& path = *state.options.save_file;
  std::vector<ProofEntry> entries = read_saved_proofs(state.tables.rules(), path).entries();
  const Book ours = notable_proofs();
  entries.insert(entries.end(), ours.entries().begin(), ours.entries().end());
  write_file(path, Book(state.tables.rules(), std::move(entries)).file_bytes(false));
}

}  // namespace kiansom::xingshen

// Times the proof of every move of a file of positions, and checks each value.
//
//   solver_cases warm CASES TABLES THREADS [STEP]   every STEPth case, once to warm up and once
//   timed solver_cases once CASES TABLES THREADS [STEP]   without the warm-up solver_cases cold
//   CASES TABLES THREADS [STEP]   one move after each case of ply 9, in a new
//                                                   process: the first proof, and the same again
//
// CASES has a JSON object a line, with `position`, `ply` and `values`. This file needs only what
// every release has, so that it also builds against an earlier one, as the baseline.
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/proof/solver.h"

namespace kiansom::xingshen {
namespace {

using Case = nlohmann::json;

template <typename AnySolver>
std::vector<std::optional<Value>> values_of(AnySolver& solver,
                                            const std::vector<Position>& positions,
                                            const Control& control) {
  if constexpr (requires { solver.values(positions, Limits(), control); }) {
    return solver.values(positions, {}, control);
  } else {
    std::vector<std::optional<Value>> values;
    values.reserve(positions.size());
    for (const Position& it : positions) values.push_back(solver.value(it, {}, control));
    return values;
  }
}

struct Effort {
  int cases = 0;
  std::uint64_t nodes = 0;
  double seconds = 0;
  double slowest = 0;

  void add(const Effort& more) {
    *this = {cases + more.cases, nodes + more.nodes, seconds + more.seconds,
             std::max(slowest, more.slowest)};
  }
};

// With a new solver and no book, so that nothing is known but the tables.
Effort prove_every_move(const Tablebase& tables, const Position& position, const Case& expected,
                        const Control& control) {
  const std::vector<Move> moves = legal_moves(tables.rules(), position);
  std::vector<Position> children;
  children.reserve(moves.size());
  for (const Move move : moves) children.push_back(play(tables.rules(), position, move));
  const Stopwatch clock;
  Solver solver(tables, {});
  const std::vector<std::optional<Value>> values = values_of(solver, children, control);
  const double seconds = clock.seconds();
  for (std::size_t i = 0; i < moves.size() && !expected.is_null(); ++i) {
    if (expected.at(move_text(moves[i])) != value_name(-values[i].value()))
      throw std::runtime_error(position_text(position) + ": wrong for " + move_text(moves[i]));
  }
  return {1, solver.nodes(), seconds, seconds};
}

void time_warm(const std::vector<Case>& cases, const Tablebase& tables, const Control& control,
               bool warm_up) {
  std::map<std::string, Effort> efforts;
  for (const Case& it : cases) {
    const Position position = parse_position(tables.rules(), it.at("position").get<std::string>());
    if (warm_up) prove_every_move(tables, position, it.at("values"), control);
    const Effort effort = prove_every_move(tables, position, it.at("values"), control);
    efforts["ply " + it.at("ply").dump()].add(effort);
    efforts["total"].add(effort);
  }
  for (const auto& [name, effort] : efforts) {
    fmt::print("{}: {:3} cases, {:8.1f} M nodes, {:7.2f} s; the slowest {:.2f} s\n", name,
               effort.cases, static_cast<double>(effort.nodes) / 1e6, effort.seconds,
               effort.slowest);
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("Every value agrees. Peak memory: {} MB.\n", usage.ru_maxrss / 1024);
}

void time_cold(const std::vector<Case>& cases, const std::string& root, const Control& control) {
  for (const Case& it : cases) {
    if (it.at("ply") != 9) continue;
    if (fork() != 0) {
      wait(nullptr);
      continue;
    }
    const Stopwatch clock;
    const Tablebase tables(Rules(), root);
    const Position before = parse_position(tables.rules(), it.at("position").get<std::string>());
    const Position position = play(tables.rules(), before, legal_moves(tables.rules(), before)[0]);
    prove_every_move(tables, position, {}, control);
    const double cold = clock.seconds();
    const double warm = prove_every_move(tables, position, {}, control).seconds;
    fmt::print("{}: cold {:.3f} s, warm {:.3f} s\n", position_text(position), cold, warm);
    return;
  }
}

}  // namespace
}  // namespace kiansom::xingshen

int main(int count, char** arguments) try {
  using namespace kiansom::xingshen;
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() < 4)
    throw std::invalid_argument("usage: solver_cases MODE CASES TABLES THREADS [STEP]");
  const kiansom::Control control{.threads = std::stoi(words[3])};
  const int step = words.size() > 4 ? std::max(1, std::stoi(words[4])) : 1;
  std::vector<Case> cases;
  std::map<int, int> seen;  // by ply, so that a sample has every ply in its share
  std::ifstream file(words[1]);
  for (std::string line; std::getline(file, line);) {
    const Case it = Case::parse(line);
    if (seen[it.at("ply").get<int>()]++ % step == 0) cases.push_back(it);
  }
  if (cases.empty()) throw std::invalid_argument("no cases in " + words[1]);
  if (words[0] == "cold") {
    time_cold(cases, words[2], control);
  } else {
    time_warm(cases, Tablebase(Rules(), words[2]), control, words[0] == "warm");
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}

#include "search/xingshen/match/uci_player.h"

#include <algorithm>
#include <cmath>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/record.h"
#include "search/common/child_process.h"

namespace kiansom::xingshen {
namespace {

class UciPlayer final : public Player {
 public:
  explicit UciPlayer(const PlayerSpec& spec) : spec_(spec), process_(spec.command) {}
  ~UciPlayer() override { process_.write_line("quit"); }

  Move choose(const Game& game, const std::atomic<bool>* stop) override {
    control_.stop = stop;
    if (!std::exchange(greeted_, true)) greet(game.rules());
    const std::string position = game.start() == Position{}
                                     ? "position startpos"
                                     : "position fen " + position_text(game.start());
    std::string moves;
    for (const Move move : game.moves()) moves += " " + words_for(move);
    std::string turn;
    do {
      process_.write_line(position + (moves.empty() ? "" : " moves" + moves));
      process_.write_line(go_command());
      const std::string word = word_after("bestmove");
      turn += word;
      moves += " " + word;
      if (word.empty() || (word != turn && !word.starts_with('x'))) break;
    } while (spec_.split_removals && lacks_a_victim(game, turn));
    try {
      return game.parse_move(turn);
    } catch (const InputError& error) {
      throw PlayerFault(FaultKind::kIllegalMove, error.message());
    }
  }

 private:
  void greet(const Rules& rules) {
    process_.write_line("uci");
    word_after("uciok");
    const auto offers = [&](const std::string& name) {
      return std::ranges::find(offered_, folded_text(name), folded_text) != offered_.end();
    };
    const auto set = [&](const std::string& name, const std::string& value) {
      process_.write_line(fmt::format("setoption name {} value {}", name, value));
    };
    if (offers("Rules") && is_builtin(rules)) set("Rules", rules.name());
    if (offers("Threads")) set("Threads", std::to_string(spec_.threads));
    for (const auto& [name, value] : spec_.options) {
      if (!offers(name)) {
        throw InputError(with_suggestion(
            phrase("{player} has no option {name}", spec_.name, excerpt(name)), name, offered_));
      }
      set(name, value);
    }
    process_.write_line("ucinewgame");
    process_.write_line("isready");
    word_after("readyok");
  }

  [[nodiscard]] std::string words_for(Move move) const {
    std::string words;
    for (const char letter : move_text(move)) {
      if (spec_.split_removals && letter == 'x' && !words.empty()) words += ' ';
      words += letter;
    }
    return words;
  }

  static bool lacks_a_victim(const Game& game, const std::string& turn) {
    const std::string step = turn.substr(0, turn.find('x'));
    return std::ranges::any_of(game.legal_moves(), [&](Move move) {
      return move_text(move).starts_with(step + "x") &&
             count(move.victims()) > std::ranges::count(turn, 'x');
    });
  }

  [[nodiscard]] std::string go_command() const {
    const auto& [seconds, depth, nodes] = spec_.limits;
    std::string go = "go";
    if (seconds) go += fmt::format(" movetime {}", std::llround(*seconds * 1000));
    if (depth) go += fmt::format(" depth {}", *depth);
    if (nodes) go += fmt::format(" nodes {}", *nodes);
    return go;
  }

  // Reads until a line holds `keyword`, anywhere: some programs put it after their info.
  std::string word_after(std::string_view keyword) {
    const double timeout =
        spec_.timeout.value_or(spec_.limits.seconds ? 10 + 2 * *spec_.limits.seconds : 60);
    const Stopwatch clock;
    std::string line;
    while (clock.seconds() < timeout && !control_.stopped()) {
      const ChildProcess::Reading reading = process_.read_line(line);
      if (reading == ChildProcess::Reading::kClosed) {
        throw PlayerFault(FaultKind::kCrash, phrase("it ended before its {keyword}", keyword));
      }
      if (reading != ChildProcess::Reading::kLine || line.starts_with("info string")) continue;
      if (keyword == "uciok") note_option(line);
      const std::vector<std::string> words = split(line);
      const auto found = std::ranges::find(words, keyword);
      if (found != words.end()) return found + 1 == words.end() ? "" : found[1];
    }
    throw PlayerFault(FaultKind::kSilence,
                      phrase("no {keyword} within {seconds} s", keyword, timeout));
  }

  void note_option(const std::string& line) {
    constexpr std::string_view kLead = "option name ";
    constexpr std::size_t kMostOptions = 1000;
    if (!line.starts_with(kLead) || offered_.size() == kMostOptions) return;
    offered_.push_back(line.substr(kLead.size(), line.find(" type ") - kLead.size()));
  }

  PlayerSpec spec_;
  ChildProcess process_;
  Control control_;
  std::vector<std::string> offered_;
  bool greeted_ = false;
};

}  // namespace

std::unique_ptr<Player> make_uci_player(const PlayerSpec& spec) {
  return std::make_unique<UciPlayer>(spec);
}

}  // namespace kiansom::xingshen

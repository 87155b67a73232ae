#include "search/xingshen/match/uci_player.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/printable.h"
#include "engine/common/text.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/record.h"
#include "engine/xingshen/rule_file.h"
#include "search/common/child_process.h"

namespace kiansom::xingshen {
namespace {

// House rules, where another program can read them for as long as this lasts.
class TemporaryRuleFile {
 public:
  explicit TemporaryRuleFile(const Rules& rules)
      : path_(std::filesystem::temp_directory_path() / "kiansom-rules-XXXXXX.toml") {
    constexpr int kExtensionBytes = 5;
    const int file = mkstemps(path_.data(), kExtensionBytes);
    if (file < 0) {
      const std::error_code error = last_system_error();
      throw SystemFailure(error, phrase("cannot write {path}", path_));
    }
    close(file);
    write_file(path_, rules_toml(rules));
  }
  TemporaryRuleFile(const TemporaryRuleFile&) = delete;
  TemporaryRuleFile& operator=(const TemporaryRuleFile&) = delete;
  ~TemporaryRuleFile() { unlink(path_.c_str()); }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

struct OfferedOption {
  std::string name;
  std::string type;
  std::vector<std::string> rest;  // its default and choices, in lower case
};

// From the words of "option name Clear Hash type button".
OfferedOption offered_option(const std::vector<std::string>& words) {
  const auto after = [&](auto keyword) { return keyword == words.end() ? keyword : keyword + 1; };
  const auto name = after(std::ranges::find(words, "name", folded_text));
  const auto type = std::ranges::find(name, words.end(), "type", folded_text);
  OfferedOption option{.name = fmt::format("{}", fmt::join(name, type, " "))};
  if (after(type) == words.end()) return option;
  option.type = folded_text(*after(type));
  std::transform(after(after(type)), words.end(), std::back_inserter(option.rest), folded_text);
  return option;
}

class UciPlayer final : public Player {
 public:
  explicit UciPlayer(const PlayerSpec& spec) : spec_(spec), process_(spec.command) {}
  ~UciPlayer() override { ask_to_quit(); }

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
    } while (spec_.split_removals && game.awaits_victim(turn));
    try {
      return game.parse_move(turn == "0000" ? "pass" : turn);
    } catch (const InputError& error) {
      throw PlayerFault(FaultKind::kIllegalMove, error.message());
    }
  }

  // A program may have something to save.
  void leave(const Control& control) override {
    constexpr double kSecondsToLeave = 5;
    ask_to_quit();
    process_.await_exit(control.for_at_most(is_silent_ ? 0 : kSecondsToLeave));
  }

 private:
  void ask_to_quit() {
    if (std::exchange(has_quit_, true)) return;
    process_.write_line("stop");
    process_.write_line("quit");
  }

  void warn(const Message& warning) const {
    if (spec_.on_warning) spec_.on_warning(warning);
  }

  [[nodiscard]] const OfferedOption* offered(std::string_view name) const {
    const auto key_of = [](const OfferedOption& option) { return folded_text(option.name); };
    const auto found = std::ranges::find(offered_, folded_text(name), key_of);
    return found == offered_.end() ? nullptr : &*found;
  }

  void set(const OfferedOption& option, const std::string& value) {
    process_.write_line("setoption name " + option.name +
                        (option.type == "button" ? "" : " value " + printable(value)));
  }

  void greet(const Rules& rules) {
    process_.write_line("uci");
    word_after("uciok");
    const auto sets_rules = [](const auto& option) { return folded_text(option.first) == "rules"; };
    if (std::ranges::none_of(spec_.options, sets_rules)) pass_on(rules);
    if (const OfferedOption* threads = offered("Threads"))
      set(*threads, std::to_string(spec_.threads));
    for (const auto& [name, value] : spec_.options) {
      const OfferedOption* option = offered(name);
      if (option == nullptr) throw no_such_option(name);
      set(*option, value);
    }
    process_.write_line("ucinewgame");
    process_.write_line("isready");
    word_after("readyok");
  }

  [[nodiscard]] InputError no_such_option(const std::string& name) const {
    std::vector<std::string> names(offered_.size());
    std::ranges::transform(offered_, names.begin(), &OfferedOption::name);
    return InputError(with_suggestion(
        phrase("{player} has no option {name}", spec_.name, excerpt(name)), name, names));
  }

  void pass_on(const Rules& rules) {
    const OfferedOption* option = offered("Rules");
    const bool is_taken =
        option != nullptr &&
        (option->type != "combo" ||
         (is_builtin(rules) && std::ranges::count(option->rest, rules.name()) > 0));
    if (is_taken) {
      set(*option, is_builtin(rules) ? rules.name() : rule_file_.emplace(rules).path());
    } else if (rules.choices() != RuleChoices{}) {
      warn(phrase(
          "{player} has no Rules option that takes the {rules} rules, so it is not told them",
          spec_.name, rules_words(rules)));
    }
  }

  [[nodiscard]] std::string words_for(Move move) const {
    std::string words;
    for (const char letter : move_text(move)) {
      if (spec_.split_removals && letter == 'x' && !words.empty()) words += ' ';
      words += letter;
    }
    return words;
  }

  // To many programs "movetime 0" means no limit.
  [[nodiscard]] std::string go_command() const {
    const auto& [seconds, depth, nodes] = spec_.limits;
    std::string go = "go";
    if (seconds) go += fmt::format(" movetime {}", std::max(1LL, std::llround(*seconds * 1000)));
    if (depth) go += fmt::format(" depth {}", *depth);
    if (nodes) go += fmt::format(" nodes {}", *nodes);
    return go;
  }

  // Reads until a line holds `keyword`.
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
      if (reading != ChildProcess::Reading::kLine) continue;
      if (std::optional<std::string> word = hear(line, keyword)) return *std::move(word);
    }
    is_silent_ = true;
    throw PlayerFault(FaultKind::kSilence,
                      phrase("no {keyword} within {seconds} s", keyword, timeout));
  }

  // The move after `keyword`, or else the next word. Unknown words may stand on either side of
  // `keyword`, and info before it, as in Sanmill.
  std::optional<std::string> hear(const std::string& line, std::string_view keyword) {
    constexpr std::size_t kMostOptions = 1000;
    const std::vector<std::string> words = split(folded_text(line));
    for (auto word = words.begin(); word != words.end(); ++word) {
      const std::string next = word + 1 == words.end() ? "" : word[1];
      const bool is_chatter =
          word != words.begin() && words[0] != "info" && !next.empty() && !looks_like_move(next);
      if (*word == keyword && !is_chatter) {
        const auto ponder = std::find(word, words.end(), "ponder");
        const auto move = std::find_if(word, ponder, looks_like_move);
        return move != ponder ? *move : next;
      }
      if (*word == "option" && keyword == "uciok" && offered_.size() < kMostOptions)
        offered_.push_back(offered_option(split(line)));
      if (*word == "string" && keyword == "readyok" && next.starts_with("error"))
        warn(phrase("{player} answers its options with: {text}", spec_.name, trim(line)));
      // What follows these is free text.
      if (*word == "option" || *word == "id" || *word == "string") break;
    }
    return std::nullopt;
  }

  PlayerSpec spec_;
  std::optional<TemporaryRuleFile> rule_file_;
  ChildProcess process_;
  Control control_;
  std::vector<OfferedOption> offered_;
  bool greeted_ = false;
  bool is_silent_ = false;
  bool has_quit_ = false;
};

}  // namespace

std::unique_ptr<Player> make_uci_player(const PlayerSpec& spec) {
  return std::make_unique<UciPlayer>(spec);
}

}  // namespace kiansom::xingshen

#include "cli/terminal/shuanglu/play.h"

#include <algorithm>
#include <filesystem>

#include "cli/terminal/common/line_editor.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/shuanglu/board.h"
#include "cli/terminal/shuanglu/report_text.h"
#include "cli/terminal/shuanglu/reports.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/plays.h"
#include "engine/shuanglu/record.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr std::size_t kHintLines = 5;
constexpr std::string_view kPlayHelp =
    "Type a play such as 13/8 24/23, bar/22 or 6/off, or one of these:\n"
    "  moves      list the legal plays; then a number makes one\n"
    "  hint       rank the best plays\n"
    "  undo       go back to your last choice\n"
    "  board      show the board and its position text\n"
    "  save FILE  keep the record there from now on\n"
    "  quit\n";

class Sitting {
 public:
  explicit Sitting(const PlayRequest& request)
      : request_(request), setting_(request.game), generator_(setting_.rules) {
    const std::string opponent = request.opponent.value_or(default_strategy(setting_.judge));
    if (name_key(opponent) != "human") {
      strategy_ = make_strategy(setting_.judge, opponent);
      program_ = strategy_.make_player();
    }
    if (request.resume) {
      match_ = parse_record(setting_.rules, read_text_file(*request.record), *request.record);
      record_path_ = request.record;
    } else {
      match_ = {.target = request.match ? setting_.rules.match_to : 0, .seed = request.seed};
      if (request.record) start_saving(*request.record);
    }
  }

  void run() {
    print_line("{}: {} has O, {} has X. Type help for the commands.",
               game_title(setting_.heading()), label(kWhite), label(kBlack));
    while (!quit_ && !match_.finished()) {
      if (match_.games.empty() || game().outcome()) {
        begin_game();
      } else if (thrown_) {
        play_throw();
      } else {
        throw_dice();
      }
    }
    if (match_.finished() && match_.target > 0) announce_match();
    if (record_path_) print_line("The record is in {}.", *record_path_);
  }

 private:
  GameRecord& game() { return match_.games.back(); }
  [[nodiscard]] bool is_person(int colour) const { return colour == kWhite || !program_; }

  [[nodiscard]] std::string label(int colour) const {
    if (!program_) return std::string(kColourNames[colour]);
    return colour == kWhite ? "white (you)" : "black (" + strategy_.name + ")";
  }

  // A throw's own random numbers, so that undoing and resuming do not change the dice.
  Random random_for_throw() {
    return Random(Random(match_.seed, match_.games.size())(), game().entries().size());
  }

  void begin_game() {
    const bool first_game = match_.games.empty();
    std::optional<Position> start;
    if (first_game && request_.game.position) start = setting_.start.position;
    const int by_lot = start ? kWhite : Random(~match_.seed, match_.games.size()).below(2);
    match_.games.emplace_back(setting_.rules,
                              first_game ? request_.first_colour.value_or(by_lot) : by_lot, start);
    print_line("\nGame {}: {} starts.", match_.games.size(), label(game().first_colour()));
    after_change();
  }

  void throw_dice() {
    if (!request_.real_dice) {
      Random random = random_for_throw();
      thrown_ = draw(game().next_dice(), random);
      return;
    }
    ask(fmt::format("Dice for {}", label(game().colour_on_roll())),
        [&](const std::string& line) { thrown_ = parse_throw(game().next_dice(), line); });
  }

  void play_throw() {
    const int colour = game().colour_on_roll();
    const Position position = game().position();
    if (!is_person(colour)) {
      Random random(random_for_throw()());
      const Play chosen = program_->choose(position, *thrown_, random);
      // The record holds the generator's own spelling of each play, which reads back exactly.
      return make(*std::ranges::find(legal_plays(), chosen.after, &Play::after));
    }
    if (legal_plays().size() == 1) return make(legal_plays().front());
    if (!std::exchange(board_shown_, true)) show_board();
    ask(fmt::format("{} to play {}", label(colour), throw_text(*thrown_)),
        [&](const std::string& line) {
          const std::span<const Play> legal = legal_plays();
          const bool is_number = plain_text(line).find_first_not_of("0123456789") == line.npos;
          make(is_number ? legal[parse_integer(line, "a play's number", 1, std::ssize(legal)) - 1]
                         : parse_play(position, legal, line));
        });
  }

  std::span<const Play> legal_plays() { return generator_.generate(game().position(), *thrown_); }

  void make(const Play& play) {
    print_line("{} {}: {}", label(game().colour_on_roll()), throw_text(*thrown_), play_text(play));
    game().add(*thrown_, play);
    thrown_.reset();
    after_change();
  }

  void after_change() {
    board_shown_ = false;
    save();
    const std::optional<Outcome> outcome = game().outcome();
    if (!outcome) return;
    show_board();
    if (outcome->sign == 0) {
      print_line("The game cannot be finished, and is void.");
    } else {
      print_line("{} wins the game. Stakes: white {}, black {}.",
                 label(outcome->sign > 0 ? kWhite : kBlack), outcome->stakes_won,
                 outcome->stakes_lost);
    }
    if (match_.target > 0) {
      print_line("Match to {}: white {}, black {}.", match_.target, match_.score()[kWhite],
                 match_.score()[kBlack]);
    }
  }

  void announce_match() const {
    const auto [white, black] = match_.score();
    const int result = match_result(match_.target, white, black);
    if (result == 0) return print_line("The match cannot be finished, and is void.");
    print_line("{} wins the match.", label(result > 0 ? kWhite : kBlack));
  }

  void show_board() {
    const int viewer = program_ ? kWhite : game().colour_on_roll();
    const Position position = game().position();
    print("\n" +
          board_text({.position = viewer == game().colour_on_roll() ? position : position.swapped(),
                      .mover_is_white = viewer == kWhite,
                      .mover_label = label(viewer),
                      .other_label = label(1 - viewer)}));
  }

  // Reads one line, and obeys it as a command or hands it to `answer`. A mistake changes nothing.
  template <typename Answer>
  void ask(const std::string& question, Answer answer) {
    const std::optional<std::string> typed = editor_.read(question + "> ");
    if (!typed) {
      print("\n");
      quit_ = true;
      return;
    }
    try {
      const std::string line(trim(decode_text(*typed)));
      if (!trim(plain_text(line)).empty() && !obey(line)) answer(line);
    } catch (const std::runtime_error& error) {  // a full disk too
      print_line("{}", error.what());
    }
  }

  bool obey(const std::string& line) {
    const std::string command = split(folded_text(line)).front();
    if (command == "quit" || command == "q" || command == "exit") {
      quit_ = true;
    } else if (command == "help" || command == "?") {
      print(kPlayHelp);
    } else if (command == "board") {
      show_board();
      print_line("{}", position_text(game().position()));
    } else if (command == "undo" || command == "u") {
      undo();
    } else if (command == "save") {
      const std::size_t space = line.find(' ');
      if (space == std::string::npos) throw InputError("name a file, as in: save game.toml");
      start_saving(std::string(trim(line.substr(space))));
      print_line("Saved.");
    } else if (command == "moves" || command == "hint") {
      if (!thrown_) throw InputError("give the dice first");
      command == "hint" ? show_hint() : list_plays();
    } else {
      const std::vector<std::string> names = {"moves", "hint", "undo", "board",
                                              "save",  "help", "quit"};
      const std::string nearest = did_you_mean(command, names);
      if (nearest.empty() || command == "pass" || command.find_first_of("/-") != line.npos)
        return false;
      throw InputError("{} is not a command{}", excerpt(command), nearest);
    }
    return true;
  }

  void list_plays() {
    int number = 0;
    for (const Play& play : legal_plays()) print_line("{:>4}  {}", ++number, play_text(play));
  }

  void show_hint() {
    GameRequest here = request_.game;
    here.position = position_text(game().position());
    Json report =
        hint_report(Setting(here), {.dice = throw_text(*thrown_)}, {.threads = hardware_threads()});
    // Number the plays as `moves` does, so that one number never means two plays.
    const std::span<const Play> legal = legal_plays();
    for (Json& row : report["plays"]) {
      const auto found = std::ranges::find(legal, row["play"].get<std::string>(), play_text);
      row["number"] = found - legal.begin() + 1;
    }
    print(hint_text(report, kHintLines));
  }

  // With real dice the last thing typed may be a wrong throw, so each is a step back.
  void undo() {
    const auto was_choice = [&](const GameRecord::Entry& entry) {
      return is_person(entry.colour) && generator_.generate(entry.before, entry.thrown).size() > 1;
    };
    if (request_.real_dice && thrown_) {
      thrown_.reset();
    } else if (request_.real_dice && !game().entries().empty()) {
      const GameRecord::Entry last = game().undo();
      if (was_choice(last)) thrown_ = last.thrown;
    } else if (std::ranges::any_of(game().entries(), was_choice)) {
      GameRecord::Entry last = game().undo();
      while (!was_choice(last)) last = game().undo();
      thrown_ = last.thrown;
    } else {
      throw InputError("there is nothing to undo in this game");
    }
    after_change();
  }

  void start_saving(const std::string& path) {
    std::error_code ignored;
    if (path != record_path_ && std::filesystem::exists(path, ignored)) {
      throw InputError("{} exists; choose another name, or go on with it by --resume", path);
    }
    write_file(path, record_text(setting_.rules, match_));
    record_path_ = path;
  }

  // A full disk must not end the game: the person can still save it elsewhere.
  void save() const {
    try {
      if (record_path_) write_file(*record_path_, record_text(setting_.rules, match_));
    } catch (const std::runtime_error& error) {
      warn(fmt::format("the record was not saved: {}", error.what()));
    }
  }

  PlayRequest request_;
  Setting setting_;
  PlayGenerator generator_;
  Strategy strategy_;
  std::unique_ptr<Player> program_;  // null when two people play
  MatchRecord match_;
  std::optional<std::string> record_path_;
  std::optional<Throw> thrown_;  // and not yet played
  LineEditor editor_;
  bool board_shown_ = false;
  bool quit_ = false;
};

}  // namespace

void play_at_terminal(const PlayRequest& request) {
  if (request.resume && !request.record) throw InputError("--resume needs --record FILE");
  if (request.resume && (request.game.position || request.first_colour)) {
    throw InputError("--resume goes on from the record, so it takes no --position or --first");
  }
  PlayRequest settled = request;
  if (request.resume && !request.game.bear_off) {
    settled.game.bear_off = recorded_bear_off(read_text_file(*request.record), *request.record);
  }
  Sitting(settled).run();
}

}  // namespace kiansom::cli::shuanglu

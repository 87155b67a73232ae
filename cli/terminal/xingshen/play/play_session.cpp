#include "cli/terminal/xingshen/play/play_session.h"

#include <fmt/chrono.h>
#include <unistd.h>

#include <array>
#include <ctime>

#include "cli/app/common/table.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/analysis_text.h"
#include "cli/terminal/xingshen/board_text.h"
#include "cli/terminal/xingshen/play/review_report.h"
#include "cli/terminal/xingshen/play/typed_move.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/advice.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

class Session {
 public:
  Session(Record record, PlaySettings settings)
      : record_(std::move(record)),
        settings_(std::move(settings)),
        saved_text_(record_text(record_)),
        random_(settings_.seed),
        adviser_(settings_.analyser) {}

  void run() {
    try {
      converse();
    } catch (...) {
      keep_unsaved_game();
      throw;
    }
    const std::optional<std::string> path = keep_unsaved_game();
    if (path && !settings_.control.stopped()) print("\n");
    if (path) print_line("The game is kept. To go on: kiansom play --record {}", *path);
  }

 private:
  struct Order {
    std::string name;
    std::string operand;
    std::string help;
    void (*obey)(Session&, const std::string& operand);
  };

  static const std::vector<Order>& orders() {
    using Text = const std::string&;
    static const std::vector<Order> all = {
        {"hint", "", "suggest a move, and say why", [](Session& it, Text) { it.hint(); }},
        {"moves", "", "list the legal moves", [](Session& it, Text) { it.list_moves(); }},
        {"undo", "", "take back your last turn", [](Session& it, Text) { it.undo(); }},
        {"resign", "", "give up the game", [](Session& it, Text) { it.resign(); }},
        {"board", "", "draw the board again", [](Session& it, Text) { it.show(); }},
        {"comment", "TEXT", "add a comment to the last move",
         [](Session& it, Text text) { it.record_.add_comment(it.game().moves().size(), text); }},
        {"save", "FILE", "save the game", [](Session& it, Text path) { it.save(path, false); }},
        {"save!", "FILE", "save over a file", [](Session& it, Text path) { it.save(path, true); }},
        {"load", "FILE", "go on with a saved game", [](Session& it, Text path) { it.load(path); }},
        {"level", "LEVEL", "change the program's level",
         [](Session& it, Text name) { it.set_level(find_level(name)); }},
        {"review", "", "grade the moves so far", [](Session& it, Text) { it.review(); }},
        {"help", "", "show this list", [](Session& it, Text) { it.help(); }},
        {"quit", "", "leave; the game is kept", [](Session& it, Text) { it.done_ = true; }}};
    return all;
  }

  [[nodiscard]] const Game& game() const { return record_.game(); }
  [[nodiscard]] std::string name_of(Side side) const {
    return record_.tag(side_name(side)).value_or("a person");
  }
  [[nodiscard]] const Level* program_at(Side side) const { return level_of_player(name_of(side)); }

  void converse() {
    print_line("Black: {}. White: {}. Type a move such as d6, or help.", name_of(Side::kBlack),
               name_of(Side::kWhite));
    if (settings_.must_call) print_line("Call your captures or lose them, as in: d6xa1 som");
    while (!done_ && !settings_.control.stopped()) {
      const Level* level = program_at(game().position().side);
      if (level != nullptr && !record_.over()) {
        move_as(*level);
      } else {
        if (std::exchange(board_is_stale_, false)) show();
        const std::optional<std::string> line = editor_.read(
            fmt::format("{}> ", record_.over() ? "over" : side_name(game().position().side)));
        if (!line) return;
        attempt([&] { obey(*line); });
      }
      if (settings_.save_path && is_unsaved()) attempt([&] { write_to(*settings_.save_path); });
    }
  }

  // Neither a slip of the fingers nor a full disk may end the game.
  static void attempt(const std::function<void()>& action) {
    try {
      action();
    } catch (const std::runtime_error& error) {
      print_line("{}", styled(error.what(), "33"));
    }
  }

  void obey(const std::string& line) {
    const std::vector<std::string> words = split(folded_text(line));
    if (words.empty()) return;
    const std::string word = words[0] == "?" ? "help" : words[0] == "exit" ? "quit" : words[0];
    std::vector<std::string> names;
    for (const Order& order : orders()) {
      names.push_back(order.name);
      if (word != order.name) continue;
      // The operand keeps its case and width, but the space before it may be an ideographic one.
      const std::size_t gap = std::min({line.find_first_of(" \t"), line.find("　"), line.size()});
      const std::size_t skipped = line.compare(gap, 3, "　") == 0 ? 3 : 0;
      return order.obey(*this, std::string(trim(line.substr(gap + skipped))));
    }
    if (word != "pass" && folded_text(line).find_first_of("0123456789") == std::string::npos) {
      const std::string nearest = did_you_mean(word, names);
      throw InputError("{} is neither a move nor a command{}", excerpt(line),
                       nearest.empty() ? "; try help" : nearest);
    }
    require_unfinished();
    if (const auto move = read_typed_move(game(), line, settings_.must_call, editor_)) play(*move);
  }

  void require_unfinished() const {
    if (record_.over()) throw InputError("the game is over: undo, review, save or quit");
  }

  void play(Move move) {
    print_line("{}", announcement(game(), move));
    record_.play(move);
    board_is_stale_ = true;
  }

  void move_as(Level level) {
    if (level.uses_proofs && settings_.seconds) level.limits.seconds = settings_.seconds;
    show_status("thinking");
    Analyser plain(options_for(level, settings_.analyser));
    const Move move = choose_move(level.uses_proofs ? adviser_ : plain, game(), level, random_,
                                  settings_.control);
    if (!settings_.control.stopped()) play(move);
  }

  void show() const {
    print_line("\n{}", game_text(game()));
    if (record_.over()) {
      print_line("{}. You may review, save, undo or quit.", styled(record_.outcome_text(), "1"));
    }
  }

  void help() const {
    Table table({{"type"}, {"to"}});
    table.add_row({"d6", "place a stone"});
    table.add_row({"a1-a4", "slide one"});
    table.add_row({"d6xa1", "make a som and take a1; leave out xa1 to be asked"});
    if (settings_.must_call) table.add_row({"d7 tan", "move and call: som, tan, thoa or kong"});
    for (const Order& order : orders())
      table.add_row({order.name + " " + order.operand, order.help});
    print(table.text());
  }

  void list_moves() const {
    require_unfinished();
    std::vector<Move> moves = game().legal_moves();
    sort_by_text(moves);
    print_line("{}", moves_text(moves));
  }

  void hint() {
    require_unfinished();
    const Analysis analysis = adviser_.analyse(
        game(),
        {.limits = {.seconds = settings_.seconds.value_or(1)}, .control = settings_.control});
    warn_of_notes(analysis);
    const Variation& best = analysis.lines.front();
    print_line("Try {}: {}.\n{}", styled(move_text(best.move()), "1"), explain(game(), best),
               verdict_text(game(), analysis));
  }

  void undo() {
    if (record_.over() && !game().result()) {
      record_.declare(Outcome::kUnfinished, "");
      print_line("The result is withdrawn.");
    } else {
      std::size_t ply = game().moves().size();
      do {
        if (ply == 0) throw InputError("you have no move to take back");
      } while (program_at(game().position_after(--ply).side) != nullptr);
      print_line("Took back {}.", moves_text(std::span(game().moves()).subspan(ply)));
      while (game().moves().size() > ply) record_.undo();
    }
    board_is_stale_ = true;
  }

  void resign() {
    require_unfinished();
    record_.declare(win_for(other(game().position().side)), "resignation");
    board_is_stale_ = true;
  }

  void set_level(const Level& level) {
    if (program_at(Side::kBlack) == nullptr && program_at(Side::kWhite) == nullptr) {
      throw InputError("the program is not playing in this game");
    }
    for (const Side side : {Side::kBlack, Side::kWhite}) {
      if (program_at(side) != nullptr)
        record_.set_tag(std::string(side_name(side)), player_name(level));
    }
    print_line("Level {}: {}.", level.name, level.summary);
  }

  void review() {
    const AnalysisRequest request{.limits = {.seconds = settings_.seconds.value_or(1) / 10},
                                  .control = settings_.control};
    print(review_text(record_, review_game(adviser_, record_, request)));
  }

  [[nodiscard]] bool is_unsaved() const { return record_text(record_) != saved_text_; }

  void write_to(const std::string& path, IfExists if_exists = IfExists::kReplace) {
    const std::string text = record_text(record_);
    write_file(path, text, if_exists);
    saved_text_ = text;
  }

  void save(const std::string& typed, bool overwrite) {
    const std::string path = typed.empty() ? last_path_ : typed;
    if (path.empty()) throw InputError("name a file, as in: save game.som");
    std::error_code ignored;
    // A bare `save` means the file that this game was last saved to.
    if (!overwrite && !typed.empty() && std::filesystem::exists(path, ignored)) {
      throw InputError("{0} exists; to replace it, type: save! {0}", path);
    }
    write_to(path, overwrite || typed.empty() ? IfExists::kReplace : IfExists::kRefuse);
    last_path_ = path;
    print_line("Saved to {}.", path);
  }

  void load(const std::string& path) {
    if (path.empty() || path == "-") throw InputError("name a file, as in: load game.som");
    Record loaded = read_record(path);
    if (const auto kept = keep_unsaved_game()) print_line("The last game is kept in {}.", *kept);
    record_ = std::move(loaded);
    saved_text_ = record_text(record_);
    settings_.save_path.reset();
    last_path_.clear();
    board_is_stale_ = true;
    print_line("Loaded {}. Black: {}. White: {}.", path, name_of(Side::kBlack),
               name_of(Side::kWhite));
  }

  std::optional<std::string> keep_unsaved_game() {
    if (!is_unsaved() || game().moves().empty()) return std::nullopt;
    const std::filesystem::path folder = cache_folder() / "games";
    std::filesystem::create_directories(folder);
    const std::string path =
        folder / fmt::format("{:%Y%m%d-%H%M%S}-{}-{}.som", fmt::localtime(std::time(nullptr)),
                             getpid(), ++games_kept_);
    write_to(path, IfExists::kRefuse);
    return path;
  }

  Record record_;
  PlaySettings settings_;
  std::string saved_text_;
  std::string last_path_;
  Random random_;
  Analyser adviser_;
  LineEditor editor_;
  int games_kept_ = 0;
  bool board_is_stale_ = true;
  bool done_ = false;
};

}  // namespace

void play_in_terminal(Record record, PlaySettings settings) {
  Session(std::move(record), std::move(settings)).run();
}

}  // namespace kiansom::cli

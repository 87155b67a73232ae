// A game or match at the terminal, and the file that keeps its record.
#include <filesystem>

#include "cli/app/shuanglu/play_dialogue.h"
#include "cli/terminal/common/conversation.h"
#include "cli/terminal/shuanglu/commands.h"
#include "cli/terminal/shuanglu/options.h"
#include "engine/common/error.h"
#include "engine/common/file.h"

namespace kiansom::cli::shuanglu {
namespace {

class RecordKeeper {
 public:
  RecordKeeper(const Session& session, std::optional<std::string> resumed)
      : session_(&session), path_(std::move(resumed)), last_text_(text()) {}

  [[nodiscard]] const std::optional<std::string>& path() const { return path_; }

  void save_as(const std::string& path) {
    std::error_code ignored;
    if (path != path_ && std::filesystem::exists(path, ignored)) {
      throw bad_input("{file} exists; choose another name, or go on with it by --resume", path);
    }
    last_text_ = text();
    write_file(path, last_text_);
    path_ = path;
  }

  // A full disk must not end the game: the person can still save it elsewhere.
  void save_any_change() try {
    if (!path_) return;
    const std::string before = std::exchange(last_text_, text());
    if (before != last_text_) write_file(*path_, last_text_);
  } catch (const std::runtime_error& error) {
    warn(say("the record was not saved: {cause}", message_of(error)));
  }

 private:
  [[nodiscard]] std::string text() const {
    return record_text(*session_->setting().rules, session_->state().match);
  }

  const Session* session_;
  std::optional<std::string> path_;
  std::string last_text_;
};

void run_play(const Arguments& arguments) {
  Session session(play_request(arguments, files_on_disk(), arguments.seed_for_a_person()));
  const std::optional<std::string> path = arguments.text("record");
  RecordKeeper record(session, arguments.has("resume") ? path : std::nullopt);
  if (path && !record.path()) record.save_as(*path);
  const Order save{term("order", "save"), phrase("keep the record there from now on"),
                   [&](const std::string& file) {
                     if (file.empty()) throw bad_input("name a file, as in: save game.toml");
                     record.save_as(file);
                     return say("Saved.") + "\n";
                   },
                   term("operand", "FILE")};
  PlayDialogue dialogue(session, {.threads = hardware_threads()}, voice());
  LineEditor editor;
  converse(dialogue, editor, {save}, [&] { record.save_any_change(); });
  if (record.path()) print_line(say("The record is in {file}.", *record.path()));
}

}  // namespace

Command play_command() {
  return {.name = "play",
          .summary = say("Play a game or a match."),
          .details = say("You have white. Type help during the game for hints, undo and saving."),
          .operands = {"VARIANT"},
          .options = {{"opponent", "NAME", say("a strategy, or human (default: learned)")},
                      {"first", "COLOUR", say("white or black (default: by lot)")},
                      {"real-dice", "", say("type in the throws of your own dice")},
                      {"match", "", say("play a match to five")},
                      {"record", "FILE", say("save the record there after every throw")},
                      {"resume", "", say("go on with the game in that record")},
                      position_option(),
                      bear_off_option(),
                      weights_option(),
                      {"seed", "N", say("seed of the dice (default: a new one each time)")}},
          .examples = {"kiansom shuanglu play ping --opponent builder --record game.toml"},
          .run = run_play};
}

}  // namespace kiansom::cli::shuanglu

// A game or match at the terminal, and the file that keeps its record.
#include <filesystem>

#include "cli/app/shuanglu/play_dialogue.h"
#include "cli/terminal/common/conversation.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/shuanglu/commands.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"

namespace kiansom::cli::shuanglu {

void run_play(const Arguments& arguments) {
  const PlayRequest request =
      play_request(arguments, FileAccess::kDisk, arguments.seed_for_a_person());
  Session session(request);
  bool path_is_mat = request.from_mat;
  std::optional<std::string> path;
  std::string last_record = session.record();
  const auto save_as = [&](const std::string& file) {
    std::error_code ignored;
    if (file != path && std::filesystem::exists(file, ignored)) {
      throw bad_input("{file} exists; choose another name, or go on with it by --resume", file);
    }
    last_record = session.record();
    const bool as_mat = file == path ? path_is_mat : folded_text(file).ends_with(".mat");
    write_file(file, as_mat ? session.mat_record() : last_record);
    path_is_mat = as_mat;
    path = file;
  };
  // A full disk must not end the game: the person can still save it elsewhere.
  const auto save_any_change = [&] {
    try {
      if (path && session.record() != last_record) save_as(*path);
    } catch (const std::runtime_error& error) {
      warn(say("the record was not saved: {cause}", message_of(error)));
    }
  };
  if (arguments.has("resume")) path = arguments.text("record");
  if (!path && arguments.has("record")) save_as(*arguments.text("record"));
  const Order save{term("order", "save"), phrase("keep the record there from now on"),
                   [&](const std::string& file) {
                     if (file.empty()) throw bad_input("name a file, as in: save game.toml");
                     save_as(file);
                     return say("Saved.") + "\n";
                   },
                   term("operand", "FILE")};
  LineEditor editor;
  PlayDialogue dialogue(session, {.threads = hardware_threads(), .stop = &editor.interrupted()},
                        voice());
  converse(dialogue, editor, {save}, save_any_change);
  if (path) print_line(say("The record is in {file}.", *path));
}

}  // namespace kiansom::cli::shuanglu

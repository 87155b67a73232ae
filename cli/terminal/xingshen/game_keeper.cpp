#include "cli/terminal/xingshen/game_keeper.h"

#include <fmt/chrono.h>
#include <unistd.h>

#include <ctime>

#include "cli/app/xingshen/requests.h"
#include "cli/terminal/common/language.h"
#include "engine/common/error.h"

namespace kiansom::cli {

using namespace xingshen;

GameKeeper::GameKeeper(PlayDialogue& dialogue, std::optional<std::string> live_path)
    : dialogue_(dialogue),
      live_path_(std::move(live_path)),
      saved_text_(record_text(dialogue.record())) {}

std::vector<Order> GameKeeper::orders() {
  using Text = const std::string&;
  const Message file = verbatim("FILE");
  return {{term("order", "save"), phrase("save the game"),
           [this](Text path) { return save(path, false); }, file},
          {term("order", "save!"), phrase("save over a file"),
           [this](Text path) { return save(path, true); }, file},
          {term("order", "load"), phrase("go on with a saved game"),
           [this](Text path) { return load(path); }, file}};
}

void GameKeeper::update_live_file() {
  if (live_path_ && is_unsaved()) write_to(*live_path_, IfExists::kReplace);
}

std::optional<std::string> GameKeeper::keep_unsaved_game() {
  if (!is_unsaved() || dialogue_.record().game().moves().empty()) return std::nullopt;
  const std::filesystem::path folder = cache_folder() / "games";
  make_folder(folder);
  const std::string path =
      folder / fmt::format("{:%Y%m%d-%H%M%S}-{}-{}.som", fmt::localtime(std::time(nullptr)),
                           getpid(), ++games_kept_);
  write_to(path, IfExists::kRefuse);
  return path;
}

bool GameKeeper::is_unsaved() const { return record_text(dialogue_.record()) != saved_text_; }

void GameKeeper::write_to(const std::string& path, IfExists if_exists) {
  const std::string text = record_text(dialogue_.record());
  write_file(path, text, if_exists);
  saved_text_ = text;
}

std::string GameKeeper::save(const std::string& typed, bool overwrite) {
  // A bare `save` means the file that this game was last saved to.
  const std::string path = typed.empty() ? last_path_ : typed;
  if (path.empty()) throw bad_input("name a file, as in: save game.som");
  const bool may_replace = overwrite || typed.empty();
  std::error_code ignored;
  if (!may_replace && std::filesystem::exists(path, ignored)) {
    throw bad_input("{file} exists; to replace it, type: save! {file}", path);
  }
  write_to(path, may_replace ? IfExists::kReplace : IfExists::kRefuse);
  last_path_ = path;
  return voice().line(phrase("Saved to {file}.", path));
}

std::string GameKeeper::load(const std::string& path) {
  if (path.empty() || path == "-") throw bad_input("name a file, as in: load game.som");
  const Session loaded(record_in({path, read_text_file(path, kMaxRecordFileBytes)}));
  const std::optional<std::string> kept = keep_unsaved_game();
  dialogue_.go_on_with(loaded);
  saved_text_ = record_text(loaded.record());
  live_path_.reset();
  last_path_.clear();
  return (kept ? voice().line(phrase("The last game is kept in {file}.", *kept)) : "") +
         voice().line(phrase("Loaded {file}. Black: {black}. White: {white}.", path,
                             loaded.player_words(Side::kBlack), loaded.player_words(Side::kWhite)));
}

}  // namespace kiansom::cli

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/app/xingshen/play_dialogue.h"
#include "engine/common/file.h"

namespace kiansom::cli {

// The files of a game at the terminal: saving, loading, and losing nothing.
class GameKeeper {
 public:
  // `live_path` is written after every change; the caller has checked it.
  GameKeeper(PlayDialogue& dialogue, std::optional<std::string> live_path);

  std::vector<Order> orders();
  void update_live_file();
  // Puts a game that is not saved in the cache folder, and says where.
  std::optional<std::string> keep_unsaved_game();

 private:
  [[nodiscard]] bool is_unsaved() const;
  void write_to(const std::string& path, IfExists if_exists);
  std::string save(const std::string& typed, bool overwrite);
  std::string load(const std::string& path);

  PlayDialogue& dialogue_;
  std::optional<std::string> live_path_;
  std::string saved_text_;
  std::string last_path_;
  int games_kept_ = 0;
};

}  // namespace kiansom::cli

#include "cli/app/common/other_files.h"

#include <algorithm>
#include <set>

#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

using Names = std::initializer_list<std::string_view>;

// The beginning of a file, in lower case.
class Glimpse {
 public:
  explicit Glimpse(std::string_view text) {
    constexpr std::size_t kBytes = std::size_t{1} << 16;
    for (const std::string& line : split(folded_text(text.substr(0, kBytes)), "\n")) {
      const std::string_view bare = trim(line);
      if (bare.empty() || bare.starts_with('#') || bare.starts_with("```")) continue;
      lines_.emplace_back(bare);
      const std::size_t key_end = bare.find_first_of("=\"");
      if (key_end == bare.npos ? bare.starts_with('[') : bare[key_end] == '=')
        keys_.insert(name_key(bare.substr(0, key_end)));
    }
  }

  [[nodiscard]] std::string first_line() const { return lines_.empty() ? "" : lines_.front(); }
  template <typename Test>
  [[nodiscard]] bool has_line(Test test) const {
    return std::ranges::any_of(lines_, test);
  }
  [[nodiscard]] bool begins_a_line(Names starts) const {
    return std::ranges::any_of(starts, [&](std::string_view start) {
      return has_line([&](const std::string& line) { return line.starts_with(start); });
    });
  }
  // A key or a table, were it TOML.
  [[nodiscard]] bool has_key(Names names) const {
    return std::ranges::any_of(names, [&](auto name) { return keys_.contains(name_key(name)); });
  }
  // What follows `lead`, up to one of `ends`.
  [[nodiscard]] std::optional<std::string> after(std::string_view lead, const char* ends) const {
    for (const std::string& line : lines_) {
      if (const std::size_t at = line.find(lead); at != line.npos) {
        const std::size_t start = at + lead.size();
        return line.substr(start, line.find_first_of(ends, start) - start);
      }
    }
    return std::nullopt;
  }

 private:
  std::vector<std::string> lines_;
  std::set<std::string> keys_;
};

Message read_by(const Message& file, std::string_view command) {
  return phrase("this is {file}; '{command}' reads it", file, command);
}

Message record_of_another_game(const Message& game, WantedFile wanted) {
  const bool of_xingshen = wanted == WantedFile::kRecord || wanted == WantedFile::kRules;
  return of_xingshen ? phrase("this is a record of {game}, not of 行參", game)
                     : phrase("this is a record of {game}, not of 双陆", game);
}

// SGF numbers its games.
Message sgf_game(const std::string& number) {
  if (number == "1") return term("game", "Go");
  if (number == "2") return term("game", "Othello");
  if (number == "3") return term("game", "chess");
  if (number == "4") return term("game", "gomoku");
  if (number == "5") return term("game", "Nine Men's Morris");
  if (number == "7") return term("game", "Chinese chess");
  if (number == "8") return term("game", "shogi");
  return verbatim("SGF GM " + excerpt(number));
}

Message sgf_words(const Glimpse& file, WantedFile wanted) {
  const std::string number = file.after("gm[", "]").value_or("1");
  if (number != "6") return record_of_another_game(sgf_game(number), wanted);
  return phrase("this is a game of backgammon in SGF; once exported as .mat, '{command}' reads it",
                "kiansom shuanglu review");
}

// "Nf3", "Qxd5" and "O-O" can be no slip for a move of ours.
bool has_chess_move(const std::string& line) {
  if (line.starts_with('[')) return false;
  const auto is_square = [](std::string_view name) {
    return name.size() == 2 && name[0] >= 'a' && name[0] <= 'h' && name[1] >= '1' && name[1] <= '8';
  };
  const std::string moves = line.substr(0, line.find_first_of("{;"));
  return std::ranges::any_of(split(moves, " \t.+#!?"), [&](std::string_view word) {
    if (word == "o-o" || word == "o-o-o") return true;
    return word.find_first_of("nqkr") == 0 && is_square(word.substr(word.find('x') == 1 ? 2 : 1));
  });
}

// "1. d6 a7", as a record with no tags begins.
bool begins_with_placing(const std::string& line) {
  const std::vector<std::string> words =
      split(line.substr(std::min(line.find_first_not_of("1(). "), line.size())), " \t,");
  return !words.empty() && words[0].size() == 2 && words[0][0] >= 'a' && words[0][0] <= 'g' &&
         words[0][1] >= '1' && words[0][1] <= '7';
}

// A key of TOML, or a turn of backgammon: names and comments beside those may look like moves.
bool is_not_of_a_record(const std::string& line) {
  return line.find(" = ") != line.npos || line.ends_with(" point match");
}

// Three rings of eight points, in these letters.
bool begins_with_board(const std::string& line, const std::string& letters) {
  const std::string board = line.substr(0, line.find_first_not_of(letters + "/"));
  const std::vector<std::string> rings = split(board, "/");
  return rings.size() == 3 &&
         std::ranges::all_of(rings, [](const auto& ring) { return ring.size() == 8; });
}

std::optional<Message> binary_words(std::string_view bytes, WantedFile wanted) {
  if (bytes.starts_with("KiansomEval"))
    return read_by(phrase("a network of 行參"), "kiansom analyse --weights");
  if (bytes.starts_with("KSLWGHTS") && wanted != WantedFile::kShuangluPlayer)
    return read_by(phrase("a network of 双陆"), "kiansom shuanglu hint --weights");
  return std::nullopt;
}

std::optional<Message> toml_words(const Glimpse& file, WantedFile wanted) {
  const auto unless = [&](WantedFile kind, const Message& words) {
    return wanted == kind ? std::nullopt : std::optional(words);
  };
  if (file.has_key({"games", "turns"}))
    return unless(WantedFile::kShuangluRecord,
                  read_by(phrase("a record of 双陆"), "kiansom shuanglu review"));
  if (file.has_key({"seat", "route"}))
    return read_by(phrase("a game of 三六九"), "kiansom sanliujiu show");
  if (file.has_key({"board", "layout", "dice", "goal", "stakes"}))
    return unless(WantedFile::kShuangluGame,
                  read_by(phrase("a game of 双陆"), "kiansom shuanglu show"));
  if (file.has_key({"runner", "hitter", "builder"}))
    return unless(WantedFile::kShuangluPlayer,
                  read_by(phrase("a mix of 双陆 strategies"), "kiansom shuanglu duel"));
  if (wanted != WantedFile::kRules &&
      file.has_key({"tan", "thoa", "kong", "som_takes", "som_protects", "first_slider",
                    "full_board", "blocked", "repetitions", "quiet_plies"})) {
    return read_by(phrase("a rule file of 行參"), "kiansom rules");
  }
  return std::nullopt;
}

std::optional<Message> backgammon_words(const Glimpse& file, WantedFile wanted) {
  if (wanted != WantedFile::kShuangluRecord &&
      file.has_line([](const std::string& line) { return line.ends_with(" point match"); }))
    return read_by(phrase("a match of backgammon"), "kiansom shuanglu review");
  if (file.begins_a_line({"xgid=", "position id", "gnu backgammon"}))
    return read_by(phrase("a position of backgammon"),
                   "kiansom shuanglu show backgammon --position");
  return std::nullopt;
}

}  // namespace

bool is_our_binary_file(std::string_view bytes) {
  return bytes.starts_with("KiansomEval") || bytes.starts_with("KSLWGHTS");
}

std::optional<Message> what_else_it_is(std::string_view text, WantedFile wanted) {
  if (is_our_binary_file(text)) return binary_words(text, wanted);
  const Glimpse file(text);
  const std::string first = file.first_line();
  if (file.begins_a_line({"[format ", "[rules ", "[rule ", "[position ", "[variant \"da san"})) {
    if (wanted == WantedFile::kRecord) return std::nullopt;
    return read_by(phrase("a record of 行參"), "kiansom review");
  }
  if (first.starts_with("(;") || (first == "(" && file.begins_a_line({";"})))
    return sgf_words(file, wanted);
  if (first.starts_with("{\"") || (first == "{" && file.begins_a_line({"\""})))
    return phrase("this is JSON, and not a record or a rule file");
  if (begins_with_board(first, "bwx."))
    return read_by(phrase("a list of positions"), "kiansom analyse");
  if (begins_with_board(first, "o@x*")) {
    return phrase("this is a position from Sanmill; a record gives one in the tags {tags}",
                  R"([Variant "Da San Qi"] [FEN "..."])");
  }
  if (auto words = toml_words(file, wanted)) return words;
  if (auto words = backgammon_words(file, wanted)) return words;
  if (wanted == WantedFile::kRules ||
      (wanted != WantedFile::kRecord && file.has_line(is_not_of_a_record)))
    return std::nullopt;
  if (file.has_line(has_chess_move)) return record_of_another_game(term("game", "chess"), wanted);
  if (wanted == WantedFile::kRecord) return std::nullopt;
  if (file.has_line(begins_with_placing))
    return read_by(phrase("a record of 行參"), "kiansom review");
  if (first.starts_with('[') && first.ends_with("\"]")) {
    return phrase("this is a record in PGN, not of 双陆; '{command}' reads it or names its game",
                  "kiansom review");
  }
  return std::nullopt;
}

}  // namespace kiansom::cli

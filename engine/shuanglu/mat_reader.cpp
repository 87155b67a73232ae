#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/shuanglu/mat_file.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/plays.h"

namespace kiansom::shuanglu {
namespace {

constexpr int kLargestMatNumber = 1'000'000;

std::vector<std::string> mat_lines(std::string_view text) {
  return absl::StrSplit(plain_text(text), '\n');
}

bool is_numeral(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, absl::ascii_isdigit);
}

// `words` are in lower case.
bool is_length_line(const std::vector<std::string>& words) {
  return words.size() == 3 && is_numeral(words[0]) && words[1].starts_with("point") &&
         words[2] == "match";
}

// What one side did: half of a line.
struct MatCell {
  enum class Kind : std::uint8_t { kTurn, kDouble, kTake, kEnd };
  Kind kind;
  int line;
  int colour;
  std::string text;
};

std::optional<MatCell::Kind> kind_begun_by(std::string_view word) {
  using enum MatCell::Kind;
  const auto begins = [&](std::initializer_list<std::string_view> stems) {
    return std::ranges::any_of(stems, [&](auto stem) { return word.starts_with(stem); });
  };
  if (word.find(':') != word.npos && is_numeral(word.substr(0, 1))) {
    return kTurn;
  }
  if (begins({"double", "redouble", "beaver", "raccoon"})) return kDouble;
  if (begins({"take", "accept"})) return kTake;
  if (begins({"drop", "passes", "reject", "win", "los", "resign"})) return kEnd;
  return std::nullopt;
}

// `line` is in lower case. Programs differ in their columns, but a lone cell is well to one side.
std::vector<MatCell> cells_of(const std::string& line, int number) {
  constexpr int kTab = 8;
  constexpr int kRightColumn = 16;
  std::size_t start = line.find_first_not_of(" \t0123456789");
  const bool numbered = start != line.npos && (line[start] == ')' || line[start] == '.');
  start = numbered ? start + 1 : 0;
  int column = 0;
  for (const char blank : line.substr(0, line.find_first_not_of(" \t", start))) {
    column += blank == '\t' ? kTab - column % kTab : 1;
  }
  std::vector<MatCell> cells;
  for (const std::string& word : split(line.substr(start))) {
    if (const auto kind = kind_begun_by(word)) {
      cells.push_back(
          {*kind, number, cells.empty() && column < kRightColumn ? kWhite : kBlack, word});
    } else if (cells.empty()) {
      throw bad_input("{text} is not a turn such as 3-1: 8/5 6/5", excerpt(trim(line)));
    } else {
      cells.back().text += " " + word;
    }
  }
  if (cells.size() > 1) cells.front().colour = kWhite;
  return cells;
}

struct MatGame {
  int line = 0;
  int number = 0;
  std::optional<std::array<int, 2>> score;
  bool sides_swapped = false;  // white has the right column
  std::vector<MatCell> cells;
};

// "Ann : 3      Bo : 0". A name may have a colon in it, but not one before a whole number.
std::pair<std::array<std::string, 2>, std::array<int, 2>> players_and_score(std::string_view line) {
  const std::size_t last = line.rfind(':');
  for (std::size_t colon = line.find(':'); colon < last; colon = line.find(':', colon + 1)) {
    const std::size_t digits = line.find_first_not_of(" \t", colon + 1);
    const std::size_t end = line.find_first_not_of("0123456789", digits);
    if (end == digits || !absl::ascii_isblank(line[end])) continue;
    const auto score = [](std::string_view text) {
      return static_cast<int>(
          parse_integer(text, phrase("a score in the match"), 0, kLargestMatNumber));
    };
    return {
        {std::string(trim(line.substr(0, colon))), std::string(trim(line.substr(end, last - end)))},
        {score(line.substr(digits, end - digits)), score(line.substr(last + 1))}};
  }
  throw bad_input("{text} is not the players and their scores, as in {example}",
                  excerpt(trim(line)), "'A : 0    B : 0'");
}

class MatReader {
 public:
  explicit MatReader(const Rules& rules) : rules_(&rules), generator_(rules) {}

  Transcript read(std::string_view text, std::string_view origin) {
    try {
      for (const std::string& line : mat_lines(text)) {
        ++line_;
        take_line(line);
      }
      for (MatGame& game : games_) replay(game);
    } catch (const InputError& error) {
      throw InputError(at_line(origin, line_, error.message()));
    }
    if (doubles_ > 0) {
      transcript_.notes.push_back(counted(
          doubles_, "The cube is not graded: {count} double and its answer were passed over.",
          "The cube is not graded: {count} doubles and their answers were passed over.", doubles_));
    }
    return std::move(transcript_);
  }

 private:
  void take_line(const std::string& line) {
    const std::string lower = absl::AsciiStrToLower(line);
    const std::vector<std::string> words = split(lower);
    if (words.empty() || words[0].starts_with("```")) return;
    // A player's name may begin as a comment does.
    const bool wants_players = !games_.empty() && !games_.back().score;
    if (words[0].find_first_of(";#") == 0 &&
        !(wants_players && std::ranges::count(line, ':') > 1)) {
      if (name_key(lower).starts_with("setpos")) {
        throw bad_input("a game that begins from a position that was set up cannot be read");
      }
    } else if (is_length_line(words)) {
      if (std::exchange(begun_, true)) throw bad_input("a second match begins; give each a file");
      transcript_.target = static_cast<int>(
          parse_integer(words[0], phrase("the length of the match"), 0, kMaxStake));
    } else if (!begun_) {
      return;  // a title
    } else if (words.size() == 2 && words[0] == "game") {
      const auto number = parse_integer(words[1], phrase("a game's number"), 0, kLargestMatNumber);
      games_.push_back({line_, static_cast<int>(number)});
    } else if (games_.empty()) {
      throw bad_input("{text} comes before the line 'Game 1'", excerpt(trim(line)));
    } else if (wants_players) {
      take_players(line, games_.back());
    } else {
      std::ranges::move(cells_of(lower, line_), std::back_inserter(games_.back().cells));
    }
  }

  void take_players(const std::string& line, MatGame& game) {
    const auto [names, score] = players_and_score(line);
    if (games_.size() == 1) transcript_.players = names;
    game.sides_swapped = names != transcript_.players && names[0] == transcript_.players[1];
    game.score = game.sides_swapped ? std::array{score[1], score[0]} : score;
  }

  void replay(MatGame& game) {
    std::vector<MatCell>& cells = game.cells;
    // Text that has lost its spacing still shows who began: the first line then has one turn.
    if (cells.size() > 1 && cells[1].line > cells[0].line && cells[1].colour == kWhite &&
        cells[1].kind != MatCell::Kind::kEnd) {
      cells[0].colour = kBlack;
    }
    for (MatCell& cell : cells) cell.colour ^= game.sides_swapped ? 1 : 0;
    const std::array<int, 2> score = game.score.value_or(std::array{0, 0});
    if (transcript_.target > 0 && std::ranges::max(score) >= transcript_.target) {
      line_ = game.line;
      if (cells.empty()) return;
      throw bad_input("the match is over before this game");
    }
    const int first = cells.empty() ? kWhite : cells.front().colour;
    transcript_.games.push_back({game.number, score, GameRecord(*rules_, first)});
    replay_cells(cells, transcript_.games.back());
  }

  void replay_cells(const std::vector<MatCell>& cells, Transcript::Game& game) {
    using enum MatCell::Kind;
    int cube = 1;
    bool over = false;
    for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
      line_ = cell->line;
      over |= cell->kind == kEnd;
      if (cell->kind == kEnd) continue;
      if (over || game.record.outcome()) {
        throw bad_input("the game is over before {turn}", excerpt(cell->text));
      }
      if (cell->kind == kDouble) {
        ++doubles_;
        cube = std::min(2 * cube, kMaxCube);
      } else if (cell->text.find("illegal") != std::string::npos) {
        transcript_.notes.push_back(
            phrase("Game {number} is passed over from line {line} on, where the file marks an "
                   "illegal play.",
                   game.number, line_));
        return;
      } else if (cell->kind == kTurn) {
        add_turn(*cell, cell + 1 == cells.end() || cell[1].kind == kEnd, game.record);
        game.cubes.resize(game.record.entries().size(), cube);
      }
    }
  }

  void add_turn(const MatCell& cell, bool is_last, GameRecord& game) {
    if (game.colour_on_roll() != cell.colour) add_turn_left_out(cell, game);
    const WrittenTurn turn = split_turn(cell.text);
    const Throw thrown = parse_throw(game.next_dice(), turn.dice.value_or(""));
    const Position position = game.position();
    const std::span<const Play> legal = generator_.generate(position, thrown);
    const bool blank = name_key(turn.play).empty();
    // A side may throw and then resign, and a forced play may be left unwritten.
    if (blank && is_last && legal.front().step_count > 0) return;
    game.add(thrown,
             blank && legal.size() == 1 ? legal.front() : parse_play(position, legal, turn.play));
  }

  // Against a closed board some programs throw no dice.
  void add_turn_left_out(const MatCell& next, GameRecord& game) {
    const Position position = game.position();
    for (const Chance& chance : rules_->dice.chances()) {
      if (generator_.generate(position, chance.thrown).front().step_count > 0) {
        throw bad_input("the other side's turn is missing before {turn}", excerpt(next.text));
      }
    }
    game.add(rules_->dice.outcomes().front(), {position});
  }

  const Rules* rules_;
  PlayGenerator generator_;
  Transcript transcript_;
  std::vector<MatGame> games_;
  int line_ = 0;  // being read or replayed
  bool begun_ = false;
  int doubles_ = 0;
};

}  // namespace

bool is_mat(std::string_view text) {
  return std::ranges::any_of(mat_lines(text), [](const std::string& line) {
    return is_length_line(split(absl::AsciiStrToLower(line)));
  });
}

std::optional<std::string> mat_tag(std::string_view text, std::string_view name) {
  for (const std::string& line : mat_lines(text)) {
    const std::vector<std::string> parts = absl::StrSplit(line, '"');
    if (parts.size() == 3 && name_key(parts[0]) == name_key(name)) return parts[1];
  }
  return std::nullopt;
}

Transcript read_mat(const Rules& rules, std::string_view text, std::string_view origin) {
  if (!is_mat(text)) throw bad_input("{file} lacks the line 'N point match'", origin);
  if (const std::string game = recorded_game(text, origin); name_key(game) != name_key(rules.id)) {
    throw InputError(within(
        origin, phrase("this is a record of {recorded}, not of {game}", excerpt(game), rules.id)));
  }
  return MatReader(rules).read(text, origin);
}

}  // namespace kiansom::shuanglu

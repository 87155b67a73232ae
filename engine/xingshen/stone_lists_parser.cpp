// Reading a board's stones from text, in rings or in lists.
#include <algorithm>
#include <span>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/stone_lists.h"

namespace kiansom::xingshen {
namespace {

// The first are in the order of Side, and the next in that of Phase.
enum class Meaning : std::uint8_t {
  kBlack,
  kWhite,
  kPlace,
  kRemove,
  kSlide,
  kCovered,
  kTurnOf,
  kTo,
  kNothing,
  kUnknown
};

// Where one Chinese spelling begins another, the longer comes first.
const std::vector<std::vector<std::string>>& spellings_by_meaning() {
  static const std::vector spellings = {
      split("black b 烏子 乌子 黑子 黑棋 黑方 烏 乌 黑"),
      split("white w 白子 白棋 白方 白"),
      split("place placing 佈局 布局 下子"),
      split("remove removing 提子 提一子"),
      split("slide sliding 實戰 实战 行棋"),
      split("covered covers cover x 硩住的子 压住的子 硩住 壓住 压住 硩 壓 压"),
      split("side turn 輪到 轮到"),
      split("to 走棋 先 走 下"),
      split("and none move play phase 和 與 与 無 无 沒有 没有 階段 阶段")};
  return spellings;
}

Meaning meaning_of(std::string_view word) {
  const auto& all = spellings_by_meaning();
  const auto found = std::ranges::find_if(
      all, [&](const auto& spellings) { return std::ranges::count(spellings, word) > 0; });
  return static_cast<Meaning>(found - all.begin());
}

std::optional<Phase> phase_meant(Meaning meaning) {
  if (meaning < Meaning::kPlace || meaning > Meaning::kSlide) return std::nullopt;
  return static_cast<Phase>(static_cast<int>(meaning) - static_cast<int>(Meaning::kPlace));
}

// Neither points nor Chinese need spaces between them.
std::size_t first_word_length(std::string_view text) {
  if (text[0] >= 'a' && text[0] <= 'z') {
    const std::size_t digits_end = text.find_first_not_of("0123456789", 1);
    return digits_end > 1 ? digits_end : text.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  }
  for (const auto& spellings : spellings_by_meaning()) {
    for (const std::string& spelling : spellings) {
      if (text.starts_with(spelling)) return spelling.size();
    }
  }
  return text.size();
}

std::vector<std::string> list_words(std::string_view text) {
  std::vector<std::string> words;
  for (const std::string& piece : split(folded_text(text), " \t\r\n,;.:/|=+&()[]{}'\"")) {
    for (std::string_view rest = piece; !rest.empty(); rest.remove_prefix(words.back().size()))
      words.emplace_back(rest.substr(0, first_word_length(rest)));
  }
  // So "it is White's turn" reads as "white turn", and a dash may stand for an empty list.
  static const std::vector fillers = split("it is s stone stones on at -");
  std::erase_if(words,
                [](const std::string& word) { return std::ranges::count(fillers, word) > 0; });
  return words;
}

bool names_a_point(std::string_view word) { return std::ranges::count(kPointNames, word) > 0; }

void add_point(Bitboard& points, std::string_view word) {
  if (!names_a_point(word)) throw bad_input("{name} is not a point of the board", excerpt(word));
  const auto point = static_cast<Point>(std::ranges::find(kPointNames, word) - kPointNames.begin());
  // It is more likely a slip for another point than a harmless repeat.
  if (contains(points, point)) throw bad_input("{point} is listed twice", word);
  points |= bit(point);
}

template <typename Value>
void state_once(std::optional<Value>& stated, Value value, std::string_view word) {
  if (stated.value_or(value) != value)
    throw bad_input("{word} contradicts what comes before it", excerpt(word));
  stated = value;
}

StoneLists read_lists(std::span<const std::string> words) {
  StoneLists lists;
  Bitboard* list = nullptr;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Meaning meaning = meaning_of(words[i]);
    if (meaning == Meaning::kBlack || meaning == Meaning::kWhite) {
      list = meaning == Meaning::kBlack ? &lists.black : &lists.white;
      const std::string_view next = i + 1 < words.size() ? words[i + 1] : std::string_view();
      const bool is_to_move = (i > 0 && meaning_of(words[i - 1]) == Meaning::kTurnOf) ||
                              meaning_of(next) == Meaning::kTo ||
                              meaning_of(next) == Meaning::kTurnOf || *list != 0;
      if (names_a_point(next) || !is_to_move) continue;
      state_once(lists.side, static_cast<Side>(meaning), words[i]);
      list = nullptr;
    } else if (meaning == Meaning::kCovered) {
      list = &lists.covered;
    } else if (const std::optional<Phase> phase = phase_meant(meaning)) {
      state_once(lists.phase, *phase, words[i]);
    } else if (meaning == Meaning::kUnknown) {
      if (list == nullptr)
        throw bad_input("{word} must come after black, white or covered", excerpt(words[i]));
      add_point(*list, words[i]);
    }
  }
  return lists;
}

StoneLists read_rings(std::span<const std::string> rings) {
  StoneLists stones;
  for (int ring = 0; ring < 3; ++ring) {
    const std::string& marks = rings[ring];
    const std::size_t stray = marks.find_first_not_of("bwx.");
    if (stray < 8) {
      throw bad_input("{point} must be B, W, x or '.' in the ring {ring}",
                      kPointNames[8 * ring + stray], excerpt(marks));
    }
    if (marks.size() != 8)
      throw bad_input("{ring} has {count} points, not 8", ring_words(ring), marks.size());
    for (int i = 0; i < 8; ++i) {
      if (marks[i] == 'b') stones.black |= bit(8 * ring + i);
      if (marks[i] == 'w') stones.white |= bit(8 * ring + i);
      if (marks[i] == 'x') stones.covered |= bit(8 * ring + i);
    }
  }
  return stones;
}

}  // namespace

Bitboard parse_points(std::string_view text) {
  Bitboard points = 0;
  for (const std::string& word : list_words(text)) {
    if (meaning_of(word) != Meaning::kNothing) add_point(points, word);
  }
  return points;
}

Side parse_side(std::string_view text) {
  const Meaning meaning = meaning_of(trim(folded_text(text)));
  if (meaning == Meaning::kBlack || meaning == Meaning::kWhite) return static_cast<Side>(meaning);
  throw bad_input("the side to move must be black or white, not {text}", excerpt(text));
}

Phase parse_phase(std::string_view text) {
  if (const std::optional<Phase> phase = phase_meant(meaning_of(trim(folded_text(text)))))
    return *phase;
  throw bad_input("the phase must be place, remove or slide, not {text}", excerpt(text));
}

StoneLists parse_stone_lists(std::string_view text) {
  const std::vector<std::string> parts = split(folded_text(text), "/, \t\r\n");
  const bool starts_a_ring =
      !parts.empty() && parts[0].size() > 2 && parts[0].find_first_not_of("bwx.") > 2;
  if (!starts_a_ring) {
    const std::vector<std::string> words = list_words(text);
    if (std::ranges::any_of(words, names_a_point)) return read_lists(words);
  }
  if (parts.size() != 5) {
    throw bad_input(
        "expected three rings, a side and a phase, as in '{example}', or lists, as in 'black a1 "
        "d6, white b4'",
        position_text({}));
  }
  StoneLists lists = read_rings(parts);
  lists.side = parse_side(parts[3]);
  lists.phase = parse_phase(parts[4]);
  return lists;
}

}  // namespace kiansom::xingshen

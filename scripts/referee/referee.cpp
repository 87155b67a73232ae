// Checks a certificate of 行參. It shares no code with Kiansom, and is written from the rules and
// from docs/formats.md alone, so that it can be read in one sitting.
//
//   c++ -O2 -std=c++20 referee.cpp -lzstd -o referee
//   ./referee CERTIFICATE [TABLES]
//
// It exits with 0 if every claim holds, and says what it has taken on trust.
#include <zstd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

void require(bool condition, const std::string& otherwise) {
  if (!condition) throw std::runtime_error(otherwise);
}

// ---- The game ----

// The outer, middle and inner ring, each clockwise from its top left corner.
// A point is 'B', 'W', 'x' for a covered stone, or '.'.
using Board = std::array<char, 24>;
using Permutation = std::array<int, 24>;

int number_of(const Board& board, char what) {
  return static_cast<int>(std::ranges::count(board, what));
}
char enemy_of(char side) { return side == 'B' ? 'W' : 'B'; }
// Black starts, and the 24 placements fill the board.
char placer(const Board& board) { return number_of(board, '.') % 2 == 0 ? 'B' : 'W'; }

struct Line {
  std::array<int, 3> points;
  bool tan, thoa, kong;
};

class Rules {
 public:
  explicit Rules(unsigned signature) : signature_(signature) {
    const auto add = [&](std::array<int, 3> points, int kind) {
      lines_.push_back({points, has(kind), has(5 + kind), has(10 + kind)});
    };
    for (int corner = 0; corner < 24; corner += 2)
      add({corner, corner + 1, corner / 8 * 8 + (corner + 2) % 8}, corner % 4 == 0 ? 4 : 3);
    for (int i = 0; i < 8; ++i) add({i, 8 + i, 16 + i}, i % 2 == 0 ? 0 : i % 4 == 1 ? 1 : 2);

    for (int code = 0; code < 16; ++code) {
      Permutation image{};
      for (int point = 0; point < 24; ++point) {
        const int ring = (code & 1) != 0 ? 2 - point / 8 : point / 8;
        const int place = (code & 2) != 0 ? 10 - point % 8 : point % 8;
        image[point] = 8 * ring + (place + code / 4 * 2) % 8;
      }
      if (keeps_every_line(image)) symmetries_.push_back(image);
    }
  }

  [[nodiscard]] unsigned sliding_signature() const { return signature_ & 0x7FFFF; }
  [[nodiscard]] char first_slider() const { return has(19) ? 'W' : 'B'; }
  // On a full board with no capture: 0 each removes a stone, 1 Black loses, 2 a draw.
  [[nodiscard]] unsigned full_board() const { return signature_ >> 20; }
  [[nodiscard]] const std::vector<Permutation>& symmetries() const { return symmetries_; }

  // The boards after each placement.
  [[nodiscard]] std::set<Board> children(const Board& board) const {
    std::set<Board> boards;
    const char own = placer(board);
    const char enemy = enemy_of(own);
    for (int to = 0; to < 24; ++to) {
      if (board[to] != '.') continue;
      Board next = board;
      next[to] = own;
      int soms = 0;
      for (const Line& line : lines_) {
        auto [a, b, c] = line.points;
        if (c == to) std::swap(a, c);
        if (a != to && b != to) continue;
        const int near = a == to ? b : a;
        if (board[near] == own && board[c] == own) ++soms;
        if (board[near] == enemy && board[c] == enemy && (a == to ? line.thoa : line.tan))
          next[near] = next[c] = 'x';
        if (a == to && board[b] == enemy && board[c] == own && line.kong) next[b] = 'x';
      }
      take(next, enemy, has(15) ? soms : std::min(soms, 1), boards);
    }
    return boards;
  }

  // Adds the boards on which `side` has lost so many stones of the other side's choice.
  void take(const Board& board, char side, int stones, std::set<Board>& boards) const {
    if (stones == 0 || number_of(board, side) == 0) {
      boards.insert(board);
      return;
    }
    Board exposed = board;
    for (const Line& line : lines_) {
      if (has(16) && std::ranges::all_of(line.points, [&](int it) { return board[it] == side; })) {
        for (const int point : line.points) exposed[point] = '.';
      }
    }
    if (number_of(exposed, side) == 0) exposed = board;
    for (int victim = 0; victim < 24; ++victim) {
      if (exposed[victim] != side) continue;
      Board next = board;
      next[victim] = 'x';
      take(next, side, stones - 1, boards);
    }
  }

  // One board stands for all its twins.
  [[nodiscard]] Board least_twin(const Board& board) const {
    Board least = board;
    for (const Permutation& image : symmetries_) {
      Board twin{};
      for (int point = 0; point < 24; ++point) twin[image[point]] = board[point];
      least = std::min(least, twin);
    }
    return least;
  }

 private:
  [[nodiscard]] bool has(int bit) const { return (signature_ >> bit & 1) != 0; }

  [[nodiscard]] bool keeps_every_line(const Permutation& image) const {
    return std::ranges::all_of(lines_, [&](const Line& line) {
      return std::ranges::any_of(lines_, [&](const Line& to) {
        return to.points[1] == image[line.points[1]] &&
               std::minmax(to.points[0], to.points[2]) ==
                   std::minmax(image[line.points[0]], image[line.points[2]]) &&
               to.tan == line.tan && to.thoa == line.thoa && to.kong == line.kong;
      });
    });
  }

  unsigned signature_;
  std::vector<Line> lines_;
  std::vector<Permutation> symmetries_;
};

// ---- The endgame tables ----

class Tables {
 public:
  Tables(const Rules& rules, const std::filesystem::path& root) : rules_(rules) {
    std::ostringstream name;
    name << "rules-" << std::hex << std::setw(5) << std::setfill('0') << rules.sliding_signature();
    folder_ = root / name.str();
  }

  // 1, 0 or -1 for `mover`, who slides first. Each side has three stones or more.
  int value(const Board& board, char mover) {
    ++look_ups;
    const unsigned movers = set_of(board, mover);
    const unsigned occupied = movers | set_of(board, enemy_of(mover));
    const Permutation& image = std::ranges::min(
        rules_.symmetries(), {}, [&](const Permutation& it) { return moved(occupied, it); });
    const unsigned shape = moved(occupied, image);
    const int stones = std::popcount(shape);
    std::size_t subset = 0;
    for (unsigned rest = shape, own = moved(movers, image), place = 0; rest != 0; rest &= rest - 1)
      subset |= std::size_t{(own & rest & -rest) != 0} << place++;

    Layer& layer = open(stones);
    const std::size_t number = std::ranges::lower_bound(layer.shapes, shape) - layer.shapes.begin();
    const std::size_t bits = std::size_t{1} << std::max(stones, 8);
    const std::size_t per_page = std::max<std::size_t>(1, (1 << 17) / bits);
    const std::string& page = page_of(layer, number / per_page, 2 * per_page * bits / 8);
    const auto has = [&](std::size_t table, std::size_t bit) {
      return (page[((2 * (number % per_page) + table) * bits + bit) / 8] >> bit % 8 & 1) != 0;
    };
    return has(0, subset) ? 1 : has(1, subset ^ ((std::size_t{1} << stones) - 1)) ? -1 : 0;
  }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  std::uint64_t look_ups = 0;

 private:
  struct Layer {
    std::ifstream file;
    std::vector<unsigned> shapes;
    std::map<std::size_t, std::string> pages;
  };

  static unsigned set_of(const Board& board, char side) {
    unsigned set = 0;
    for (int point = 0; point < 24; ++point) set |= board[point] == side ? 1U << point : 0;
    return set;
  }
  static unsigned moved(unsigned set, const Permutation& image) {
    unsigned result = 0;
    for (; set != 0; set &= set - 1) result |= 1U << image[std::countr_zero(set)];
    return result;
  }

  // A negative offset counts from the end.
  static std::string bytes_at(Layer& layer, std::int64_t offset, std::int64_t size) {
    require(size >= 0 && size < 1 << 24, "a table is damaged");
    std::string bytes(size, '\0');
    layer.file.seekg(offset, offset < 0 ? std::ios::end : std::ios::beg).read(bytes.data(), size);
    require(layer.file.good(), "a table is cut short");
    return bytes;
  }
  static std::int64_t number_at(Layer& layer, std::int64_t offset, int size = 8) {
    std::uint64_t number = 0;
    int shift = 0;
    for (const unsigned char byte : bytes_at(layer, offset, size))
      number |= std::uint64_t{byte} << 8 * shift++;
    return static_cast<std::int64_t>(number);
  }

  Layer& open(int stones) {
    Layer& layer = layers_.at(stones);
    if (layer.file.is_open()) return layer;
    const auto path = folder_ / ("stones-" + std::to_string(100 + stones).substr(1) + ".table");
    layer.file.open(path, std::ios::binary);
    require(layer.file.is_open(), "it needs the table " + path.string());
    require(bytes_at(layer, 0, 12) == "KiansomTable" && number_at(layer, 12, 4) == 1 &&
                number_at(layer, 16, 4) == rules_.sliding_signature() &&
                number_at(layer, 20, 4) == stones,
            path.string() + " is not the table that it should be");
    for (unsigned shape = 0; shape < 1 << 24; ++shape) {
      const auto is_less = [&](const Permutation& it) { return moved(shape, it) < shape; };
      if (std::popcount(shape) == stones && std::ranges::none_of(rules_.symmetries(), is_less))
        layer.shapes.push_back(shape);
    }
    return layer;
  }

  static const std::string& page_of(Layer& layer, std::size_t number, std::size_t size) {
    if (layer.pages.contains(number)) return layer.pages[number];
    if (layer.pages.size() * size > 300'000'000) layer.pages.clear();
    // The records follow the directory's header and counts, and values alternate with distances.
    constexpr std::int64_t kBeforeRecords = 24 + 13 * 32;
    const std::int64_t record =
        number_at(layer, -24) + kBeforeRecords + 48 * static_cast<std::int64_t>(number);
    const std::string frame =
        bytes_at(layer, number_at(layer, record), number_at(layer, record + 8));
    std::string page(size, '\0');
    require(ZSTD_decompress(page.data(), size, frame.data(), frame.size()) == size,
            "a table is damaged");
    return layer.pages[number] = std::move(page);
  }

  const Rules& rules_;
  std::filesystem::path folder_;
  std::array<Layer, 24> layers_;
};

// ---- The claims ----

// The value for the side to move is from `least` to `most`.
struct Claim {
  int least = -1, most = 1;
  bool assumed = false;
  bool used = false;
  std::string line;
};

class Referee {
 public:
  Referee(const Rules& rules, Tables& tables) : rules_(rules), tables_(tables) {}

  void read(const std::string& line) {
    static const std::map<std::string, std::pair<int, int>> kClaims = {{"win", {1, 1}},
                                                                       {"draw", {0, 0}},
                                                                       {"loss", {-1, -1}},
                                                                       {"not-loss", {0, 1}},
                                                                       {"not-win", {-1, 0}}};
    std::istringstream words(line);
    std::array<std::string, 6> word;
    for (std::string& it : word) words >> it;
    auto& [points, side, phase, value, mark, more] = word;
    std::erase(points, '/');
    require(points.size() == 24 && points.find_first_not_of("BWx.") == std::string::npos &&
                phase == "place" && kClaims.contains(value) &&
                (mark.empty() || mark == "assumed") && more.empty(),
            "line " + std::to_string(claims_.size() + 1) + " of the claims is not a claim");
    Board board{};
    std::ranges::copy(points, board.begin());
    const std::string text = line.substr(0, line.rfind(value) + value.size());
    const int empty = number_of(board, '.');
    require(side == (placer(board) == 'B' ? "b" : "w") && empty > 0 && !has_lost(board) &&
                number_of(board, 'B') + empty / 2 <= 12 &&
                number_of(board, 'W') + (empty + 1) / 2 <= 12,
            "'" + text + "' is not about a game in progress");
    const Claim claim{kClaims.at(value).first, kClaims.at(value).second, !mark.empty(), false,
                      text};
    require(claims_.emplace(rules_.least_twin(board), claim).second, "'" + text + "' comes twice");
    if (claims_.size() == 1) conclusion_ = claim;
  }

  void check() {
    require(!claims_.empty() && !conclusion_.assumed, "it proves nothing");
    std::size_t searched = 0;
    for (const auto& [board, claim] : claims_) {
      if (claim.assumed) continue;
      const bool is_late = number_of(board, '.') <= kMostEmptyToSearch;
      searched += is_late ? 1 : 0;
      require(is_late ? gets(board, claim.least) && !gets(board, claim.most + 1)
                      : follows(board, claim),
              "'" + claim.line +
                  (is_late ? "' is false" : "' does not follow from the claims after it"));
    }
    std::size_t assumed = 0;
    for (const auto& [board, claim] : claims_) {
      require(!claim.assumed || claim.used,
              "'" + claim.line + "' is assumed, and supports nothing");
      assumed += claim.assumed ? 1 : 0;
    }
    std::cout << "Accepted: " << conclusion_.line << ", for the side to move.\n"
              << claims_.size() - searched - assumed << " claims follow from those after them, and "
              << searched << " were searched to the end of placing.\nTaken on trust:\n"
              << "- that the certificate's signature names the rules that you mean, and that "
                 "endless play is a draw\n";
    if (assumed > 0) std::cout << "- the " << assumed << " claims that are marked as assumed\n";
    if (tables_.look_ups > 0) {
      std::cout << "- " << tables_.look_ups << " values of sliding positions, read from "
                << tables_.folder().string() << "\n";
    }
  }

 private:
  static constexpr int kMostEmptyToSearch = 7;

  // Only the side that has just been attacked can be down to two stones, with those in hand.
  static bool has_lost(const Board& board) {
    return number_of(board, placer(board)) + (number_of(board, '.') + 1) / 2 < 3;
  }

  // Each placement brings the end nearer, so claims cannot support each other in a circle.
  bool follows(const Board& board, const Claim& claim) {
    bool reaches_least = claim.least == -1;
    for (const Board& child : rules_.children(board)) {
      Claim unclaimed{.most = has_lost(child) ? -1 : 1};
      const auto found = claims_.find(rules_.least_twin(child));
      Claim& next = found != claims_.end() ? found->second : unclaimed;
      if (-next.least > claim.most) return false;
      const bool is_enough = claim.least > -1 && -next.most >= claim.least;
      reaches_least = reaches_least || is_enough;
      next.used = next.used || is_enough || claim.most < 1;
    }
    return reaches_least;
  }

  // Whether the side to place can get `value` or better. On a full board that side is Black.
  bool gets(const Board& board, int value) {
    if (value <= -1 || value > 1 || has_lost(board)) return value <= -1;
    if (number_of(board, '.') == 0) return final_value(board) >= value;
    const std::set<Board> found = rules_.children(board);
    std::vector<Board> children(found.begin(), found.end());
    std::ranges::stable_sort(children, {}, [](const Board& it) { return -number_of(it, 'x'); });
    return std::ranges::any_of(children, [&](const Board& it) { return !gets(it, 1 - value); });
  }

  // Black's value of a full board.
  int final_value(const Board& board) {
    const int black = number_of(board, 'B');
    const int white = number_of(board, 'W');
    if (white < 3) return 1;
    if (black + white < 24) {
      return tables_.value(board, rules_.first_slider()) * (rules_.first_slider() == 'B' ? 1 : -1);
    }
    if (rules_.full_board() != 0) return rules_.full_board() == 1 ? -1 : 0;
    int best = -1;
    std::set<Board> after_black;
    rules_.take(board, 'W', 1, after_black);
    for (const Board& one_gone : after_black) {
      int worst = 1;
      std::set<Board> after_white;
      rules_.take(one_gone, 'B', 1, after_white);
      for (const Board& two_gone : after_white) worst = std::min(worst, final_value(two_gone));
      best = std::max(best, worst);
    }
    return best;
  }

  const Rules& rules_;
  Tables& tables_;
  std::map<Board, Claim> claims_;
  Claim conclusion_;
};

void check(const std::filesystem::path& certificate, const std::filesystem::path& table_root) {
  std::ifstream file(certificate);
  require(file.is_open(), "cannot read " + certificate.string());
  std::string name;
  std::string kind;
  std::string rules_word;
  int version = 0;
  unsigned signature = 0;
  file >> name >> kind >> version >> rules_word >> std::hex >> signature;
  // An editor may have put a byte-order mark before the first word.
  require(file.good() && name.ends_with("kiansom") && kind == "certificate" && version == 1 &&
              rules_word == "rules" && signature >> 20 < 3,
          certificate.string() + " is not a certificate of version 1");
  const Rules rules(signature);
  Tables tables(rules, table_root);
  Referee referee(rules, tables);
  for (std::string line; std::getline(file >> std::ws, line);) referee.read(line);
  referee.check();
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2 && count != 3) {
    std::cerr << "usage: referee CERTIFICATE [TABLES]\n";
    return 2;
  }
  try {
    check(arguments[1], count == 3 ? arguments[2] : ".");
  } catch (const std::exception& error) {
    std::cerr << "Rejected: " << error.what() << "\n";
    return 1;
  }
}

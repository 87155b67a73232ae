// These measure the SVG itself, and share no geometry with the code that draws it.
#include <gmock/gmock.h>

#include <cmath>
#include <complex>

#include "cli/app/sanliujiu/board_pages.h"
#include "cli/app/sanliujiu/board_svg.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/catalogue.h"

namespace kiansom::cli::sanliujiu {
namespace {

using Spot = std::complex<double>;

std::string attribute(const std::string& element, const std::string& name) {
  const std::size_t start = element.find(' ' + name + "=\"");
  if (start == std::string::npos) return "";
  const std::size_t value = start + name.size() + 3;
  return element.substr(value, element.find('"', value) - value);
}

double number(const std::string& element, const std::string& name) {
  return std::stod(attribute(element, name));
}

struct Picture {
  struct Disc {
    Spot centre;
    double radius;
  };
  struct Words {
    std::string text;
    Spot centre;
    Spot half;  // of its width and height
    bool is_label;
  };

  explicit Picture(const std::string& svg) {
    const std::vector<std::string> elements = split(svg, "\n");
    millimetres =
        number(elements[0], "width") / std::stod(split(attribute(elements[0], "viewBox"))[2]);
    for (const std::string& element : elements) {
      if (element.starts_with("<circle") && attribute(element, "stroke") == "#2b2622") {
        discs.push_back({{number(element, "cx"), number(element, "cy")}, number(element, "r")});
      } else if (element.starts_with("<polyline") && attribute(element, "stroke") == "#2b2622") {
        add_line(split(attribute(element, "points"), ", "));
      } else if (attribute(element, "text-anchor") == "middle") {
        add_words(element);
      }
    }
  }

  void add_line(const std::vector<std::string>& numbers) {
    const auto spot = [&](std::size_t i) {
      return Spot(std::stod(numbers[i]), std::stod(numbers[i + 1]));
    };
    for (std::size_t i = 2; i < numbers.size(); i += 2) {
      const Spot from = spot(i - 2);
      const Spot along = spot(i) - from;
      const int pieces = 1 + static_cast<int>(std::abs(along) / 3);
      for (int k = 0; k <= pieces; ++k) ink.push_back(from + along * (1.0 * k / pieces));
    }
  }

  void add_words(const std::string& element) {
    const std::size_t start = element.find('>') + 1;
    const std::string text = element.substr(start, element.rfind('<') - start);
    const double size = number(element, "font-size");
    words.push_back({text,
                     {number(element, "x"), number(element, "y") - 0.35 * size},
                     {0.25 * size * display_width(text), 0.5 * size},
                     attribute(element, "fill") == "#b5402a"});
  }

  // A cell is opaque, so a label that lies in one is crossed by nothing.
  [[nodiscard]] bool is_crossed(const Words& label) const {
    const auto gap = [&](Spot spot) {
      const Spot apart = spot - label.centre;
      return std::hypot(std::max(0.0, std::abs(apart.real()) - label.half.real()),
                        std::max(0.0, std::abs(apart.imag()) - label.half.imag()));
    };
    for (const Disc& disc : discs) {
      if (gap(disc.centre) >= disc.radius) continue;
      const Spot apart = label.centre - disc.centre;
      return std::abs(Spot(std::abs(apart.real()), std::abs(apart.imag())) + label.half) >
             1.02 * disc.radius;
    }
    return std::ranges::any_of(ink, [&](Spot spot) { return gap(spot) == 0; });
  }

  // What is written in the cell, from the top.
  [[nodiscard]] std::string written_in(const Disc& disc) const {
    std::string all;
    for (const Words& each : words) {
      if (std::abs(each.centre - disc.centre) < disc.radius) all += each.text + ' ';
    }
    return all;
  }

  double millimetres = 0;   // to a unit
  std::vector<Disc> discs;  // the cells in order, and on a page with a key its samples
  std::vector<Spot> ink;
  std::vector<Words> words;
};

void check_class_board(const Rules& rules, std::optional<Paper> paper) {
  SCOPED_TRACE(rules.about.id);
  const BoardPages board = board_pages(rules, paper, {});
  EXPECT_LE(board.pages.size(), paper ? 6 : 2);
  const Picture page(board.pages.front());
  ASSERT_GE(page.discs.size(), rules.cells.size());
  double nearest = 1e9;
  for (std::size_t a = 0; a < rules.cells.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double apart = std::abs(page.discs[a].centre - page.discs[b].centre);
      nearest = std::min(nearest, apart);
      EXPECT_GT(apart, page.discs[a].radius + page.discs[b].radius);
    }
  }
  EXPECT_GE(nearest * page.millimetres, 15);
  std::size_t labels = 0;
  for (const Picture::Words& words : page.words) {
    labels += words.is_label ? 1 : 0;
    EXPECT_FALSE(words.is_label && page.is_crossed(words)) << words.text;
  }
  EXPECT_EQ(labels, rules.drawing.labels.size());
}

TEST(ClassBoard, CellsAre15MillimetresApartAndNoLineCrossesALabel) {
  for (const Rules& game : builtin_games()) {
    check_class_board(game, std::nullopt);
    for (const GameOption& option : game.about.options) {
      check_class_board(builtin_game(game.about.id, {option.name}), Paper::kA4);
    }
  }
}

TEST(ClassBoard, EveryCellLiesOnOneOfItsPages) {
  const Rules rules = builtin_game("shicheng");
  const BoardPages board = board_pages(rules, Paper::kA4, {});
  EXPECT_GT(board.pages.size(), 2);
  std::vector<int> shown(rules.cells.size());
  for (const std::string& svg : board.pages) {
    const Picture page(svg);
    for (std::size_t cell = 0; cell < shown.size(); ++cell) {
      const Spot at = page.discs[cell].centre * page.millimetres;
      if (at.real() > 6.9 && at.real() < number(svg, "width") - 6.9 && at.imag() > 6.9 &&
          at.imag() < number(svg, "height") - 6.9) {
        ++shown[cell];
      }
    }
  }
  EXPECT_THAT(shown, testing::Each(testing::Ge(1)));
}

TEST(ClassBoard, ACellShowsEveryVisitOfEverySeat) {
  const auto written_in = [](const char* id, const char* name) {
    const Rules rules = builtin_game(id);
    const Picture page(sheet_svg(rules, start_position(rules), {}));
    const auto cell = std::ranges::find(rules.cells, name, &Cell::name) - rules.cells.begin();
    return page.written_in(*(page.discs.end() - std::ssize(rules.cells) + cell));
  };
  EXPECT_EQ(written_in("zou-tianti", "zenith"), "5,9,11 13,15,17 21 ");
  EXPECT_EQ(written_in("tianwang", "outer-w"), "2,10 9 8 ");
  EXPECT_EQ(written_in("jin-huangcheng", "water-n"), "8 ");
}

TEST(ClassBoard, CellsOnOneSpotAreRefused) {
  const Rules rules = load_game(
      {"mine",
       "drawing = {points = [['a', 0, 0], ['b', 0, 0], ['z', 0, 1]]}\n"
       "seat = [{totals = [1], route = ['a', 'z']}, {totals = [2], route = ['b', 'z']}]"});
  EXPECT_THROW(board_pages(rules, std::nullopt, {}), InputError);
  EXPECT_THAT(sheet_svg(rules, start_position(rules), {}), testing::Not(testing::HasSubstr("nan")));
}

}  // namespace
}  // namespace kiansom::cli::sanliujiu

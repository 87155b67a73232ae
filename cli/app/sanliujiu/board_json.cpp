#include "cli/app/sanliujiu/board_json.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cli/app/sanliujiu/board_plan.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "cli/app/sanliujiu/show.h"

namespace kiansom::cli::sanliujiu {
namespace {

class ScreenShapes {
 public:
  // Labels are large enough to be read where the board is as wide as a phone.
  ScreenShapes(const Rules& rules, const Voice& say)
      : rules_(rules),
        plan_(plan_board(rules, say, 1.0 / 21)),
        scale_(1000 / std::max(plan_.bounds.width(), plan_.bounds.height())) {}

  [[nodiscard]] Json json() const {
    Json json = {{"width", length(plan_.bounds.width())},
                 {"height", length(plan_.bounds.height())},
                 {"unit", length(plan_.unit)},
                 {"cells", cells()},
                 {"lines", Json::array()},
                 {"arrows", arrows()},
                 {"labels", Json::array()}};
    for (const std::vector<Point>& line : plan_.lines) {
      Json& points = json["lines"].emplace_back();
      for (const Point point : line) points.push_back(place(point));
    }
    for (const auto& [centre, size, text] : plan_.labels) {
      json["labels"].push_back({{"at", place(centre)}, {"size", length(size)}, {"text", text}});
    }
    return json;
  }

 private:
  [[nodiscard]] long length(double units) const { return std::lround(scale_ * units); }
  [[nodiscard]] Json place(Point point) const {
    return {length(point.x - plan_.bounds.low.x), length(plan_.bounds.high.y - point.y)};
  }

  [[nodiscard]] Json cells() const {
    Json cells = Json::array();
    for (const auto& [centre, radius, label] : plan_.cells) {
      cells.push_back({{"at", place(centre)}, {"radius", length(radius)}});
      if (!label.empty()) cells.back()["text"] = label;
    }
    const std::vector<Zone> zones = zones_of(rules_);
    for (std::size_t zone = 0; zone < zones.size(); ++zone) {
      for (const CellId cell : zones[zone].cells) cells[cell]["zone"] = zone;
    }
    for (const Seat& seat : rules_.seats) cells[seat.route.back().cell]["goal"] = true;
    return cells;
  }

  [[nodiscard]] Json arrows() const {
    Json arrows = Json::array();
    for (const auto& [from, to] : one_way_steps(rules_)) {
      const std::vector<Point> way =
          track(rules_.drawing, plan_.cells[from].centre, plan_.cells[to].centre);
      const double angle = std::atan2(way.front().y - way.back().y, way.back().x - way.front().x);
      arrows.push_back({{"at", place(way[way.size() / 2])},
                        {"degrees", std::lround(angle * 180 / std::numbers::pi)}});
    }
    return arrows;
  }

  const Rules& rules_;
  BoardPlan plan_;
  double scale_;
};

// A chosen reading takes itself and its rivals off a game's list.
Json every_reading(const ChosenGame& game, const Voice& say) {
  const Description& about = game.rules.about;
  std::vector<std::string> options = about.chosen_options;
  std::erase_if(options, [&](const std::string& name) {
    return std::ranges::count(about.options, name, &GameOption::name) == 0;
  });
  return show_json(load_game(game.file, options), say)["readings"];
}

}  // namespace

Json board_json(const ChosenGame& game, const Voice& say) {
  const Rules& rules = game.rules;
  Json json = show_json(rules, say);
  json["readings"] = every_reading(game, say);
  json["rules"] = each_said(rule_sentences(rules, ZoneSentences::kLeftOut), say);
  json["modulus"] = rules.modulus;
  json["zones"] = Json::array();
  for (const Zone& zone : zones_of(rules)) {
    json["zones"].push_back(say("On a cell like this, {rule}.", zone_words(rules, zone.rule)));
  }
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const Seat& own = rules.seats[seat];
    Json& entry = json["seats"][seat];
    entry["start"] = own.start;
    for (std::size_t step = 0; step < own.route.size(); ++step) {
      entry["route"][step]["cell"] = own.route[step].cell;
    }
  }
  json["board"] = ScreenShapes(rules, say).json();
  return json;
}

}  // namespace kiansom::cli::sanliujiu

#include "cli/app/shuanglu/board_json.h"

#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/record.h"

namespace kiansom::cli::shuanglu {
namespace {

// From a side's own count to the board's, and back again.
int board_place(int place, const Side& side, int colour) {
  const bool reversed = (colour == kBlack) != side.turned;
  return reversed && place != kOff && place != kBar ? opposite(place) : place;
}

}  // namespace

Json board_json(const Rules& rules, const Position& position, int mover, int viewer) {
  const auto side_of = [&](int colour) {
    return colour == mover ? position.mover : position.other;
  };
  Json json;
  for (const int colour : {kWhite, kBlack}) {
    const Side side = side_of(colour);
    Json& horses = json[std::string(kColourNames[colour])];
    for (int place = 0; place < kPlaces; ++place) {
      horses.push_back(side.horses[board_place(place, side, colour)]);
    }
  }
  const Side seen = side_of(viewer);
  const Places goal = rules.goal == Goal::kFormation ? rules.formation.occupied() : kHomeBoard;
  json["viewer"] = kColourNames[viewer];
  json["labels"] = json["goal"] = json["gate"] = Json::array();
  for (int point = 1; point <= kPoints; ++point) {
    const int own = board_place(point, seen, viewer);
    json["labels"].push_back(own);
    if ((goal & only(own)) != 0) json["goal"].push_back(point);
    if (rules.gate > 0 && (own == rules.gate || own == rules.gate + 1))
      json["gate"].push_back(point);
  }
  json["bears_off"] = rules.goal == Goal::kBearOff;
  return json;
}

Json steps_json(std::span<const Step> steps, const Side& side, int colour) {
  Json json = Json::array();
  for (const Step& step : steps) {
    json.push_back({{"step", step_text(step)},
                    {"from", board_place(step.from, side, colour)},
                    {"to", board_place(step.to, side, colour)},
                    {"hit", step.hit}});
  }
  return json;
}

}  // namespace kiansom::cli::shuanglu

#include "cli/app/sanliujiu/board_key.h"

#include <algorithm>
#include <cmath>

#include "cli/app/common/prose.h"
#include "cli/app/sanliujiu/board_painter.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "engine/common/text.h"

namespace kiansom::cli::sanliujiu {
namespace {

constexpr double kKeySize = 12;
constexpr double kKeyLine = 16.5;
constexpr double kKeyIndent = 22;

Message numbers_words(const Rules& rules, int seat) {
  std::vector<int> totals = rules.seats[seat].totals;
  std::ranges::sort(totals);
  const Message name = prose(rules.seats[seat].name);
  Message player = name.empty() ? phrase("Player {seat}", seat + 1)
                                : phrase("Player {seat} ({name})", seat + 1, name);
  if (totals.empty()) return player;
  return counted(totals.size(), "{player} has the number {totals}.",
                 "{player} has the numbers {totals}.", player, listed(totals));
}

}  // namespace

BoardKey::BoardKey(const Rules& rules, double width, const Voice& say)
    : columns_(static_cast<int>((width - kKeyIndent) / (0.53 * kKeySize))) {
  constexpr std::size_t kMostLines = 30;
  constexpr std::size_t kMostZones = 8;
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    add(say(numbers_words(rules, seat)),
        [seat](Svg& svg, Xy at) { draw_seat_mark(svg, seat, at, 5); });
  }
  const std::vector<Zone> zones = zones_of(rules);
  for (std::size_t zone = 0; zone < std::min(zones.size(), kMostZones); ++zone) {
    add(say("On a cell like this, {rule}.", zone_words(rules, zones[zone].rule)),
        [zone](Svg& svg, Xy at) { draw_cell(svg, at, 7.5, zone); });
  }
  add(say("The route ends on a ringed cell, at your highest step."), [](Svg& svg, Xy at) {
    draw_goal_ring(svg, at, 6.5);
    draw_cell(svg, at, 5.5, std::nullopt);
  });
  const auto bullet = [](Svg& svg, Xy at) {
    svg.line({at.x - 3, at.y}, {at.x + 3, at.y}, {.stroke = palette::kInk});
  };
  add(say("Start on your 0, and follow the steps 1, 2, 3 and so on. A step with a mark is for the "
          "player with that mark; a step without one is for everybody."),
      bullet);
  const Seat& first = rules.seats.front();
  if (const Step& end = first.route[first.last_step() - rules.lay];
      is_flight(rules, first.route[end.previous].cell, end.cell)) {
    add(say("The last step follows no line: it takes the piece straight home."), bullet);
  }
  for (const Message& rule : rule_sentences(rules, ZoneSentences::kLeftOut)) add(say(rule), bullet);
  lines_.resize(std::min(lines_.size(), kMostLines));
  if (const std::size_t count = rules.about.assumptions.size(); count > 0) {
    const Message note = counted(
        count, "A reconstruction with {count} assumption: see kiansom sanliujiu show {game}",
        "A reconstruction with {count} assumptions: see kiansom sanliujiu show {game}", count,
        rules.about.id);
    lines_.push_back({.text = say(note), .is_note = true});
  }
}

void BoardKey::add(const std::string& text, const Mark& mark) {
  const std::size_t first = lines_.size();
  for (const std::string& line : split(paragraph(text, "", columns_), "\n")) {
    lines_.push_back({line, lines_.size() == first ? mark : nullptr});
  }
}

double BoardKey::height() const { return kKeyLine * static_cast<double>(lines_.size()); }

void BoardKey::draw(Svg& svg, Xy corner) const {
  double y = corner.y + kKeyLine / 2;
  for (const Line& line : lines_) {
    if (line.mark) line.mark(svg, {corner.x + 8, y});
    svg.text({corner.x + kKeyIndent, y}, line.text,
             line.is_note ? Font{.size = 10, .colour = palette::kMuted} : Font{.size = kKeySize});
    y += kKeyLine;
  }
}

void draw_title(Svg& svg, const std::string& title, Xy at, double width) {
  const double size = std::clamp(std::floor(1.6 * width / display_width(title)), 10.0, 24.0);
  svg.text(at, title, {size, Anchor::kMiddle, palette::kInk, true});
}

}  // namespace kiansom::cli::sanliujiu

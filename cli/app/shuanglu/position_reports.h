// What needs no search: the list of games, a position, and the plays of a throw.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/app/shuanglu/setting.h"

namespace kiansom::cli::shuanglu {

std::string list_text(const Voice& say);
Json list_json(const Voice& say);

std::string show_text(const Setting& setting, const Voice& say);
Json show_json(const Setting& setting, const Voice& say);
std::string show_svg(const Setting& setting, const Voice& say);

struct ThrowRequest {
  Setting setting;
  Throw thrown;

  [[nodiscard]] bool throws_again() const;
  // For the side on roll, if the game is over before the throw.
  [[nodiscard]] std::optional<Outcome> outcome() const;
  // With whichever side throws next first.
  [[nodiscard]] Position after(const Play& play) const;
};
// A setting, and `dice`.
ThrowRequest throw_request(const Fields& fields, const StrategyFiles& files);

// With an empty list of `plays`.
Json throw_json(const ThrowRequest& request, const Voice& say);
// What to say of a throw that has no plays, and after those of one that has.
std::string throw_note(const ThrowRequest& request, bool has_plays, const Voice& say);

struct MovesReport {
  ThrowRequest request;
  std::vector<Play> plays;  // none when the throw cannot be used
};
MovesReport moves_report(const ThrowRequest& request);
std::string moves_text(const MovesReport& report, const Voice& say);
Json moves_json(const MovesReport& report, const Voice& say);

}  // namespace kiansom::cli::shuanglu

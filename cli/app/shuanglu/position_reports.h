// What needs no search: the list of games, a position, and the plays of a throw.
#pragma once

#include <string>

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

  [[nodiscard]] bool throws_again() const {
    return setting.rules->throws_again(setting.start.position.mover, thrown);
  }
  // With whichever side throws next first.
  [[nodiscard]] Position after(const Play& play) const {
    return throws_again() ? play.after : play.after.swapped();
  }
};
// A setting, and `dice` unless its position gives them.
ThrowRequest throw_request(const Fields& fields, FileAccess files);

// With an empty list of `plays`.
Json throw_json(const ThrowRequest& request, const Voice& say);
// What to say of a throw that has no plays, and after those of one that has.
std::string throw_note(const ThrowRequest& request, bool has_plays, const Voice& say);

std::string moves_text(const ThrowRequest& request, const Voice& say);
Json moves_json(const ThrowRequest& request, const Voice& say);

}  // namespace kiansom::cli::shuanglu

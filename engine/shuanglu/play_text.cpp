#include "engine/shuanglu/play_text.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/shuanglu/notation.h"

namespace kiansom::shuanglu {
namespace {

// How many horses each place gains.
using Shift = std::array<int, kPlaces>;

Shift shift_of(std::span<const Step> steps) {
  Shift shift{};
  for (const Step& step : steps) {
    --shift[step.from];
    ++shift[step.to];
  }
  return shift;
}

Places hits_of(std::span<const Step> steps) {
  Places hits = 0;
  for (const Step& step : steps) hits |= step.hit ? only(step.to) : 0;
  return hits;
}

// Match files number the bar and off as well.
std::uint8_t written_place(const std::string& name) {
  if (name == "25") return kBar;
  return static_cast<std::uint8_t>(name == "0" ? kOff : parse_place(name));
}

// How programs say that a die, or a whole throw, cannot be used.
bool means_no_step(std::string_view text) {
  constexpr std::array<std::string_view, 14> kKeys = {
      "pass",           "cannotmove",      "cantmove", "cannotplay",  "cantplay",
      "nomove",         "nomoves",         "noplay",   "nolegalmove", "nolegalmoves",
      "nopossiblemove", "nopossiblemoves", "dance",    "fan"};
  return text == "0/0" || std::ranges::count(kKeys, name_key(text)) > 0;
}

// A word for each horse's way, whatever the spacing: "13 / 7 (2)" is one, and "8 5 6 5" two.
std::vector<std::string> step_words(std::string_view text) {
  const std::string spaced =
      absl::StrReplaceAll(folded_text(text), {{"->", "/"}, {")*", ") "}, {")", ") "}});
  const auto is_place = [](const std::string& word) {
    return word == "bar" || word == "off" || word.find_first_not_of("0123456789") == word.npos;
  };
  std::vector<std::string> words;
  for (const std::string& word : split(spaced, " \t\r\n,;.!?")) {
    if (means_no_step(word) || (word == "-" && words.empty())) continue;
    if (!words.empty() && is_place(words.back()) && is_place(word)) {
      words.back() += "/" + word;
    } else if (!words.empty() && (word.find_first_of("/-*(") == 0 || words.back().ends_with('/') ||
                                  words.back().ends_with('-'))) {
      words.back() += word;
    } else {
      words.push_back(word);
    }
  }
  return words;
}

// Adds the steps of a word such as "13/10*/8(2)".
void add_written_steps(const std::string& word, std::vector<Step>& steps) {
  const std::vector<std::string> parts = split(word, "()");
  const std::vector<std::string> places = split(parts.empty() ? "" : parts[0], "/-*");
  if (parts.size() > 2 || places.size() < 2) {
    throw bad_input("{text} is not a step such as 13/8, bar/22 or 6/off", excerpt(word));
  }
  const auto repeats =
      parts.size() == 2 ? parse_integer(parts[1], phrase("a repeat"), 1, kMaxSteps) : 1;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (std::size_t index = 1; index < places.size(); ++index) {
      if (steps.size() == kMaxSteps) throw bad_input("a play has {most} steps at most", kMaxSteps);
      steps.push_back({written_place(places[index - 1]), written_place(places[index])});
    }
  }
}

std::vector<Step> written_steps(std::string_view text) {
  std::vector<Step> steps;
  if (means_no_step(text)) return steps;
  for (const std::string& word : step_words(text)) add_written_steps(word, steps);
  return steps;
}

Message why_illegal(const Position& position, std::span<const Play> legal,
                    std::span<const Step> steps) {
  if (legal.front().step_count == 0) return phrase("this throw cannot be played at all");
  const Shift shift = shift_of(steps);
  for (int place = 1; place <= kBar; ++place) {
    if (position.mover.horses[place] + shift[place] < 0) {
      return phrase("there are too few horses on {place}", place_text(place));
    }
  }
  if (position.mover.horses[kBar] > 0 && shift[kBar] == 0) {
    return phrase("the bar must be cleared first");
  }
  return phrase("it must use as many dice as it can, on open points, as {play} does",
                play_text(legal.front()));
}

}  // namespace

std::string step_text(Step step) { return place_text(step.from) + "/" + place_text(step.to); }

std::string play_text(const Play& play) {
  std::string text;
  for (const Step& step : play.steps()) {
    text += fmt::format("{}{}{}", text.empty() ? "" : " ", step_text(step), step.hit ? "*" : "");
  }
  return text.empty() ? "pass" : text;
}

const Play& parse_play(const Position& position, std::span<const Play> legal,
                       std::string_view text) {
  const std::vector<Step> steps = written_steps(text);
  const Shift shift = shift_of(steps);
  const auto same_step = [](Step a, Step b) { return a.from == b.from && a.to == b.to; };
  std::vector<const Play*> matches;
  for (const Play& play : legal) {
    if (std::ranges::equal(play.steps(), steps, same_step)) return play;
    if (shift_of(play.steps()) == shift) matches.push_back(&play);
  }
  if (matches.empty()) {
    throw bad_input("{play} is not legal: {why}", excerpt(text),
                    why_illegal(position, legal, steps));
  }
  if (matches.size() == 1) return *matches.front();

  // The same horses move, but by different ways: take the one that hits just where the text lands.
  Places named = 0;
  for (const Step& step : steps) named |= only(step.to);
  Places hittable = 0;
  for (const Play* play : matches) hittable |= hits_of(play->steps());
  const Play* best = nullptr;
  for (const Play* play : matches) {
    if (hits_of(play->steps()) != (named & hittable)) continue;
    if (best == nullptr || play->after.mover.stakes > best->after.mover.stakes) best = play;
  }
  if (best != nullptr) return *best;
  throw bad_input("{text} could be {play} or {other}", excerpt(text), play_text(*matches[0]),
                  play_text(*matches[1]));
}

WrittenTurn split_turn(std::string_view text) {
  const std::string plain = plain_text(text);
  const std::size_t colon = plain.find(':');
  if (colon == std::string::npos) return {std::nullopt, std::string(trim(plain))};
  return {plain.substr(0, colon), std::string(trim(plain.substr(colon + 1)))};
}

}  // namespace kiansom::shuanglu

#include "cli/app/shuanglu/rule_words.h"

#include <array>
#include <set>

#include "engine/shuanglu/notation.h"

namespace kiansom::cli::shuanglu {
namespace {

Message stakes_words(int stakes) {
  return counted(stakes, "{count} stake", "{count} stakes", stakes);
}

Message start_rule(const Rules& rules) {
  if (rules.entry == Entry::kHome) {
    return phrase(
        "Each side has {count} horses, which all enter before any moves: a die enters one on the "
        "point of its number, {each} to a point. The points 6 to 1 are home.",
        rules.horses, rules.horses / kHomePoints);
  }
  return phrase(
      "Each side has {count} horses, and counts the points its own way. They go from 24 towards 1; "
      "the points 6 to 1 are home.",
      rules.horses);
}

Message dice_rule(const Dice& dice) {
  const std::vector<int> faces = faces_of(dice);
  if (Dice::fair(dice.count(), faces).chances().size() == dice.chances().size()) {
    return counted(dice.count(), "A throw is of {count} die, marked {faces}.",
                   "A throw is of {count} dice, marked {faces}.", dice.count(), listed(faces));
  }
  std::vector<std::string> calls;
  const bool even = std::ranges::all_of(dice.chances(), [&](const Chance& chance) {
    return chance.probability == dice.chances().front().probability;
  });
  for (const Chance& chance : dice.chances()) {
    calls.push_back(throw_text(chance.thrown));
    if (!even) calls.back() += fmt::format(" ({:.3g}%)", 100 * chance.probability);
  }
  return phrase("In place of dice, a caller names one of {calls}.", listed(calls));
}

Message alike_rule(const Rules& rules) {
  const Message moves =
      rules.doubles_move_four ? phrase("A double is played four times.") : Message();
  const std::array extra = {
      phrase("Dice alike earn no extra throw."), phrase("Dice alike earn another throw."),
      phrase("Dice alike earn another throw for a side that has all its horses home.")};
  const Message opening = rules.opening_dice.chances().size() < rules.dice.chances().size()
                              ? phrase("A game never opens with dice alike.")
                              : Message();
  return sentences({moves, extra.at(static_cast<std::size_t>(rules.extra_throw)), opening});
}

Message contact_rule(Contact contact) {
  if (contact == Contact::kNone)
    return phrase("The colours share points, so nothing is blocked or hit.");
  if (contact == Contact::kBlock)
    return phrase("Nothing is hit, and any enemy horse closes its point.");
  return phrase(
      "Two horses on a point are a 梁, closed to the enemy. A lone horse may be hit, and must "
      "enter again before its side moves another: a 1 enters on 24, a 2 on 23, and so on.");
}

Message goal_rule(const Rules& rules) {
  const Message win = stakes_words(rules.stakes.win);
  const Message sweep = stakes_words(rules.stakes.sweep);
  if (rules.goal == Goal::kHome)
    return phrase("The first side with all its horses home wins {stakes}.", win);
  if (rules.goal == Goal::kFormation) {
    return phrase(
        "A side forms by standing as the other side began, and no move may put that out of reach. "
        "The first to form turns back, and the colours then share points. It wins {stakes} when "
        "the other forms, or {more} by forming again before that.",
        win, sweep);
  }
  return sentences(
      {bear_off_words(rules.bear_off),
       phrase("The first side off wins {stakes}, or {more} if the other has none off.", win, sweep),
       rules.stakes.sweep_unformed ? phrase("A loser that never formed also pays {stakes}.", sweep)
                                   : Message(),
       rules.stakes.trapped != rules.stakes.sweep
           ? phrase("A loser with none off and a horse on 19 or farther back pays {stakes}.",
                    stakes_words(rules.stakes.trapped))
           : Message()});
}

Message shape_words(Shape shape) {
  switch (shape) {
    case Shape::kNone: break;
    case Shape::kSevenPairs: return phrase("seven pairs in a row on the points 12 to 1");
    case Shape::kSpacedPairs:
      return phrase("six pairs on every other point from 12 to 1, with none of one's own between");
    case Shape::kAlternatePairs: return phrase("six pairs on every other point from 12 to 1");
    case Shape::kFiveThrees: return phrase("three horses on each of five home points");
    case Shape::kOuterSix: return phrase("every horse on the points 12 to 7, and none alone");
  }
  return {};
}

// What is won while the game goes on.
std::vector<Message> stake_rules(const Rules& rules) {
  const Stakes& stakes = rules.stakes;
  std::vector<Message> all;
  const auto add = [&](int count, Wording<1> pattern) {
    if (count > 0) all.push_back(phrase(pattern, stakes_words(count)));
  };
  add(stakes.first_home, translatable("The first side with all its horses home wins {stakes}."));
  if (stakes.even_home > stakes.first_home) {
    add(stakes.even_home, translatable("It wins {stakes} instead if they then stand in threes."));
  }
  add(stakes.first_off, translatable("The first horse off in a game wins {stakes}."));
  if (stakes.triple_always) {
    add(stakes.triple, translatable("Three dice alike win {stakes}."));
  } else {
    add(stakes.triple,
        translatable("Three dice alike win {stakes} for a side that has all its horses home."));
  }
  if (rules.shape != Shape::kNone) {
    all.push_back(phrase("A side forms with {shape}, and wins {stakes}.", shape_words(rules.shape),
                         stakes_words(stakes.forming)));
    if (rules.shape != Shape::kFiveThrees && rules.shape != Shape::kOuterSix)
      all.push_back(phrase("It wins that again each time that it forms further on."));
  }
  add(stakes.forfeit,
      translatable("A side that is neither formed nor home pays {stakes} whenever a throw with a 5 "
                   "or a 6 takes a horse from its 6-point."));
  return all;
}

}  // namespace

Message bear_off_words(BearOff rule) {
  const std::array all = {
      phrase("With all horses home, a die bears off a horse of exactly its number."),
      phrase("With all horses home, a die bears off a horse of its number, or the farthest if it "
             "is larger than any."),
      phrase("With all horses home, a die bears off a horse of its number, or a throw bears off "
             "two whose points add up to it."),
      phrase("With all horses home, each die bears off any horse.")};
  return all.at(static_cast<std::size_t>(rule));
}

std::vector<int> faces_of(const Dice& dice) {
  std::set<int> faces;
  for (const Throw& thrown : dice.outcomes()) {
    faces.insert(thrown.dice.begin(), thrown.dice.begin() + thrown.count);
  }
  return {faces.begin(), faces.end()};
}

std::vector<Message> rule_words(const Rules& rules) {
  std::vector<Message> all = {
      start_rule(rules),
      sentences({dice_rule(rules.dice),
                 rules.larger_first
                     ? phrase("Each number moves a horse so many points. As many as possible are "
                              "played, and the larger where there is a choice.")
                     : phrase("Each number moves a horse so many points. As many as possible are "
                              "played, whichever they are.")})};
  if (rules.dice.without_doubles().chances().size() < rules.dice.chances().size())
    all.push_back(alike_rule(rules));
  all.push_back(contact_rule(rules.contact));
  all.push_back(rules.point_limit < rules.horses
                    ? phrase("A point holds {count} horses of a colour at most.", rules.point_limit)
                    : phrase("A point holds any number of horses."));
  if (rules.gate > 0) {
    all.push_back(phrase("A gate lies between {before} and {after}. Only dice alike pass it.",
                         rules.gate + 1, rules.gate));
  }
  if (rules.end_gates) all.push_back(phrase("Entering and bearing off need dice alike."));
  all.push_back(goal_rule(rules));
  if (rules.stakes.along_the_way()) all.push_back(sentences(stake_rules(rules)));
  all.push_back(phrase("A game in which neither side can ever move again is void."));
  all.push_back(phrase("A match is to {stakes}.", stakes_words(rules.match_to)));
  return all;
}

}  // namespace kiansom::cli::shuanglu

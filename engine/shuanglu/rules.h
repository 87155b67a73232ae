#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/shuanglu/dice.h"
#include "engine/shuanglu/position.h"
#include "engine/shuanglu/shapes.h"

namespace kiansom::shuanglu {

enum class Goal : std::uint8_t {
  kBearOff,    // take every horse off the board
  kHome,       // bring every horse home
  kFormation,  // stand as the other side's mirror image of the layout, then turn back
};

// What an enemy horse on a point means to a horse that would land there.
enum class Contact : std::uint8_t {
  kHit,    // a lone horse is hit and a 梁 blocks
  kBlock,  // any horse blocks
  kNone,   // the colours share points
};

enum class BearOff : std::uint8_t {
  kExact,   // a die bears off a horse of its own number
  kLarger,  // ...or the farthest horse, when it is larger than any
  kSum,     // exact, or any two horses whose points add up to the throw
  kAny,     // each die bears off any horse
};

enum class ExtraThrow : std::uint8_t { kNever, kAlways, kBearingOff };

enum class Entry : std::uint8_t {
  kFar,   // a die names a point in the other side's home
  kHome,  // a die names one's own home point, which takes an equal share of the horses
};

inline constexpr int kMaxStake = 100;  // and the longest match

struct Stakes {
  int win = 1;
  int sweep = 2;    // the loser has borne off none, or has not formed at all
  int trapped = 2;  // a sweep, and the loser is still on the bar or in the winner's home
  // Won along the way:
  int first_home = 0;
  int even_home = 0;  // instead of first_home, with three horses on each point that holds any
  int first_off = 0;
  int triple = 0;               // three dice alike while bearing off
  bool triple_always = false;   // ...or at any time
  int forming = 0;              // each time that a side stands in the game's Shape further on
  int forfeit = 0;              // 揭头, which the other side is paid: see Turn
  bool sweep_unformed = false;  // a loser that never formed is swept, whatever it has borne off

  // Those that a single step or throw wins.
  [[nodiscard]] bool by_the_step() const { return first_home + even_home + first_off + triple > 0; }
  [[nodiscard]] bool along_the_way() const { return by_the_step() || forming > 0; }
};

// Another reading of a game, from its file.
struct GameOption {
  std::string name;
  std::string about;
  std::string needs;  // an option that it builds on, if any
};

// One game. The defaults are those of 平双陆.
struct Rules {
  std::string id;
  std::string name;
  std::vector<std::string> aliases;
  std::string region;
  std::string summary;
  std::vector<std::string> assumptions;

  Side layout;
  int horses = 15;
  int point_limit = 6;  // of one colour on a point
  Contact contact = Contact::kHit;
  Entry entry = Entry::kFar;
  int gate = 0;  // if not 0, a horse reaches this point or a lower one only with two dice alike

  Dice dice;
  Dice opening_dice;  // for a game's first throw
  bool doubles_move_four = false;
  ExtraThrow extra_throw = ExtraThrow::kAlways;

  Goal goal = Goal::kBearOff;
  BearOff bear_off = BearOff::kExact;
  Side formation;  // for Goal::kFormation
  Stakes stakes;
  int match_to = 5;

  Shape shape = Shape::kNone;  // for Stakes::forming
  bool end_gates = false;      // entering and bearing off need two dice alike too

  std::string source;  // the record that the game is read from
  // Rules in words, by where they come from. All others are `assumptions`.
  std::vector<std::string> from_book;
  std::vector<std::string> from_digest;
  std::vector<GameOption> options;
  std::vector<std::string> chosen_options;
  bool bear_off_changed = false;  // by set_bear_off
  // The game's file, from which its other readings are made.
  std::string text;
  std::string origin;

  bool larger_first = true;  // where not all dice can be played, the largest total must be

  [[nodiscard]] Position start() const { return {layout, layout}; }

  // Whether a side that stands so before `thrown` throws again after it.
  [[nodiscard]] bool throws_again(const Side& side, const Throw& thrown) const {
    if (thrown.alike < 2 || extra_throw == ExtraThrow::kNever) return false;
    return extra_throw == ExtraThrow::kAlways || side.all_home();
  }

  // The stakes that `thrown` itself wins for such a side.
  [[nodiscard]] int stakes_of_throw(const Side& side, const Throw& thrown) const {
    return thrown.alike == kMaxDice && (stakes.triple_always || side.all_home()) ? stakes.triple
                                                                                 : 0;
  }

  // A side that has turned back travels with the other, and so is out of its way.
  [[nodiscard]] Contact contact_in(const Position& position) const {
    return position.mover.turned || position.other.turned ? Contact::kNone : contact;
  }

  // Whether a horse of one side can still meet one of the other.
  [[nodiscard]] bool in_contact(const Position& position) const {
    return contact_in(position) != Contact::kNone &&
           position.mover.rearmost() > opposite(position.other.rearmost());
  }

  // Equal for games that one network serves, whatever they are called.
  [[nodiscard]] std::uint64_t fingerprint() const;
  // With the rules too that no network needs to know. A match's length is given apart.
  [[nodiscard]] std::uint64_t full_fingerprint(int match_length = 0) const;
};

}  // namespace kiansom::shuanglu

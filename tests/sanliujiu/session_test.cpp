#include "cli/app/sanliujiu/session.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/common/error.h"

namespace kiansom::cli::sanliujiu {
namespace {

using Kind = Action::Kind;

Session seated_at(const char* game, int seat) {
  const Rules rules = builtin_game(game);
  return Session({.rules = rules, .start = start_position(rules), .seat = seat, .seed = 7});
}

// Varied answers that repeat no call.
class Script {
 public:
  int next(int least, int most, std::span<const int> called = {}) {
    while (true) {
      const int number = least + random_.below(most - least + 1);
      if (std::ranges::count(called, number) == 0) return number;
    }
  }

 private:
  Random random_{3};
};

class ScriptedPerson final : public Person {
 public:
  explicit ScriptedPerson(int highest_total) : highest_total_(highest_total) {}
  int hide(int most) override { return script_.next(0, most); }
  int guess(std::span<const int> called) override {
    return script_.next(0, highest_total_, called);
  }
  int choose(const Choice& choice) override { return script_.next(1, choice.count) - 1; }

 private:
  int highest_total_;
  Script script_;
};

TEST(RaceSession, PlaysTheGameThatAMatchPlaysWithTheSameAnswers) {
  for (const char* game : {"chuchuzhan", "wangqi", "zaiyang", "shicheng", "jipo-kejia", "tuoyan"}) {
    Session session = seated_at(game, 1);
    Script script;
    SessionState state = session.state();
    while (!state.over) {
      const std::optional<Question>& asked = state.question;
      state = session.act(
          asked ? Action{asked->kind, script.next(asked->least, asked->most, asked->called)}
                : Action{Kind::kProgramThrow});
    }

    const Rules& rules = session.rules();
    Match match(rules, start_position(rules), std::nullopt, session.seed());
    ScriptedPerson person(rules.highest_total());
    for (const PlayedThrow& played : state.throws) {
      const PlayedThrow& expected =
          match.play_throw(match.position().places[1] == 0 ? &person : nullptr, 1);
      ASSERT_EQ(played.showing.hands, expected.showing.hands) << game;
      ASSERT_EQ(played.after, expected.after) << game;
    }
    EXPECT_TRUE(match.over()) << game;
    EXPECT_THROW(session.act({Kind::kProgramThrow}), InputError);
  }
}

TEST(RaceSession, ShowsOnlyTheCallsOfTheThrowInHand) {
  Session session = seated_at("shicheng", 2);
  const SessionState state = session.act({Kind::kHide, 1});
  EXPECT_TRUE(state.throws.empty());
  ASSERT_EQ(state.question->kind, Kind::kGuess);
  ASSERT_EQ(state.question->called.size(), 2);

  EXPECT_THROW(session.act({Kind::kHide, 0}), InputError);
  EXPECT_THROW(session.act({Kind::kGuess, 4}), InputError);
  EXPECT_THROW(session.act({Kind::kGuess, state.question->called[0]}), InputError);
  EXPECT_EQ(session.state().question->called, state.question->called);
}

TEST(RaceSession, UndoTakesBackAThrowAndTheProgramHidesAfresh) {
  Session session = seated_at("dengshan", 0);
  const Position start = session.state().position;
  std::vector<int> hands;
  for (int round = 0; round < 12; ++round) {
    hands.push_back(session.act({Kind::kHide, 1}).throws.back().showing.hands[1]);
    EXPECT_EQ(session.act({Kind::kUndo}).position, start);
  }
  EXPECT_LT(std::ranges::count(hands, hands.front()), 12);
  EXPECT_EQ(session.act({Kind::kProgramThrow}).question->kind, Kind::kHide);
  EXPECT_FALSE(session.act({Kind::kLeaveSeat}).question);
}

}  // namespace
}  // namespace kiansom::cli::sanliujiu

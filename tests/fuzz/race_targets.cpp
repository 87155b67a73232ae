// What is written for 三六九 and 双陆: game files with their routes, positions, plays and records.
#include <cmath>

#include "cli/app/sanliujiu/sitting_json.h"
#include "cli/app/shuanglu/stepwise_game.h"
#include "engine/common/builtin_data.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/catalogue.h"
#include "engine/sanliujiu/game_file.h"
#include "engine/sanliujiu/notation.h"
#include "engine/shuanglu/mat_file.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/plays.h"
#include "engine/shuanglu/record.h"
#include "engine/shuanglu/rules_file.h"
#include "search/sanliujiu/match.h"
#include "search/shuanglu/expectimax.h"
#include "search/shuanglu/review.h"
#include "search/shuanglu/simple_player.h"
#include "search/shuanglu/strategies.h"
#include "tests/fuzz/target.h"

namespace kiansom::fuzz {
namespace stones {
namespace {

using namespace sanliujiu;

Position after_throws(const Rules& rules, const Position& start, const Habits& habits, int throws) {
  Match match(rules, start, habits, 1);
  for (int i = 0; i < throws && !match.over(); ++i) match.play_throw();
  return match.throws().back().before;
}

// Drawings are most of a file's bytes, and one seed has every part of one.
std::vector<std::string> game_seeds() {
  std::vector<std::string> seeds = {sample("sanliujiu-game.format-1.toml")};
  for (const BuiltinFile& file : builtin_files("sanliujiu/", ".toml")) {
    // `earlier` names a reading, and those follow the drawing.
    const bool is_whole = file.bytes.find("\nearlier =") != file.bytes.npos;
    seeds.emplace_back(is_whole ? file.bytes : file.bytes.substr(0, file.bytes.find("[drawing]")));
  }
  return seeds;
}

void run_game(const std::string& input) {
  const std::string text = decode_text(input);
  Rules rules = parse_game(text, "game");
  if (text.size() % 2 == 0 && !rules.about.options.empty()) {
    try {
      rules = parse_game(text, "game",
                         {rules.about.options.front().name, rules.about.options.back().name});
    } catch (const InputError&) {
      // Two options may change the same thing.
      rules = parse_game(text, "game", {rules.about.options.back().name});
    }
  }
  (void)position_text(rules, after_throws(rules, start_position(rules), parse_habits(rules), 40));
}

std::vector<std::string> position_seeds() {
  std::vector<std::string> seeds;
  for (const Rules& rules : builtin_games()) {
    const Position position = after_throws(rules, start_position(rules), parse_habits(rules), 15);
    seeds.push_back(with_pick(seeds.size(), position_text(rules, position)));
  }
  return seeds;
}

void run_position(const std::string& input) {
  const Rules& rules = picked_by(input, builtin_games());
  const Position position = parse_position(rules, after_pick(input));
  require(read_back(position_text(rules, position),
                    [&](const auto& text) { return parse_position(rules, text); }) == position,
          "a position survives its text");
  after_throws(rules, position, parse_habits(rules), 10);
}

void run_hold(const std::string& input) {
  static const Rules rules = builtin_game("qigai");
  after_throws(rules, start_position(rules), parse_habits(rules, split(input, "\n")), 3);
}

cli::sanliujiu::Record record_in(const std::string& text) {
  return cli::sanliujiu::read_record(cli::Fields({{"record", text}}, {"record"}));
}

std::vector<std::string> record_seeds() {
  return {sample("sanliujiu-record.format-1.toml"),
          "variant = 'chuchuzhan'\nthrowing = 'real'\nthrows = 't4 t0'",
          "variant = 'shicheng'\npeople = 'none'\nthrows = '1.1.0g1.2.3'"};
}

void run_record(const std::string& input) {
  cli::sanliujiu::Sitting sitting(record_in(decode_text(input)), 1);
  const std::string text = sitting_json(sitting, {})["record"];
  require(record_text(read_back(text, record_in)) == text, "a record survives its text");
  if (!sitting.played().empty()) sitting.undo();
}

}  // namespace
}  // namespace stones

namespace horses {
namespace {

using namespace shuanglu;

GameRecord random_game(const Rules& rules, const std::optional<Position>& start, int throws) {
  Random random(1);
  PlayGenerator generator(rules);
  GameRecord game(rules, kWhite, start);
  while (!game.outcome() && std::ssize(game.entries()) < throws) {
    const auto& outcomes = game.next_dice().outcomes();
    const Throw thrown = outcomes[random.below(static_cast<int>(outcomes.size()))];
    const std::span<const Play> plays = generator.generate(game.position(), thrown);
    game.add(thrown, plays[random.below(static_cast<int>(plays.size()))]);
  }
  return game;
}

std::vector<std::string> for_each_game(const std::function<std::string(const Rules&)>& text_of) {
  std::vector<std::string> seeds;
  for (const Rules& rules : builtin_games())
    seeds.push_back(with_pick(seeds.size(), text_of(rules)));
  return seeds;
}

// A game is played, saved and read again.
void play_from(const Rules& rules, const std::optional<Position>& start) {
  const MatchRecord match{.games = {random_game(rules, start, 12)}};
  const MatchRecord again = read_back(record_text(rules, match), [&](const auto& text) {
    return parse_record(rules, text, "record");
  });
  require(again.games.front().position() == match.games.front().position(),
          "a game survives its record");
}

std::vector<std::string> game_seeds() {
  std::vector<std::string> seeds = {sample("shuanglu-game.format-1.toml")};
  for (const Rules& rules : builtin_games()) seeds.push_back(rules_text(rules.id));
  return seeds;
}

void run_game(const std::string& input) {
  const Rules rules = parse_rules(decode_text(input), "game");
  play_from(rules, std::nullopt);
  (void)random_game(rules, std::nullopt, 100);
  (void)make_judge(rules, "ping").evaluator->evaluate(rules.start());
}

std::vector<std::string> position_seeds() {
  std::vector<std::string> seeds = for_each_game(
      [](const Rules& rules) { return position_text(random_game(rules, {}, 30).position()); });
  seeds.insert(seeds.end(), {"O4HPwATDgc/ABMA", "Abar:1,6:2,off:12 / 3:1", "M6:1,stakes:2 / 2:3",
                             "OXGID=-b----E-C---eE---c-e----B-:1:1:-1:31:2:6:0:7:10",
                             "OPosition ID: 4HPwATDgc/ABMA\nMatch ID: QonlAFAAKAAE"});
  return seeds;
}

void run_position(const std::string& input) {
  const Rules& rules = picked_by(input, builtin_games());
  const Situation given = parse_situation(rules, after_pick(input));
  play_from(rules, given.position);
  const Judge judge = make_judge(rules, std::nullopt);
  const Worth worth = Expectimax(*judge.evaluator, {given.match}).value(given.position, 0);
  require(std::isfinite(worth.equity), "a position has an equity");
}

std::vector<std::string> play_seeds() {
  std::vector<std::string> seeds = for_each_game([](const Rules& rules) {
    const GameRecord::Entry first = random_game(rules, {}, 1).entries().front();
    return throw_text(first.thrown) + "\n" + play_text(first.play);
  });
  seeds.insert(seeds.end(),
               {"O22\n13/11(2) 6/4/2", "A6,5\n24/13", "O33\n8 -> 5 (2)* 6 3 6-3! pass"});
  return seeds;
}

void run_play(const std::string& input) {
  const Rules& rules = picked_by(input, builtin_games());
  const std::string text = after_pick(input);
  const std::size_t end = std::min(text.find('\n'), text.size());
  PlayGenerator generator(rules);
  const Throw thrown = parse_throw(rules.dice, text.substr(0, end));
  (void)parse_play(rules.start(), generator.generate(rules.start(), thrown), text.substr(end));
}

std::string own_mat() {
  const Rules& rules = builtin_game("backgammon");
  return mat_text(rules, {.target = 5, .games = {random_game(rules, {}, kMaxThrows)}});
}

void run_mat(const std::string& input) {
  static const Judge judge = make_judge(builtin_game("backgammon"));
  Transcript transcript = read_mat(judge.evaluator->rules(), decode_text(input), "match");
  if (transcript.games.size() > 1)
    transcript.games.erase(transcript.games.begin(), transcript.games.end() - 1);
  const Review review = review_transcript(judge, transcript, 0, {});
  require(std::isfinite(review.sides[kWhite].luck + review.sides[kBlack].loss),
          "a match has a grade");
}

std::vector<std::string> record_seeds() {
  std::vector<std::string> seeds = for_each_game([](const Rules& rules) {
    return record_text(rules, {.target = 5, .games = {random_game(rules, {}, 6)}});
  });
  seeds.push_back(with_pick(0, sample("shuanglu-record.format-1.toml")));
  seeds.push_back("O" + sample("shuanglu-record.format-3.toml"));
  seeds.push_back("O" + own_mat());
  return seeds;
}

void run_record(const std::string& input) {
  const Rules& rules = picked_by(input, builtin_games());
  const MatchRecord match = parse_record(rules, decode_text(after_pick(input)), "record");
  require(read_back(
              record_text(rules, match),
              [&](const auto& text) {
                return parse_record(rules, text, "record");
              }).score() == match.score(),
          "a record survives its text");
}

std::string page_record_of(const std::string& text) {
  return cli::shuanglu::StepwiseGame(cli::Fields({{"record", text}}, {"record"})).record();
}

void run_page_record(const std::string& input) {
  const std::string text = page_record_of(decode_text(input));
  require(read_back(text, page_record_of) == text, "half a play survives its record");
}

void run_mix(const std::string& input) {
  const Rules& rules = builtin_games().front();
  Random random(1);
  (void)make_simple_player(rules, parse_mix(decode_text(input), "mix"))
      ->choose(rules.start(), rules.dice.outcomes().front(), random);
}

}  // namespace
}  // namespace horses

std::vector<Target> race_targets() {
  return {{"sanliujiu-game", stones::game_seeds, stones::run_game},
          {"sanliujiu-position", stones::position_seeds, stones::run_position},
          {"sanliujiu-hold", [] { return std::vector<std::string>{"1=0,1,1,1\nall=1,0.5,2"}; },
           stones::run_hold},
          {"sanliujiu-record", stones::record_seeds, stones::run_record},
          {"shuanglu-game", horses::game_seeds, horses::run_game},
          {"shuanglu-position", horses::position_seeds, horses::run_position},
          {"shuanglu-play", horses::play_seeds, horses::run_play},
          {"shuanglu-record", horses::record_seeds, horses::run_record},
          {"shuanglu-page-record", [] { return std::vector{sample("shuanglu-record.page.toml")}; },
           horses::run_page_record},
          {"shuanglu-mat",
           [] {
             return std::vector{sample("shuanglu-match.mat"), horses::own_mat()};
           },
           horses::run_mat},
          {"shuanglu-mix", [] { return std::vector{sample("shuanglu-mix.format-1.toml")}; },
           horses::run_mix}};
}

}  // namespace kiansom::fuzz

// Text, and what is written for 行參: positions, moves, rules, records, UCI and the web's requests.
#include <algorithm>
#include <cstdio>
#include <memory>

#include "cli/app/api.h"
#include "cli/app/common/fields.h"
#include "cli/app/common/other_files.h"
#include "cli/terminal/xingshen/match/uci_line.h"
#include "engine/common/builtin_data.h"
#include "engine/common/error.h"
#include "engine/common/line_reader.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/record.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/match/player.h"
#include "tests/fuzz/target.h"

namespace kiansom::fuzz {
namespace board {
namespace {

using namespace xingshen;
using Seeds = std::vector<std::string>;

const AnalyserOptions kSmallAnalyser{.hash_bytes = 1 << 20, .use_book = false};

// The built-in rules, and house rules with the rarer kinds of move.
const std::vector<Rules>& rule_sets() {
  static const std::vector<Rules> all = [] {
    std::vector<Rules> sets = builtin_rules();
    sets.push_back(parse_rules(sample("rules.format-1.toml"), "village"));
    sets.push_back(parse_rules("blocked = 'removes'", "clearing"));
    return sets;
  }();
  return all;
}

Game random_game(const Rules& rules, int seed) {
  Random random(seed);
  Game game(rules);
  while (!game.result() && game.moves().size() < 40) {
    const std::vector<Move> moves = game.legal_moves();
    game.play(moves[random.below(static_cast<int>(moves.size()))]);
  }
  return game;
}

Seeds for_each_rule_set(const std::function<std::string(const Game&)>& text_of) {
  Seeds seeds;
  for (std::size_t i = 0; i < rule_sets().size(); ++i) {
    seeds.push_back(with_pick(i, text_of(random_game(rule_sets()[i], static_cast<int>(i)))));
  }
  return seeds;
}

void run_text(const std::string& input) {
  (void)with_suggestion({}, input, std::vector<std::string>{"analyse", "進階版"});
  (void)display_width(excerpt(input));
  std::string bytes = input + "\n";
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(fmemopen(bytes.data(), bytes.size(), "r"));
  for (LineReader reader(file.get(), 100); const std::optional<std::string> line = reader.next();) {
    require(line->find_first_of("\r\n") == std::string::npos, "a line holds no line end");
  }
  const std::string plain = plain_text(decode_text(input));
  require(plain_text(plain) == plain, "plain text stays as it is");
  (void)parse_integer(trim(plain), "it", 0, 1'000'000);
}

void run_position(const std::string& input) {
  const Rules& rules = picked_by(input, rule_sets());
  const Game game(rules, parse_position(rules, after_pick(input)));
  require(
      read_back(position_text(game.position()),
                [&](const auto& text) { return parse_position(rules, text); }) == game.position(),
      "a position survives its text");
  for (const Engine engine : {Engine::kAlphaBeta, Engine::kMcts}) {
    const Analysis analysis =
        Analyser(kSmallAnalyser).analyse(game, {.limits = {.nodes = 50}, .engine = engine});
    require(analysis.lines.empty() == game.result().has_value(), "there is a move or a result");
  }
}

void run_moves(const std::string& input) {
  Game game(picked_by(input, rule_sets()));
  game.play_moves(after_pick(input));
  Game again(game.rules());
  read_back(moves_text(game.moves()), [&](const auto& text) { again.play_moves(text); });
  require(again.moves() == game.moves(), "moves survive their text");
}

void run_rules(const std::string& input) {
  const Rules rules = parse_rules(decode_text(input), "house");
  require(read_back(rules_toml(rules), [](const auto& text) { return parse_rules(text, "house"); })
                  .choices() == rules.choices(),
          "rules survive their text");
  (void)random_game(rules, 1);
}

void run_record(const std::string& input) {
  const std::string decoded = decode_text(input);
  (void)cli::what_else_it_is(decoded, cli::WantedFile::kRecord);
  const Record record = parse_record(decoded, 1);
  const Record again = read_back(record_text(record),
                                 [](const auto& text) { return parse_record(decode_text(text)); });
  const Game& game = record.game();
  require(again.game().moves() == game.moves() && again.tags() == record.tags() &&
              again.outcome() == record.outcome() && again.game().start() == game.start() &&
              again.game().quiet_plies() == game.quiet_plies() &&
              again.game().rules().choices() == game.rules().choices(),
          "a record survives its text");
}

void run_other_file(const std::string& input) {
  const std::string text = decode_text(input);
  if (!cli::what_else_it_is(text, cli::WantedFile::kRules)) throw InputError("it is not known");
}

void run_uci(const std::string& input) {
  cli::Skipped skipped([](const Message& note) { (void)note.english(); });
  const auto [command, words, value] = cli::split_uci_line(input, skipped);
  if (command == "position") (void)cli::uci_position(rule_sets().front(), words, skipped);
  if (command == "setoption") (void)cli::uci_option_name(words);
  if (command != "go") return;
  Game game(rule_sets().front());
  game.play_moves("a7 b4 d7 f2");
  const cli::UciGo go = read_back(
      input, [&, &words = words](const auto&) { return cli::uci_go(game, words, skipped); });
  const auto& [seconds, depth, nodes] = go.limits;
  require(go.is_infinite != (seconds || depth || nodes), "a search is infinite or has a limit");
  require(seconds.value_or(0) >= 0 && depth.value_or(1) >= 1 && depth.value_or(1) <= kMaxDepth,
          "the limits are in range");
}

// The input is a route, a line break and a body. Every search is stopped as it begins.
void run_request(const std::string& input) {
  static const cli::Api api({.analyser = kSmallAnalyser, .max_seconds = 1});
  const std::size_t end = std::min(input.find('\n'), input.size());
  const cli::Route* route = api.find(input.substr(0, end));
  if (route == nullptr) throw InputError("no such route");
  const std::atomic<bool> stop = true;
  (void)cli::json_text(route->answer(
      cli::Fields(cli::parse_request(input.substr(end)), route->fields), {.stop = &stop}, {}));
}

Seeds request_seeds() {
  const auto request = [](const std::string& route, const std::string& body) {
    return route + "\n{" + body + "}";
  };
  return {
      request("game", R"("rules": "expert", "moves": ["d6 a7", "b4"], "resign": "white", "at": 1,
                         "tags": {"Black": "阿明"}, "comments": {"2": "hm"})"),
      request("game", R"("record": "[Result \"draw\"] d6 a7 {no} b4", "game": 1, "keep": 2)"),
      request("moves",
              R"("rules_toml": "tan = 'all'", "position": "BB.B..../WW...W../..B..... b slide")"),
      request("analyse", R"("moves": "d6", "depth": 1, "lines": 2, "engine": "mcts", "time": 0.5)"),
      request("advise", R"("moves": "d6 a7", "nodes": 10)"),
      request("reply", R"("moves": "d6", "level": "novice", "seed": 3)"),
      request("review", R"("moves": "d6 a7", "depth": 1)"),
      request("sanliujiu/show", R"("variant": "zuochao", "options": [], "players": 3)"),
      request("sanliujiu/show", R"("variant": "qigai", "position": "1 2 3")"),
      request("shuanglu/show", R"("variant": "ping", "position": "6:2,1:1 / 3:2")")};
}

Seeds record_seeds() {
  Seeds seeds = {
      sample("record.format-1.som"),
      "［Position “BB.B..../WW...W../..B..... b slide”］\n1. a7-a4!? (d7-g7) # so\n1-0",
      ("% pgn\n[Rules\n\"da-san-qi\"] 1 a7 $1 b6 ; no\n2. d7 (2. g7 {:)} f6) f6 3. g7!? {c} xb6 "
       "$14 "
       "*\n1. d6 *"),
      R"([Site "Sanmill"] [Variant "Da San Qi"] [White "a"] a7 b6 g7 f6 d6 c3 d5 e3 d7xb6?xf6 1-0)",
      R"([Variant "Da San Qi"] [SetUp "1"]
         [FEN "*@@*****/O*O*@***/O******* b m s 3 0 3 0 0 0 -1 -1 -1 -1 0 7 20 ids:nodes"] 1... e5-d5)"};
  for (const Rules& rules : rule_sets())
    seeds.push_back(record_text(Record(random_game(rules, 1))));
  return seeds;
}

Seeds rules_seeds() {
  Seeds seeds = {sample("rules.format-1.toml"), "Ｔａｎ ＝ “all” # x\nname = '''a\nb'''"};
  for (const BuiltinFile& file : builtin_files("xingshen/rules/", ".toml")) {
    seeds.emplace_back(file.bytes);
  }
  return seeds;
}

Seeds position_seeds() {
  Seeds seeds = for_each_rule_set([](const Game& game) { return position_text(game.position()); });
  seeds.insert(seeds.end(),
               {"AW..B.xBW/.W.W...B/..BBB... w place", "AWBBWWBBW/BWWBBBWB/WWBBWWBW b remove",
                "A.BBWWBBW/BWWBBBWB/WWBBWWBW w remove", "H.BBWWBBW/BWWBBBWB/WWBBWWBW b slide"});
  return seeds;
}

std::vector<Target> targets() {
  return {
      {"text",
       [] {
         return Seeds{"１，０００\r\n", "\xEF\xBB\xBF 1e3",
                      std::string("\xFF\xFE\x37\0\r\0\n\0", 8)};
       },
       run_text},
      {"position", position_seeds, run_position},
      {"moves",
       [] { return for_each_rule_set([](const Game& game) { return moves_text(game.moves()); }); },
       run_moves},
      {"rules", rules_seeds, run_rules},
      {"record", record_seeds, run_record},
      {"other-file",
       [] {
         return Seeds{"(;FF[4]GM[6];B[31qtst])",
                      "; [Site \"x\"]\n 7 point match\n\n Game 1\n",
                      "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10",
                      "{\"a\": 1}",
                      "BB.B..../WW...W../..B..... b slide",
                      sample("shuanglu-record.format-2.toml"),
                      sample("sanliujiu-game.format-1.toml")};
       },
       run_other_file},
      {"uci",
       [] {
         return Seeds{"position startpos moves d6 a7 b4 g7 f4 d7 xd6 a1",
                      "position fen BB.B..../WW...W../..B..... b slide moves g4-g7xb6",
                      "go btime 900 wtime 100 binc 5 winc 5 movestogo 9",
                      "go depth 3 nodes 10 movetime 5",
                      "setoption name Hash value 16",
                      "joho go ponder searchmoves g7 xb4 g7 d6 mate 2 nodes 0 infinite"};
       },
       run_uci},
      {"player",
       [] {
         return Seeds{"club,threads=2", "mcts,time=0.1,hash=8,book=off,tables=off,name=a",
                      "uci=./engine,arg=-q,option.Hash=16,removals=split,timeout=5,nodes=9"};
       },
       [](const std::string& input) { (void)parse_player(input, {}); }},
      {"request", request_seeds, run_request}};
}

}  // namespace
}  // namespace board

std::vector<Target> xingshen_targets() { return board::targets(); }

}  // namespace kiansom::fuzz

"""Faults that similar programs have shipped. tests/README.md lists the tests of the others."""
import unittest

from samples import QUICK, SIX_STONES, SampleTest

ENGINES = ("alphabeta", "mcts")


class Pitfalls(SampleTest):
    def test_a_pasted_full_board_is_searched_for_the_right_side(self):
        for board, side, victim in [("WBBWWBBW/BWWBBBWB/WWBBWWBW", "b", "W"),
                                    (".BBWWBBW/BWWBBBWB/WWBBWWBW", "w", "B")]:
            game = ["--position", f"{board} {side} remove"]
            for engine in ENGINES:
                best = self.json("analyse", *game, "--engine", engine, "--nodes", "500", *QUICK)
                after = self.json("moves", *game, "--moves", best["best"])["position"]
                self.assertEqual(after.count(victim), 11)
        self.assertIn("12 black stones", self.run_program(
            "analyse", "--position", "BBBWWW../......../........ w remove", status=2))

    def test_a_line_that_was_cut_short_claims_no_false_result(self):
        self.install_table()
        claims = 0
        for position in ("W.W.B.B./.B...W../........ b slide", SIX_STONES):
            analyse = ["analyse", "--position", position, "--lines", "20", *QUICK]
            truth = {line["move"]: line["proven"]
                     for line in self.json(*analyse, "--depth", "1")["lines"]}
            for engine in ENGINES:
                for nodes in (3 ** power for power in range(1, 9)):
                    for line in self.json(*analyse, "--no-tables", "--engine", engine,
                                          "--nodes", str(nodes))["lines"]:
                        self.assertIn(line["proven"], (None, truth[line["move"]]))
                        self.assertEqual(abs(line["score"]) > 10_000, line["proven"] is not None)
                        claims += line["proven"] is not None
        self.assertGreater(claims, 10)

    def test_the_longest_game_is_read_and_searched(self):
        tags = f'[Rule "repetitions = 0"] [Rule "quiet_plies = 0"] [Position "{SIX_STONES}"]\n'
        self.write("long", tags + "a4-a7 g4-g7 a7-a4 g7-g4\n" * 25_000)
        for engine in ENGINES:
            self.assertTrue(self.json("analyse", "--record", "long", "--engine", engine,
                                      "--nodes", "2000", *QUICK)["best"])
        self.assertIn("limit of 100000 plies",
                      self.run_program("moves", "--record", "long", "--moves", "a4-a7", status=2))

    def test_a_score_says_whose_it_is(self):
        for moves, side in [("d6", "White"), ("d6 b4", "Black")]:
            self.assertIn(f"for {side}, who is to move",
                          self.run_program("analyse", "--moves", moves, "--depth", "2", *QUICK))

    def test_games_begun_together_have_their_own_dice(self):
        games = [self.start(["shuanglu", "play", "ping", "--record", name]) for name in "ab"]
        for game in games:
            game.communicate()
        self.assertNotEqual(self.read("a"), self.read("b"))


if __name__ == "__main__":
    unittest.main()

"""repertoire, its drill, level openings and the swap rule, as a person meets them."""
import re
import unittest
from pathlib import Path

from program import ProgramTest

WEIGHTS = Path(__file__).parents[3] / "data/xingshen/weights"


class RepertoireTest(ProgramTest):
    def test_each_saved_line_opens_as_a_game(self):
        lines = self.json("repertoire", "--moves", "d6", "--as", "black", "--plies", "2",
                          "--save", "lines.som")["lines"]
        for number, line in enumerate(lines, 1):
            saved = self.json("moves", "--record", "lines.som", "--game", str(number))
            self.assertEqual(saved, self.json("moves", "--moves", " ".join(["d6", *line["moves"]])))

    def test_a_try_that_gives_up_a_stone_says_so(self):
        for moves, note in [("b6 f2 f4", "6 of 20; g1 gives up a stone"), ("a7 d6 g4", "5 of 20")]:
            [line] = self.json("repertoire", "--moves", moves, "--plies", "1")["lines"]
            self.assertEqual(line["summary"], f"winning replies to each try: {note}")
            self.assertEqual(line["tries"][0]["sacrifice"], "stone" in note)

    def test_a_missed_line_comes_back_and_another_win_is_no_slip(self):
        words = ("repertoire", "--moves", "a7 d6", "--plies", "1")
        [[due]] = [line["moves"] for line in self.json(*words)["lines"]]
        other = "d1" if due != "d1" else "d7"
        said = self.run_program(*words, "--drill", typed=f"c5\ng7\n{due}\n{other}\n{due}\n")
        self.assertRegex(said, rf"(?s)c5 is proven only to draw.*g7 is proven to lose, to d7"
                               rf".*will come back.*A line that you missed.*{other} is proven to "
                               rf"win too.*Right.*1 of 1.*Lines that you missed")

    def test_the_drill_turns_the_board(self):
        first_moves = set()
        for seed in range(12):
            said = self.run_program("repertoire", "--as", "white", "--plies", "2", "--drill",
                                    "--seed", str(seed))
            first_moves.add(re.search(r"Black places (\w\d)", said).group(1))
        self.assertGreater(len(first_moves), 4)


class FairGameTest(ProgramTest):
    def test_a_swap_is_saved_resumed_and_undone(self):
        said = self.run_program("play", "--swap", "--level", "perfect", "--time", "0.01", "--save",
                                "game.som", typed="d6\nb4\nf4\n")
        self.assertIn("Kiansom (perfect) swaps, and plays Black.", said)
        for tag in ('[Black "Kiansom (perfect)"]', '[White "Player"]', '[SwapChoice "swap"]'):
            self.assertIn(tag, self.read("game.som"))
        said = self.run_program("play", "--record", "game.som", "--time", "0.01",
                                typed="undo\nundo\nundo\na7\nd7\na1\n")
        self.assertRegex(said, r"(?s)^Black: Kiansom.*Took back f4.*\(perfect\) keeps White")

    def test_a_choice_that_is_still_open_is_resumed(self):
        self.run_program("play", "--swap", "--as", "white", "--moves", "a7 b6", "--seed", "1",
                         "--level", "perfect", "--save", "game.som")
        self.assertEqual(self.json("analyse", "--record", "game.som", "--depth", "1")["proven"],
                         "draw")
        said = self.run_program("play", "--record", "game.som", "--time", "0.01",
                                typed="swap\nswap\nundo\nkeep\n")
        self.assertRegex(said, r"(?s)Player swaps, and plays Black\.\nWhite places.*no choice of "
                               r"colours.*Took back.*Player keeps White")

    def test_a_game_and_a_match_begin_with_the_listed_openings(self):
        listed = self.json("openings", "--plies", "2", "--count", "2")["openings"]
        self.run_program("play", "--opening", "2", "--opening-plies", "2", "--save", "game.som")
        self.assertEqual(self.json("moves", "--record", "game.som")["position"],
                         listed[1]["position"])
        self.json("match", "novice", "novice", "--games", "2", "--moves", "a7", "--openings",
                  "level", "--opening-plies", "2", "--records", "games.som")
        opening = re.search(r"1\. (\w\d \w\d 2\. \w\d)", self.read("games.som")).group(1)
        self.assertEqual(self.json("analyse", "--moves", opening, "--depth", "1")["proven"], "draw")

    def test_given_weights_rank_the_openings_and_are_not_called_borrowed(self):
        (self.folder / "house.toml").write_text("blocked = 'passes'")
        words = ("openings", "--rules", "house.toml", "--plies", "1")
        borrowed = self.json(*words)
        own = self.json(*words, "--weights", str(WEIGHTS / "expert.weights"))
        self.assertIn("pass --weights", borrowed["notes"][0])
        self.assertEqual(own["notes"], [])
        self.assertNotEqual(own["openings"], borrowed["openings"])

    def test_a_match_credits_each_win_to_the_player_who_swapped(self):
        report = self.json("match", "club", "beginner", "--games", "4", "--swap", "--opening-plies",
                           "1", "--records", "games.som")
        self.assertEqual((report["wins"], report["swaps"]), (4, [2, 2]))
        self.assertEqual(re.findall(r'\[Black "(\w+)', self.read("games.som")),
                         ["beginner", "club"] * 2)


if __name__ == "__main__":
    unittest.main()

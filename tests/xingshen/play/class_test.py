"""Placing puzzles at the prompt, and the sheets for a class."""
import unittest
from xml.etree import ElementTree

from program import ProgramTest

ONE_PUZZLE = ("puzzle", "--theme", "double-threat", "--difficulty", "medium", "--count", "1",
              "--seed", "5", "--no-tables")


def words_of(picture):
    return " ".join(" ".join(ElementTree.fromstring(picture).itertext()).split())


class PuzzleTest(ProgramTest):
    def test_a_wrong_placement_is_told_why_and_the_right_one_solves(self):
        [puzzle] = self.json(*ONE_PUZZLE)["puzzles"]
        self.assertEqual((puzzle["phase"], puzzle["difficulty"]), ("place", "medium"))
        self.assertEqual(sorted(it["move"] for it in puzzle["tries"]),
                         sorted(self.json("moves", "--position", puzzle["position"])["moves"]))
        wrong = next(it["move"] for it in puzzle["tries"] if it["proven"] == "loss")
        said = self.run_program(*ONE_PUZZLE, typed=f"{wrong}\nhint\n{puzzle['best']}\n")
        self.assertRegex(" ".join(said.split()), f"{wrong} loses with best play: .*Try again.*"
                         "double threat.*ring.*Solved!.*a double threat: .*You solved 1 of 1")

    def test_a_set_rises_and_depends_on_its_seed_alone(self):
        first, again, other = (self.json("puzzle", "--phase", "place", "--seed", seed)["puzzles"]
                               for seed in "112")
        self.assertEqual([puzzle["depth"] for puzzle in first], [1, 1, 2, 2, 3, 3])
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)


class SheetTest(ProgramTest):
    def test_answers_are_on_pages_of_their_own(self):
        words = ("sheet", "puzzles", "--phase", "place", "--difficulty", "2", "--count", "7")
        sheets = self.json(*words, "--svg", "puzzles.svg", "--answers", "answers.html")
        self.assertEqual([len(sheets["pages"]), len(sheets["answer_pages"])], [2, 2])
        for index, puzzle in enumerate(sheets["puzzles"]):
            self.assertIn(puzzle["best"], words_of(sheets["answer_pages"][index // 6]))
            self.assertNotIn(puzzle["best"], words_of(self.read("puzzles.svg")).split("}", 1)[1])
        size = ElementTree.fromstring(self.read("puzzles.svg")).attrib
        self.assertEqual((size["width"], size["height"]), ("210mm", "594mm"))
        self.assertEqual(self.read("answers.html").count('height="297mm"'), 2)

    def test_no_sheet_is_saved_over_another(self):
        for option in ("--answers", "--svg"):
            said = self.run_program("sheet", "puzzles", "--html", "out", option, "./out", status=2)
            self.assertIn("name the same file", said)
        self.assertEqual(list(self.folder.glob("out*")), [])

    def test_each_drawn_capture_is_legal_and_the_only_one_of_its_move(self):
        (self.folder / "odd.toml").write_text("tan = 'diagonals'\nthoa = 'verticals'\n"
                                              "kong = 'spokes'\n")
        for rules, calls in [("standard", 4), ("literal", 4), ("odd.toml", 4), ("kiansam", 3),
                             ("da-san-qi", 1)]:
            sheet = self.json("sheet", "rules", "--rules", rules)
            self.assertEqual(len(sheet["examples"]), calls)
            self.assertEqual(words_of(sheet["pages"][0]).count("do not have this"), 4 - calls)
            for example in sheet["examples"]:
                shown = self.run_program("show", "--rules", rules, "--position",
                                         example["position"], "--moves", example["move"])
                self.assertIn(f"{example['call']} takes", shown)
                self.assertEqual(shown.count(" takes "), 1)

    def test_the_rules_sheet_follows_each_house_rule(self):
        standard = words_of(self.json("sheet", "rules")["pages"][0])
        for rule, told in [("first_slider = 'white'", "White starts"),
                           ("full_board = 'black-loses'", "none, Black loses"),
                           ("full_board = 'draw'", "none, the game is drawn"),
                           ("blocked = 'passes'", "you pass"),
                           ("blocked = 'removes'", "and slide there"),
                           ("som_takes = 'one-per-line'", "a stone each"),
                           ("som_protects = true", "has no other"),
                           ("repetitions = 5", "5 times"), ("quiet_plies = 40", "40 slides"),
                           ("tan = 'spokes'", "lines: spokes"), ("name = '<b>&'", "<b>& rules")]:
            (self.folder / "house.toml").write_text(rule)
            self.assertIn(told, words_of(self.json("sheet", "rules", "--rules", "house.toml")
                                         ["pages"][0]))
            self.assertNotIn(told, standard)


if __name__ == "__main__":
    unittest.main()

"""Proving, exporting and refereeing, as a user does them."""
import csv
import os
import subprocess
import unittest
from pathlib import Path

from program import ProgramTest

REFEREE = os.path.abspath(os.environ["REFEREE"])
SAMPLES = Path(__file__).resolve().parents[2] / "formats"
LATE = "xxxxxxxx/xxxxxxWx/........ b place"  # it ends with nine stones at most
HOUSE_RULES = """name = "house"
thoa = ["sides", "diagonals"]
kong = ["horizontals"]
som_takes = "one-per-line"
som_protects = true
first_slider = "white"
"""
VALUES = ["win", "draw", "loss"]


class Proofs(ProgramTest):
    def referee(self, text):
        (self.folder / "shown.txt").write_bytes(text.encode())
        done = subprocess.run([REFEREE, "shown.txt", "kiansom/tables"], capture_output=True,
                              encoding="utf-8", timeout=120, **self.place)
        return done.returncode, done.stdout + done.stderr

    def assert_each_change_is_rejected(self, text, rows):
        lines = text.splitlines()
        for row in rows:
            words = lines[row].split()
            for value in (it for it in VALUES if it != words[3] and words[3] in VALUES):
                changed = [*lines[:row], " ".join([*words[:3], value, *words[4:]]),
                           *lines[row + 1:]]
                status, said = self.referee("\n".join(changed))
                self.assertEqual((status, said[:9]), (1, "Rejected:"), changed[row])

    def test_a_check_of_a_book_that_runs_out_of_time_says_so(self):
        check = self.json("book", "verify", "--rules", "expert", "--time", "0")
        self.assertEqual((check["entries"], check["complete"]), (0, False))

    def test_advice_says_what_it_needs_then_proves_and_remembers(self):
        advise = ["advise", "--position", LATE, "--depth", "1"]
        self.assertRegex(self.run_program(*advise),
                         r"8 of the 8 moves are only estimated; 'kiansom tablebase build' "
                         r"\(about \d+ \w+, [\d.]+ GB of disk\) and then 'advise --prove'")
        self.assertIn("needs the standard tables up to 9 stones",
                      self.run_program(*advise, "--prove", status=1))
        self.assertIn("needs the tables",
                      self.run_program(*advise, "--prove", "--no-tables", status=2))

        self.run_program("tablebase", "build", "--max-stones", "9")
        hurried = [*advise, "--nodes", "1"]
        self.assertIn(None, [it["proven"] for it in self.json(*hurried)["placements"]])
        out_of_time = self.json(*advise, "--prove", "--time", "0")
        self.assertIn(None, [it["proven"] for it in out_of_time["placements"]])
        values = {it["move"]: it["proven"] for it in self.json(*advise, "--prove")["placements"]}
        for move, value in values.items():
            reply = self.json("solve", "--position", LATE, "--moves", move, "--plain")["proven"]
            self.assertEqual(VALUES.index(value), 2 - VALUES.index(reply))
        self.assertEqual({it["move"]: it["proven"] for it in self.json(*hurried)["placements"]},
                         values)
        self.assertNotIn("only estimated", self.run_program(*hurried))

    def test_a_house_rule_is_solved_from_nothing_and_the_referee_agrees(self):
        (self.folder / "house.toml").write_text(HOUSE_RULES)
        game = ["--rules", "house.toml", "--position", LATE]
        value = self.json("solve", *game, "--from-nothing")["proven"]
        written = self.json("book", "certify", "proof.txt", *game)
        self.assertEqual((written["proven"], written["assumed"]), (value, 0))
        text = self.read("proof.txt")
        status, said = self.referee(text)
        self.assertEqual(status, 0, said)
        self.assertIn(f"Accepted: {LATE} {value}", said)
        self.assertRegex(said, r"Taken on trust:(.|\n)*\d+ values of sliding positions")
        self.assert_each_change_is_rejected(text, [2, 3, written["claims"] + 1])

    def test_the_book_certifies_that_black_wins(self):
        self.run_program("book", "certify", "proof.txt", "--plies", "3")
        text = self.read("proof.txt")
        status, said = self.referee("\ufeff" + text.replace("\n", "\r\n\r\n"))
        self.assertEqual(status, 0, said)
        self.assertIn(f"the {text.count('assumed')} claims that are marked as assumed", said)
        lines = text.splitlines()
        self.assert_each_change_is_rejected(text, range(2, len(lines)))
        # The answer to one of White's moves may happen to serve for another, and leave a spare.
        spare = [lines[row] for row in range(3, len(lines))
                 if self.referee("\n".join(lines[:row] + lines[row + 1:]))[0] != 1]
        self.assertLess(len(spare), text.count("assumed") / 4)
        self.assertTrue(all(line.endswith("assumed") for line in spare), spare)

    def test_an_extended_book_keeps_every_entry_whatever_the_limit(self):
        rules = ["--rules", "da-san-qi"]
        self.run_program("book", "build", "more.book", *rules, "--extend", "--entries", "1",
                         "--hash", "1")
        self.assertEqual(self.json("book", "stats", "more.book", *rules),
                         self.json("book", "stats", *rules))

    def test_the_referee_accepts_the_sample(self):
        self.assertEqual(self.referee((SAMPLES / "certificate.format-1.txt").read_text())[0], 0)

    def test_the_export_has_every_opening_with_its_value(self):
        self.run_program("book", "export", "openings.csv", "--plies", "3")
        with open(self.folder / "openings.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual([sum(row["ply"] == str(ply) for row in rows) for ply in range(4)],
                         [1, 4, 46, 428])
        for row in rows[::60]:
            solved = self.json("solve", "--moves", row["moves"])
            self.assertEqual((solved["position"], solved["proven"]),
                             (row["position"], row["value"]))
        self.assertIn("openings.csv", self.run_program("book", "export", "openings.csv", status=2))


if __name__ == "__main__":
    unittest.main()

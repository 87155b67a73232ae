"""play, puzzle and review, as a person at a terminal meets them."""
import fcntl
import os
import pty
import re
import select
import subprocess
import termios
import unittest
from xml.etree import ElementTree

from program import KIANSOM, ProgramTest

PROMPT = re.compile(rb"\n(Black|White|over|take)> $")
UP_ARROW = "\x1b[A"
BACKSPACE = "\x7f"


class Terminal:
    def __init__(self, test, *words):
        self.master, slave = pty.openpty()
        self.process = subprocess.Popen(
            [KIANSOM, *words], stdin=slave, stdout=slave, stderr=slave, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0), **test.place)
        os.close(slave)
        test.addCleanup(self.close)
        self.screen = self.read()

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def read(self):
        """Up to the next prompt, or to the program's end."""
        seen = b""
        while not PROMPT.search(seen):
            assert select.select([self.master], [], [], 100)[0], seen
            try:
                seen += os.read(self.master, 65536)
            except OSError:
                return seen.decode()
        # The prompt comes just before the editor takes over the keys.
        while termios.tcgetattr(self.master)[3] & termios.ICANON:
            select.select([], [], [], 0.001)
        return seen.decode()

    def type(self, keys, end="\r"):
        os.write(self.master, (keys + end).encode())
        self.screen = self.read()
        return self.screen


class PlayTest(ProgramTest):
    def test_a_whole_game_is_played_undone_saved_loaded_and_reviewed(self):
        terminal = Terminal(self, "play", "--level", "casual", "--seed", "1", "--time", "0.02")
        self.assertIn("Black places d6", terminal.type("d7" + BACKSPACE + "6"))
        self.assertRegex(terminal.type("undo"), r"Took back d6 \w\d\.")
        self.assertIn("Black: 0 on the board, 12 in hand", terminal.screen)
        self.assertIn("Black places d6", terminal.type(UP_ARROW * 2))
        terminal.type("comment 好棋，{really}")
        self.assertRegex(terminal.type("hint"), r"Try \w\d")
        self.assertIn("Saved to", terminal.type("save 棋譜.som"))
        self.assertIn("exists; to replace it", terminal.type("save 棋譜.som"))
        terminal.type("quit")
        self.assertEqual(terminal.process.wait(), 0)

        terminal = Terminal(self, "play", "--as", "both", "--seed", "1", "--time", "0.02")
        self.assertIn("White: Kiansom (casual)", terminal.type("load 棋譜.som"))
        transcript = ""
        while not terminal.screen.endswith("over> "):
            transcript += terminal.type(terminal.type("moves").split()[1])
        self.assertIn("White wins", terminal.screen)
        self.assertRegex(transcript, "(som 參|taⁿ 擔|thoa 拖|kòng 摃)! ")
        self.assertIn("The game was decided by Black's", terminal.type("review"))
        terminal.type("save! 棋譜.som")
        self.assertEqual(self.json("moves", "--record", "棋譜.som")["result"], "white")

        review = ("review", "棋譜.som", "--depth", "4", "--out", "notes.som", "--svg", "graph.svg")
        report = self.json(*review)
        self.assertEqual(report["moves"][report["deciding_ply"] - 1]["side"], "black")
        self.assertIn("{好棋，{really\\}", self.read("notes.som"))
        self.assertRegex(self.read("notes.som"), r"\[review\] (Blunder|Mistake)")
        self.assertIn(report["summary"], ElementTree.fromstring(self.read("graph.svg")).itertext())
        self.assertIn("already exists", self.run_program(*review, status=2))

    def test_ctrl_c_keeps_the_game(self):
        terminal = Terminal(self, "play", "--as", "both")
        terminal.type("d6")
        select.select([], [], [], 0.2)
        path = re.search(r"--record (\S+)", terminal.type("\x03", end="")).group(1)
        self.assertEqual(terminal.process.wait(), 0)
        self.assertIn("1. d6", self.read(path))

    def test_a_capture_that_is_not_called_is_lost(self):
        self.run_program("play", "--as", "both", "--must-call", "--moves", "d6 a7 b6 g7", "--save",
                         "game.som", typed="d7\nundo\nＤ７　擔\na1\nf6 som\na1\nb2\nresign\n")
        self.assertIn("3. d7 a1 4. f6xa1 b2", self.read("game.som"))
        self.assertIn('[Termination "resignation"]', self.read("game.som"))
        said = self.run_program("play", "--as", "both", "--must-call", "--moves", "d6 a7 b6 g7",
                                typed="d7 som\n")
        self.assertIn("not called, so it takes nothing", said)

    def test_a_puzzle_takes_only_its_solution(self):
        words = ("puzzle", "--depth", "1", "--count", "1", "--seed", "5")
        puzzle = self.json(*words)["puzzles"][0]
        moves = self.json("moves", "--position", puzzle["position"])["moves"]
        wrong = next(move for move in moves if move != puzzle["best"])
        said = self.run_program(*words, typed=f"{wrong}\n{puzzle['best']}\n")
        self.assertRegex(said, r"(?s)does not win in time.*Solved!.*You solved 1 of 1")


if __name__ == "__main__":
    unittest.main()

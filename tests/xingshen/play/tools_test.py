"""uci, and match against outside programs."""
import subprocess
import sys
import unittest

from program import KIANSOM, ProgramTest

FAULTY = """import sys
for line in sys.stdin:
    word = line.split()[0]
    if word == "go" and sys.argv[1] == "crash":
        sys.exit(1)
    if word == "go" and sys.argv[1] == "illegal move":
        print("bestmove d4", flush=True)
    print({"uci": "uciok", "isready": "readyok"}.get(word, "info"), flush=True)
"""

# Our own engine, made to give a som's victim as a move of its own.
SPLITTER = """import subprocess, sys
victim = None
for line in sys.stdin:
    word = line.split()[0]
    if word == "position":
        position = line
        assert all("x" not in move[1:] for move in line.split())
    elif word == "go" and victim:
        print("info score 0 bestmove x" + victim, flush=True)
        victim = None
    elif word == "go":
        said = subprocess.run([sys.argv[1], "uci", "--hash", "1", "--no-book"], text=True,
                              input=position + line, capture_output=True).stdout
        step, _, victim = said.split()[-1].partition("x")
        print("info score 0 bestmove", step, flush=True)
    else:
        print({"uci": "uciok", "isready": "readyok"}.get(word, "info"), flush=True)
"""


class ToolsTest(ProgramTest):
    def script(self, text, argument):
        (self.folder / "engine.py").write_text(text)
        return f"uci={sys.executable},arg=engine.py,arg={argument}"

    def test_uci_answers_while_it_searches_and_survives_bad_lines(self):
        with subprocess.Popen([KIANSOM, "uci"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              encoding="utf-8", bufsize=1, **self.place) as engine:
            def ask(lines, until):
                engine.stdin.write(lines + "\n")
                said = [engine.stdout.readline()]
                while said[-1] and not said[-1].startswith(until):
                    said.append(engine.stdout.readline())
                return "".join(said)

            self.assertIn("option name Rules", ask("uci", "uciok"))
            said = ask("position startpos moves d6 a7 b4 g7\nposition startpos moves d6 d6\n"
                       "go depth\nsetoption name Hash value -1\n\x00\xff\nisready", "readyok")
            self.assertEqual(said.count("info string error"), 4)
            self.assertNotIn("bestmove", ask("go infinite\nisready", "readyok"))
            self.assertRegex(ask("stop", "bestmove"), r"bestmove \w\d")
            said = ask("setoption name MultiPV value 2\ngo depth 3", "bestmove")
            self.assertIn("multipv 2", said)
            said = ask("position fen W.W.B.B./.B...W../........ b slide\ngo btime 900", "bestmove")
            self.assertRegex(said, r"(?s)score mate 1 .*bestmove d6-d7")
            engine.stdin.write("go infinite\nquit\n")
            self.assertEqual(engine.wait(60), 0)

    def test_our_engine_through_uci_plays_as_it_does_inside(self):
        result = self.json("match", f"uci={KIANSOM},arg=uci,option.OwnBook=false",
                           "alphabeta,book=off", "--depth", "3", "--games", "4",
                           "--rules", "expert", "--records", "games.som")
        self.assertEqual((result["faults"], result["pairs"]), ([], [0, 0, 2, 0, 0]))
        self.assertIsNotNone(self.json("moves", "--record", "games.som", "--game", "4")["result"])

    def test_a_program_may_give_its_victim_separately(self):
        result = self.json("match", self.script(SPLITTER, KIANSOM) + ",removals=split", "beginner",
                           "--depth", "2", "--games", "2", "--records", "games.som")
        self.assertEqual((result["faults"], result["wins"]), ([], 2))
        self.assertRegex(self.read("games.som"), r"\dx[a-g]")

    def test_a_fault_loses_the_game_and_is_reported(self):
        for kind in ("crash", "silence", "illegal move"):
            player = self.script(FAULTY, kind) + (",timeout=0.3" if kind == "silence" else "")
            result = self.json("match", "beginner", player, "--games", "2")
            self.assertEqual(result["wins"], 2)
            faults = [(fault["player"], fault["kind"]) for fault in result["faults"]]
            self.assertEqual(faults, [(2, kind)] * 2)

    def test_a_missing_program_or_option_is_bad_input(self):
        self.assertIn("cannot run", self.run_program("match", "uci=./absent", "club", status=2))
        player = f"uci={KIANSOM},arg=uci,option.Hahs=1"
        self.assertIn("no option 'Hahs'", self.run_program("match", player, "club", status=2))


if __name__ == "__main__":
    unittest.main()

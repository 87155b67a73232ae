"""match against outside programs."""
import os
import re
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

# Plays a legal move in the manner that its argument names, and logs what it is sent.
MANNERED = """import sys, time
manner = sys.argv[1]
out = open("/dev/stdout", "w") if manner == "device" else sys.stdout
def say(*lines):
    for line in lines:
        out.write(line.replace(" ", " \\t") + "\\r" if manner == "tabs and CR" else line + "\\n")
    out.flush()
for line in open("/dev/stdin"):
    words = line.split()
    if words[:3] == ["setoption", "name", "Rules"]:
        line += open(words[4]).read()
    if words == ["quit"] and manner == "slow":
        time.sleep(0.4)
    with open("log", "a") as log:
        log.write(line)
    if words[0] == "uci":
        say("id name uciok bestmove", "option name Clear Hash type button",
            *["option name Rules type string default standard"] * (manner == "rules"), "uciok")
    elif words[0] == "isready":
        say("readyok")
    elif words[0] == "position":
        played = words[3:]
    elif words[0] == "go":
        say("info depth 1 string my bestmove d4", "the bestmove is coming",
            "info string " + "long " * 20000 + "bestmove d4")
        # It gives up after one move.
        move = "d4" if len(played) > 1 else "a1" if "d6" in played else "d6"
        say(f"bestmove joho {move} ponder g7" if manner == "device" else "bestmove " + move)
"""


class ToolsTest(ProgramTest):
    def script(self, text, argument):
        (self.folder / "engine.py").write_text(text)
        return f"uci={sys.executable},arg=engine.py,arg={argument}"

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

    def mannered_match(self, manner, settings="", *words):
        """What the program was sent, and our warnings."""
        (self.folder / "log").unlink(missing_ok=True)
        done = subprocess.run(
            [KIANSOM, "match", self.script(MANNERED, manner) + settings, "beginner", "--games", "2",
             "--opening-plies", "0", "--threads", "1", *words],
            capture_output=True, encoding="utf-8", check=True, timeout=120, **self.place)
        self.assertEqual(done.stdout.count("illegal move 'd4'"), 2)
        self.assertEqual(self.read("log").count("\ngo "), 4)
        return self.read("log"), done.stderr

    def test_a_program_is_not_forfeited_for_its_manner_of_speech(self):
        for manner in ("plain", "tabs and CR", "device"):
            with self.subTest(manner):
                self.assertEqual(self.mannered_match(manner)[1], "")

    def test_a_program_is_sent_what_the_protocol_allows_and_has_time_to_quit(self):
        log, _ = self.mannered_match("slow", ",option.clear hash,option.Clear Hash=1,time=0.0001")
        self.assertEqual(log.count("setoption name Clear Hash\n"), 4)
        self.assertEqual(log.count("go movetime 1\n"), 4)
        self.assertEqual(log.count("stop\nquit\n"), 2)

    def test_house_rules_are_passed_on_or_warned_of(self):
        (self.folder / "house.toml").write_text("repetitions = 7")
        log, warnings = self.mannered_match("rules", "", "--rules", "house.toml")
        self.assertEqual((log.count("repetitions = 7"), warnings), (2, ""))
        self.assertFalse(os.path.exists(re.search("Rules value (.*)", log)[1]))
        _, warnings = self.mannered_match("plain", "", "--rules", "house.toml")
        self.assertEqual(warnings.count("no Rules option that takes the house rules"), 1)

    def test_a_missing_program_or_option_is_bad_input(self):
        self.assertIn("cannot run", self.run_program("match", "uci=./absent", "club", status=2))
        player = f"uci={KIANSOM},arg=uci,option.Hahs=1"
        self.assertIn("no option 'Hahs'", self.run_program("match", player, "club", status=2))


if __name__ == "__main__":
    unittest.main()

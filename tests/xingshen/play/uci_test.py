"""kiansom uci, by the protocol's specification."""
import re
import subprocess
import unittest

from program import KIANSOM, ProgramTest

ENGINE = ["uci", "--hash", "1"]
MATE_IN_ONE = "position fen W.W.B.B./.B...W../........ b slide"


class UciTest(ProgramTest):
    def converse(self):
        """A function that sends lines, and gives what is said up to a line that starts so."""
        engine = subprocess.Popen([KIANSOM, *ENGINE], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                  encoding="utf-8", bufsize=1, **self.place)
        self.addCleanup(engine.__exit__, None, None, None)

        def ask(lines, until):
            engine.stdin.write(lines + "\n")
            said = [engine.stdout.readline()]
            while said[-1] and not said[-1].startswith(until):
                said.append(engine.stdout.readline())
            return "".join(said)

        return ask

    def best_moves(self, script):
        return re.findall("^bestmove (.*)", self.run_program(*ENGINE, typed=script + "\n"), re.M)

    def test_it_answers_while_it_searches_and_survives_bad_lines(self):
        ask = self.converse()
        self.assertIn("option name Rules", ask("uci", "uciok"))
        said = ask("position startpos moves d6 a7 b4 g7\nposition startpos moves d6 d6\n"
                   "setoption name Hash value -1\n\x00\xff\nisready", "readyok")
        self.assertEqual(said.count("info string error"), 3)
        self.assertNotIn("bestmove", ask("go infinite\nisready", "readyok"))
        self.assertRegex(ask("stop", "bestmove"), r"bestmove \w\d")
        self.assertIn("multipv 2", ask("setoption name MultiPV value 2\ngo depth 3", "bestmove"))
        said = ask(MATE_IN_ONE + "\ngo btime 900", "bestmove")
        self.assertRegex(said, r"(?s)score mate 1 .*bestmove d6-d7")
        self.assertEqual(ask("go infinite\nquit", "nothing").count("bestmove"), 1)

    def test_every_go_gets_one_bestmove(self):
        ask = self.converse()
        ask(MATE_IN_ONE + "\nisready", "readyok")
        for words in ["nodes 0", "depth 0", "movetime 0", "mate 0", "movestogo 0", "depth -3",
                      "depth", "depth nodes 9", "joho", "joho depth 2", "wtime 50", "btime -5",
                      "btime 90 movestogo 0", "searchmoves d9 depth 1", "nodes 1e30 depth 1"]:
            with self.subTest(words):
                self.assertRegex(ask("go " + words, "bestmove"), r"bestmove \w\d-\w\d")
                self.assertEqual(ask("stop\nponderhit\nisready", "readyok"), "readyok\n")

    def test_searchmoves_keeps_to_its_moves(self):
        self.assertEqual(self.best_moves("go searchmoves c3 depth 2"), ["c3"])
        self.assertEqual(self.best_moves("go infinite searchmoves c3 c3\nstop"), ["c3"])
        som = "position startpos moves a7 b4 d7 f2\ngo depth 2 searchmoves "
        self.assertEqual(self.best_moves(som + "g7 xf2"), ["g7xf2"])
        self.assertIn(self.best_moves(som + "g7"), (["g7xf2"], ["g7xb4"]))

    def test_mate_finds_the_win(self):
        said = self.run_program(*ENGINE, "--engine", "mcts", typed=MATE_IN_ONE + "\ngo mate 1\n")
        self.assertRegex(said, r"(?s)score mate 1 .*bestmove d6-d7")
        self.assertEqual(len(self.best_moves("go mate 1")), 1)

    def test_pondering_is_answered_only_after_ponderhit_or_stop(self):
        ask = self.converse()
        for release in ("ponderhit", "stop"):
            ask("setoption name Ponder value true\ngo ponder depth 3 movetime 9000", "info depth 3")
            self.assertNotIn("bestmove", ask("isready", "readyok"))
            self.assertRegex(ask(release, "bestmove"), r"bestmove \w\d ponder \w\d")
            self.assertEqual(ask("stop\nisready", "readyok"), "readyok\n")

    def test_unknown_words_are_skipped_in_any_line(self):
        self.assertIn("readyok", self.run_program(*ENGINE, typed="debug on\njoho isready\n"))
        for position in ["startpos joho moves a7 b4 d7 f2", "joho startpos moves a7 b4 joho d7 f2",
                         "fen BB....../....W..W/........ joho b place joho"]:
            script = f"joho position {position}\ngo searchmoves joho g7xb4 joho depth 1"
            self.assertEqual(self.best_moves(script), ["g7xb4"])

    def test_an_unknown_word_may_be_any_bytes_and_stand_before_a_number(self):
        said = subprocess.run([KIANSOM, *ENGINE], capture_output=True, check=True, **self.place,
                              input=b"\xe9 isready\ngo \xff depth j\0 2 searchmoves c3\n").stdout
        self.assertRegex(said.decode(), r"(?s)readyok\n.*info depth 2 [^\n]*\nbestmove c3\n")

    def test_an_options_value_keeps_its_spaces(self):
        (self.folder / "two  spaces.toml").write_text('name = "found"')
        said = self.run_program(*ENGINE, typed="setoption  name Rules value two  spaces.toml \nuci")
        self.assertIn("option name Rules type string default found\n", said)

    def test_no_name_adds_a_line(self):
        (self.folder / "r.toml").write_text(r'name = "a\nbestmove a1\rbestmove a1\u2028\u001b[31m"')
        said = self.run_program(*ENGINE, "--rules", "r.toml", "--tables", "t\nbestmove a1",
                                typed="uci\nposition fen x\ngo depth 1\n")
        firsts = [line.split()[0] for line in said.splitlines()]
        self.assertEqual(set(firsts), {"id", "option", "uciok", "info", "bestmove"})
        self.assertEqual(firsts.count("bestmove"), 1)
        self.assertNotIn("\x1b", said)


if __name__ == "__main__":
    unittest.main()

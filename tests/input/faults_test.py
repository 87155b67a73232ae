"""A closed pipe, a full disk and a kill, in each command that can run for long."""
import os
import resource
import signal
import time
import unittest
from pathlib import Path

from samples import LATE_PLACING, QUICK, SIX_STONES, SampleTest

ONE = ["--threads", "1"]
TYPED = b"go depth 1\n"
BUILD = ["tablebase", "build", "--rules", "expert", *ONE, "--max-stones"]
MATCH = ["match", "1", "1", *QUICK, "--games"]
TRAIN = ["shuanglu", "train", "ping", *ONE, "--games"]
BOOK = ["book", "build", "out", "--position", LATE_PLACING, *ONE, "--hash", "1"]

# Each of these soon writes the file `out`, or a table, and then prints.
SAVING = [
    ["advise", "--depth", "1", *QUICK, "--svg", "out"],
    ["review", "record.format-1.som", "--depth", "1", *QUICK, "--force", "--out", "out"],
    ["puzzle", "--depth", "1", "--count", "1", "--svg", "out"],
    [*MATCH, "2", "--force", "--records", "out"],
    BOOK,
    ["train", "out", "--force", "--examples", "1", "--no-tables", *ONE],
    ["shuanglu", "tournament", "ping", "runner", "hitter", "--games", "2", "--csv", "out"],
    ["sanliujiu", "odds", "qigai", "--games", "10", "--svg", "out"],
    ["sanliujiu", "compare", "qigai", "--games", "10", "--svg", "out"],
]
PRINTING = SAVING + [
    ["analyse", "--depth", "1", *QUICK],
    ["perft", "--depth", "1"],
    ["bench", "--depth", "1", *ONE],
    ["solve", "--position", LATE_PLACING, *ONE, "--hash", "1"],
    ["tablebase", "build", "--max-stones", "6", *ONE],
    ["book", "verify", "proofs.format-1.book"],
    ["sanliujiu", "strategy", "sanliujiu-game.format-1.toml", *ONE],
    ["shuanglu", "odds", "ping", "--games", "2", *ONE],
    ["shuanglu", "duel", "ping", "runner", "hitter", "--games", "2"],
    ["play", *QUICK], ["sanliujiu", "play", "qigai"], ["shuanglu", "play", "ping"], ["uci"],
    ["serve", "--port", "0"],
]
ENDLESS = [
    ["analyse", "--time", "1000", *QUICK],
    ["advise", "--time", "1000", *QUICK],
    ["review", "record.format-1.som", "--time", "1000", *QUICK],
    ["perft", "--depth", "20", *ONE],
    ["study", "accuracy", "--time", "1000", "--samples", "1e9"],
    ["book", "verify"],
    ["sanliujiu", "play", "qigai", "--watch", "--pause", "10"],
    ["bench", "--depth", "100", *ONE],
    ["puzzle", "--print", "--depth", "6", "--count", "50"],
    ["puzzle", "--print", "--phase", "place", "--difficulty", "5", "--count", "100"],
    ["repertoire", "--plies", "9", *ONE],
    [*MATCH, "200000", "--records", "records"],
    [*BUILD, "12"],
    [*TRAIN, "1e9"],
    ["train", "weights", "--examples", "1e12", "--no-tables", *ONE],
    ["sanliujiu", "odds", "qigai", "--games", "1e12", *ONE],
    ["sanliujiu", "compare", "--games", "1e12", *ONE],
    ["sanliujiu", "strategy", "zuochao", *ONE],
    ["shuanglu", "odds", "ping", "--games", "1e12", *ONE],
    ["shuanglu", "duel", "ping", "runner", "hitter", "--games", "1e12", *ONE],
    ["shuanglu", "tournament", "ping", "runner", "hitter", "--games", "1e9", *ONE],
    ["shuanglu", "tournament", "ping", "expectimax:4", "rollout:10000", *ONE],
    ["shuanglu", "odds", "sanliang", "--strategy", "rollout:10000", "--match", *ONE],
    ["shuanglu", "hint", "ping", "--dice", "1,1", "--depth", "4", "--games", "1e9", *ONE],
    ["shuanglu", "review", "shuanglu-match.mat", "--depth", "4", *ONE],
]


def catches(process, signal_number):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("SigCgt:")[1].split()[0], 16) >> (signal_number - 1) & 1


class Faults(SampleTest):
    def setUp(self):
        super().setUp()
        self.install_table()

    def wait_until(self, process, condition):
        while not condition():
            self.assertIsNone(process.poll(), "it ended too soon")
            time.sleep(0.002)

    def kill_once_there_is(self, pattern, words):
        process = self.start(words)
        self.wait_until(process, lambda: any(self.folder.glob(pattern)))
        process.kill()
        process.wait()

    def closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        return writer

    def assert_no_drafts(self):
        self.assertEqual(list(self.folder.rglob("*.partial")), [])

    def test_a_closed_pipe_ends_a_command_quietly(self):
        for words in PRINTING:
            with self.subTest(words=words):
                status, _, err = self.outcome(words, TYPED, stdout=self.closed_pipe())
                self.assertEqual(status, -signal.SIGPIPE)
                self.assertNotIn("pipe", err)
                self.assert_no_drafts()

    def test_a_closed_pipe_loses_no_work(self):
        for words, kept in [([*MATCH, "2", "--records", "games"], "games"),
                            ([*TRAIN, "2"], "ping.weights"), (BOOK, "out")]:
            self.outcome(words, stdout=self.closed_pipe(), stderr=self.closed_pipe())
            self.assertGreater((self.folder / kept).stat().st_size, 0)
        game = self.start(["play", "--as", "both", *QUICK], bufsize=0)
        while not game.stdout.readline().startswith(b"1 "):
            pass
        game.stdin.write(b"d6\n")
        while b"places d6" not in game.stdout.readline():
            pass
        game.stdout.close()
        game.stdin.close()
        game.wait()
        (record,) = self.folder.glob("kiansom/games/*.som")
        self.assertIn("1. d6", record.read_text())

    def test_output_to_a_full_disk_is_a_failure(self):
        with open("/dev/full", "wb") as full:
            for words in PRINTING:
                with self.subTest(words=words):
                    status, _, err = self.outcome(words, TYPED, stdout=full)
                    self.assertIn("cannot write the output: No space left", err)
                    self.assertEqual(status, 1)

    def test_a_full_disk_leaves_the_old_file(self):
        self.write("out", "old")
        for words in SAVING + [[*BUILD, "6"], [*TRAIN, "2"], ["play", "--force", "--save", "out"]]:
            with self.subTest(words=words):
                status, _, err = self.outcome(words, limits={resource.RLIMIT_FSIZE: 10})
                self.assertRegex(err, "cannot write .*: File too large")
                self.assertEqual((status, self.read("out")), (1, "old"))
                self.assert_no_drafts()

    def test_a_game_goes_on_when_it_cannot_be_saved(self):
        for words in (["play", *QUICK], ["shuanglu", "play", "ping", "--real-dice"]):
            status, out, _ = self.outcome(words, b"save new\nhelp\n", {resource.RLIMIT_FSIZE: 10})
            self.assertRegex(out, "(?s)File too large.*undo")
            self.assertEqual(status, 0)

    def test_a_polite_kill_ends_every_command(self):
        for words in ENDLESS:
            with self.subTest(words=words):
                process = self.start(words)
                self.wait_until(process, lambda: catches(process, signal.SIGTERM))
                process.terminate()
                out, err = process.communicate(timeout=60)
                self.assertIn(process.returncode, (0, 1), err)
                self.assertTrue(out or err)
                self.assert_no_drafts()

    def test_a_polite_kill_ends_a_wait_for_input(self):
        process = self.start(["analyse", "-"])
        self.wait_until(process, lambda: catches(process, signal.SIGTERM))
        while process.poll() is None:  # the first may come before the wait begins
            process.terminate()
            time.sleep(0.01)
        self.assertIn(b"Interrupted", process.stderr.read())

    def test_a_killed_build_goes_on(self):
        self.kill_once_there_is("other/*/stones-06.table", [*BUILD, "12", "--tables", "other"])
        self.assertEqual(self.json(*BUILD, "6", "--tables", "other")["positions"], 0)
        self.assertIn("proven", self.json("tablebase", "probe", "--rules", "expert",
                                          "--tables", "other", "--position", SIX_STONES))

    def test_killed_training_goes_on(self):
        self.kill_once_there_is("ping.weights.checkpoint", [*TRAIN, "1e9"])
        resumed = self.start([*TRAIN, "1e9", "--resume"])
        self.wait_until(resumed, lambda: catches(resumed, signal.SIGTERM))
        resumed.terminate()
        self.assertIn(b"of 1,000,000,000 games", resumed.communicate()[0])

    def test_a_killed_match_leaves_the_old_records(self):
        self.write("out", "old")
        self.kill_once_there_is("out.*.partial", [*MATCH, "200000", "--force", "--records", "out"])
        self.assertEqual(self.read("out"), "old")

    def test_a_record_opens_however_early_the_kill_came(self):
        self.write("r", 'version = 1\ngame = "ping"\nmatch = 0\nseed = "1"\n')
        self.assertIn("Game 1", self.run_program("shuanglu", "play", "ping", "--resume",
                                                 "--record", "r"))


if __name__ == "__main__":
    unittest.main()

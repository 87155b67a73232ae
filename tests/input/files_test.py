"""A file is written as ordinary writing would, and a signal leaves no draft of it."""
import os
import resource
import shutil
import signal
import stat
import subprocess
import time
import unittest

from program import KIANSOM
from samples import QUICK, SampleTest

DRAW = ["show", "--svg"]
ENDLESS = ["match", "1", "1", *QUICK, "--games", "200000", "--force", "--records"]
NOBODY = 65534
IS_ROOT = os.geteuid() == 0


class Files(SampleTest):
    def setUp(self):
        super().setUp()
        self.board = self.run_program(*DRAW, "plain")
        self.picture = self.read("plain")
        self.out = self.folder / self.write("out", "old")

    def tearDown(self):
        self.assertEqual(list(self.folder.rglob("*.partial")), [])

    def as_a_user(self, *words):
        """Root may write anything, so it hands the folder over to nobody."""
        program, user = KIANSOM, {}
        if IS_ROOT:
            program = shutil.copy(KIANSOM, self.folder / "program")
            os.chown(self.folder, NOBODY, NOBODY)
            user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        done = subprocess.run([program, *words], capture_output=True, text=True, **user,
                              **self.place)
        return done.returncode, done.stderr

    def start_writing(self, **how):
        process = subprocess.Popen([KIANSOM, *ENDLESS, "out"], stdout=subprocess.DEVNULL,
                                   stderr=subprocess.DEVNULL, **how, **self.place)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        while not any(self.folder.glob("*.partial")):
            self.assertIsNone(process.poll())
            time.sleep(0.002)
        return process

    def test_a_descriptor_is_written_where_it_stands(self):
        (self.folder / "link").symlink_to("/dev/stdout")
        for path in ("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link"):
            for mode, kept in [("a", "old"), ("w", "")]:
                self.write("out", "old")
                with open(self.out, mode) as log:
                    self.outcome([*DRAW, path], stdout=log)
                self.assertEqual(self.read("out"), kept + self.picture + self.board)
        self.assertEqual(self.run_program(*DRAW, "/dev/stdout"), self.picture + self.board)

    def test_another_descriptor_needs_no_force(self):
        with open(self.out, "a") as log:
            for path in (f"/dev/fd/{log.fileno()}", f"/proc/{os.getpid()}/fd/{log.fileno()}"):
                self.outcome(["book", "export", path, "--plies", "0"], pass_fds=[log.fileno()])
        self.assertRegex(self.read("out"), "(?s)^old.ply,moves.*ply,moves")

    def test_a_descriptor_for_reading_is_refused(self):
        with open(self.out) as source:
            status, _, err = self.outcome([*DRAW, "/dev/stdin"], None, stdin=source)
        self.assertEqual((status, self.read("out")), (2, "old"), err)

    def test_a_named_pipe_gets_all_and_stays_a_pipe(self):
        os.mkfifo(self.folder / "pipe")
        writer = self.start([*DRAW, "pipe"])
        self.assertEqual(self.read("pipe"), self.picture)
        self.assertEqual(writer.wait(), 0)
        self.assertTrue((self.folder / "pipe").is_fifo())

    def test_a_replaced_file_keeps_its_mode_and_owner(self):
        if IS_ROOT:
            os.chown(self.out, NOBODY, NOBODY)
        for mode in (0o600, 0o666, 0o750):
            self.out.chmod(mode)
            before = self.out.stat()
            self.run_program(*DRAW, "out")
            after = self.out.stat()
            self.assertEqual((stat.S_IMODE(after.st_mode), after.st_uid, after.st_gid),
                             (mode, before.st_uid, before.st_gid))
            self.assertNotEqual(after.st_ino, before.st_ino)  # so it was replaced in one step

    def test_a_new_file_obeys_the_umask(self):
        self.outcome([*DRAW, "new"], umask=0o027)
        self.assertEqual(stat.S_IMODE((self.folder / "new").stat().st_mode), 0o640)

    def test_hard_links_stay_one_file_and_a_failure_leaves_it_whole(self):
        os.link(self.out, self.folder / "twin")
        for old in ("old", "old" * len(self.picture)):
            self.write("out", old)
            status, _, _ = self.outcome([*DRAW, "out"], limits={resource.RLIMIT_FSIZE: 100})
            self.assertEqual((status, self.read("twin")), (1, old))
            self.run_program(*DRAW, "out")
            self.assertEqual(self.read("twin"), self.picture)

    def test_links_are_followed_even_to_nothing(self):
        (self.folder / "inner").mkdir()
        (self.folder / "first").symlink_to("inner/second")
        (self.folder / "inner/second").symlink_to("new")
        for _ in range(2):
            self.run_program(*DRAW, "first")
            self.assertEqual(self.read("inner/new"), self.picture)
            self.assertTrue((self.folder / "first").is_symlink())

    def test_the_longest_names_are_written(self):
        for name in ("a" * 255, "參" * 85):
            self.run_program(*DRAW, name)
            self.assertEqual(self.read(name), self.picture)

    def test_an_impossible_path_is_refused_before_the_work(self):
        (self.folder / "loop").symlink_to("loop")
        for path, cause in [("a" * 256, "too long"), ("loop", "symbolic links"), (".", "directory"),
                            ("new/", "No such"), ("out/a", "Not a directory"), ("", "No such")]:
            self.assertIn(cause, self.run_program(*ENDLESS, path, status=2))

    def test_a_read_only_file_is_refused(self):
        if IS_ROOT:
            os.chown(self.out, NOBODY, NOBODY)
        self.out.chmod(0o444)
        status, err = self.as_a_user(*DRAW, "out")
        self.assertIn("Permission denied", err)
        self.assertEqual((status, self.read("out")), (2, "old"))

    def test_a_file_that_may_be_written_but_not_replaced_is_written(self):
        closed = self.folder / "closed"
        closed.mkdir()
        for path in (self.out, self.folder / self.write("closed/out", "old")):
            path.chmod(0o666)
            closed.chmod(0o555)
            self.assertEqual(self.as_a_user(*DRAW, path), (0, ""))
            self.assertEqual((self.read(path), path.stat().st_uid), (self.picture, os.geteuid()))
        self.assertEqual(self.as_a_user(*DRAW, "closed/new")[0], 2)

    def test_no_signal_that_can_be_caught_leaves_a_draft(self):
        for signals in ([signal.SIGHUP], [signal.SIGQUIT], [signal.SIGHUP, signal.SIGINT]):
            process = self.start_writing(preexec_fn=usual_signals)
            for number in signals:
                process.send_signal(number)
            process.wait()
            self.assertEqual(list(self.folder.glob("*.partial")), [], signals)
            self.assertNotEqual(process.returncode, -signal.SIGHUP)

    def test_nohup_is_obeyed(self):
        process = self.start_writing(
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        with open(f"/proc/{process.pid}/status") as status:
            ignored = int(status.read().split("SigIgn:")[1].split()[0], 16)
        self.assertTrue(ignored >> (signal.SIGHUP - 1) & 1)
        process.terminate()
        process.wait()

    def test_the_cache_is_never_in_the_working_folder(self):
        def tables(**variables):
            self.place["env"] = {**variables, "LANGUAGE": "en"}
            said = self.run_program("uci", typed="uci\n")
            return said.split("TablesPath type string default ")[1].split("\n")[0]

        self.assertEqual(tables(XDG_CACHE_HOME="/a", HOME="/b"), "/a/kiansom/tables")
        for cache in ("", "a", "~/a"):
            self.assertEqual(tables(XDG_CACHE_HOME=cache, HOME="/b"), "/b/.cache/kiansom/tables")
        self.assertRegex(tables(), "^/.*/.cache/kiansom/tables")
        self.assertEqual({tables(HOME=""), tables(HOME="b")}, {tables()})

    def test_a_new_folder_of_caches_is_private(self):
        self.place["env"]["XDG_CACHE_HOME"] = str(self.folder / "caches")
        self.run_program("play", "--as", "both", typed="d6\n")
        self.assertEqual(stat.S_IMODE((self.folder / "caches").stat().st_mode), 0o700)


def usual_signals():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for number in (signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)


if __name__ == "__main__":
    unittest.main()

"""The program in a folder that holds the sample of every stored format."""
import os
import resource
import shutil
import subprocess
from pathlib import Path

from program import KIANSOM, ProgramTest

SAMPLES = Path(__file__).resolve().parent.parent / "formats"
SANITIZED = bool(os.environ.get("KIANSOM_SANITIZE"))
QUICK = ["--threads", "1", "--hash", "1", "--no-book"]
SIX_STONES = "...W...B/..B...B./W..W.... b slide"  # Black wins in 14 moves
LATE_PLACING = "xxxxxxxx/xxxxxxxx/xWBx.... b place"  # it ends with six stones


class SampleTest(ProgramTest):
    def setUp(self):
        super().setUp()
        for sample in SAMPLES.iterdir():
            (self.folder / sample.name).write_bytes(sample.read_bytes())

    def write(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def install_table(self):
        folder = self.folder / "kiansom/tables/rules-06038"
        folder.mkdir(parents=True)
        shutil.copy(SAMPLES / "stones-06.format-1.table", folder / "stones-06.table")
        return folder

    def start(self, words, limits=None, **streams):
        """`limits` maps resources to their caps."""
        def restrict():
            for kind, most in (limits or {}).items():
                resource.setrlimit(kind, (most, most))

        pipes = {name: subprocess.PIPE for name in ("stdin", "stdout", "stderr")}
        process = subprocess.Popen([KIANSOM, *words], preexec_fn=restrict, **{**pipes, **streams},
                                   **self.place)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def outcome(self, words, typed=b"", limits=None, **streams):
        """The exit status, the output and the errors."""
        process = self.start(words, limits, **streams)
        out, err = process.communicate(typed, timeout=120)
        return process.returncode, (out or b"").decode(), (err or b"").decode()

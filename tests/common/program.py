"""Running the built program in a folder of its own."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

KIANSOM = os.path.abspath(os.environ["KIANSOM"])


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.place = {
            "cwd": self.folder,
            "env": {**os.environ, "XDG_CACHE_HOME": scratch.name, "TERM": "xterm", "NO_COLOR": "1",
                    "LANGUAGE": "en"},
        }

    def run_program(self, *words, typed="", status=0):
        done = subprocess.run([KIANSOM, *words], input=typed, capture_output=True,
                              encoding="utf-8", timeout=120, **self.place)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout if status == 0 else done.stderr

    def json(self, *words):
        return json.loads(self.run_program(*words, "--json"))

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

"""What every command shares: help, the manual page, completion, colour and progress."""
import os
import pty
import re
import shlex
import shutil
import subprocess
import unittest

from program import KIANSOM, ProgramTest

ESCAPE = "\x1b["


class HelpTest(ProgramTest):
    def helps(self, *path):
        """Each command's words and help, found by reading the help as a person would."""
        text = self.run_program(*path, "--help")
        yield path, text
        listing = re.search(r"^Commands.*:\n((?:  .*\n)+)", text, re.M)
        for name in re.findall(r"^  (\S+)", listing[1] if listing else "", re.M):
            yield from self.helps(*path, name)

    def tab(self, *words):
        script = 'source <(kiansom completion bash); COMP_WORDS=(kiansom "$@"); COMP_CWORD=$#\n' \
                 '_kiansom; echo "${COMPREPLY[@]}"'
        path = os.path.dirname(KIANSOM) + os.pathsep + os.environ["PATH"]
        return subprocess.check_output(["bash", "-c", script, "bash", *words], text=True,
                                       env={"PATH": path}).split()

    def test_version(self):
        self.assertRegex(self.run_program("--version"), r"^kiansom \d+\.\d+\.\d+\n$")

    def test_every_command_has_examples_that_parse(self):
        for path, text in self.helps():
            examples = re.search(r"^Examples?:\n((?:  .*\n)+)", text, re.M)
            self.assertTrue(examples, path)
            for call in re.findall(r"\bkiansom ([^|>\n]*)", examples[1]):
                self.assertEqual(self.run_program("--dry-run", *shlex.split(call)), "")

    def test_every_option_is_in_the_manual_page_and_is_completed(self):
        page = self.run_program("manual").replace("\\-", "-")
        sections = {re.match(r"[a-z -]*", part)[0].strip(): part for part in page.split("\n.SS ")}
        for path, text in list(self.helps())[1:]:
            options = re.findall(r"^  (--[a-z0-9-]+)", text, re.M)
            section = sections[" ".join(["kiansom", *path])]
            self.assertEqual(re.findall(r"^\\fB(--[a-z0-9-]+)", section, re.M), options)
            self.assertEqual(self.tab(*path, "--"), [*options, "--help"])

    def test_tab_completes_commands_games_and_rules(self):
        self.assertEqual(self.tab("tablebase", "ve"), ["verify"])
        self.assertEqual(self.tab("三六九", "odds", "--hold", "1", "=", "0,1", "zuoc"), ["zuochao"])
        self.assertEqual(self.tab("shuanglu", "duel", "--games", "9", "ping", "hi"), ["hitter"])
        self.assertEqual(self.tab("analyse", "--rules", "=", "ex"), ["expert"])
        self.assertIn("shuanglu", self.tab(""))

    def test_tab_completes_the_language_and_goes_on_after_it(self):
        for before in ([], ["shuanglu"], ["shuanglu", "odds", "ping"]):
            self.assertEqual(self.tab(*before, "--lang", "zh"), ["zh-Hant", "zh-Hans"])
        self.assertEqual(self.tab("--lang", "=", "e"), ["en"])
        self.assertEqual(self.tab("--lang", "zh-Hant", "book", "--lang=en", "ve"), ["verify"])
        self.assertEqual(self.run_program("completion", "zsh", "--lang", "zh-Hant", "--", "vers"),
                         "version:顯示版本。\n")

    def test_the_language_may_be_named_anywhere(self):
        words = ["--dry-run", "book", "stats", "--jsno"]
        for place in range(len(words) + 1):
            error = self.run_program(*words[:place], "--lang", "zh-Hant", *words[place:], status=2)
            self.assertIn("你是指「--json」嗎？", error)
        self.assertIn("zh-Hant", self.run_program("show", "--lang=x", status=2))

    def test_a_misused_option_is_named(self):
        for words, cause in [(["--moves"], "--moves needs a value"),
                             (["--moves="], "--moves needs a value"),
                             (["--json=yes"], "--json takes no value"),
                             (["--json", "--json"], "--json is given twice")]:
            self.assertEqual(self.run_program("moves", *words, status=2), f"kiansom: {cause}\n")

    @unittest.skipUnless(shutil.which("mandoc"), "needs mandoc")
    def test_the_manual_page_is_sound_in_every_language(self):
        for language in ("en", "zh-Hant", "zh-Hans"):
            subprocess.run(["mandoc", "-T", "lint", "-W", "error"], check=True,
                           input=self.run_program("manual", "--lang", language).encode())

    def test_tab_leaves_files_to_the_shell(self):
        self.assertEqual(self.tab("shuanglu", "show", "--svg", ""), [])
        self.assertEqual(self.tab("nonsense", ""), [])
        self.assertIn("bash, fish or zsh", self.run_program("completion", "csh", status=2))

    def test_a_dry_run_checks_names_and_does_nothing(self):
        self.run_program("--dry-run", "show", "--svg", "board.svg")
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assertIn("--svg", self.run_program("--dry-run", "show", "--svgg", "x", status=2))

    def test_both_race_games_read_a_precision_in_per_cent(self):
        for words in (["sanliujiu", "odds", "bieqi"], "shuanglu duel fo runner hitter".split()):
            self.assertEqual(self.json(*words, "--precision", "5%")["games"],
                             self.json(*words, "--precision", "0.05")["games"])

    def on_terminal(self, *words, stdout=None, **variables):
        """What a terminal shows of a run whose standard error, at least, goes there."""
        master, slave = pty.openpty()
        self.addCleanup(os.close, master)
        environment = {"XDG_CACHE_HOME": str(self.folder), "TERM": "xterm", **variables}
        with subprocess.Popen([KIANSOM, *words], stdout=stdout or slave, stderr=slave,
                              env=environment) as process:
            os.close(slave)
            seen = b""
            try:
                while chunk := os.read(master, 65536):
                    seen += chunk
            except OSError:
                pass
        self.assertEqual(process.returncode, 0, seen)
        return seen.decode()

    def test_colour_is_for_terminals_that_want_it(self):
        for words in (["show", "--moves", "d6"], ["shuanglu", "show", "ping"]):
            self.assertIn(ESCAPE, self.on_terminal(*words))
            self.assertIn(ESCAPE, self.on_terminal(*words, NO_COLOR=""))
            self.assertNotIn(ESCAPE, self.on_terminal(*words, NO_COLOR="1"))
            self.assertNotIn(ESCAPE, self.on_terminal(*words, TERM="dumb"))
            self.assertNotIn(ESCAPE, subprocess.check_output([KIANSOM, *words], env={}).decode())

    def test_progress_is_quiet_when_the_output_is_piped(self):
        words = ["analyse", "--no-book", "--time", "0.6", "--threads", "1", "--json"]
        self.assertIn(ESCAPE, self.on_terminal(*words, stdout=subprocess.DEVNULL))
        self.assertEqual(self.on_terminal(*words, stdout=subprocess.PIPE), "")


if __name__ == "__main__":
    unittest.main()

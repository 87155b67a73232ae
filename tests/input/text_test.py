"""No name, path or argument can steer a terminal, begin a line, or spoil a picture or a table."""
import json
import os
import pty
import re
import tomllib
import unittest
from xml.etree import ElementTree

from samples import QUICK, SampleTest

HOSTILE = "a\x1b[35mb\x07\x9b\u202e\u2028\uffff\x7f\r\nforged"
QUOTED = json.dumps(HOSTILE)
UNPRINTABLE = "[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\uffff]|\r(?!\n)|\n[ \"]*forged"
OUR_STYLES = r"\x1b\[(?!35m)[\d;]+m"
FEW = ["--games", "2", "--threads", "1"]
GLANCE = ["--depth", "1", *QUICK]


class Text(SampleTest):
    def setUp(self):
        super().setUp()
        del self.place["env"]["NO_COLOR"]

    def on_a_terminal(self, words, typed=""):
        ours, theirs = pty.openpty()
        process = self.start(words, stdout=theirs, stderr=theirs)
        os.close(theirs)
        process.stdin.write(typed.encode())
        process.stdin.close()
        shown = b""
        with open(ours, "rb", buffering=0) as screen:
            try:
                while more := screen.read(1 << 16):
                    shown += more
            except OSError:  # the other end has closed
                pass
        text = shown.decode().replace("\r\n", "\n")
        return process.wait(), re.sub(r"\r\x1b\[\?7l|\x1b\[\?7h\x1b\[K|\r\x1b\[K", "", text)

    def assert_plain(self, words, typed="", status=0):
        with self.subTest(words=words):
            actual, shown = self.on_a_terminal(words, typed)
            self.assertEqual(actual, status, shown)
            self.assertNotRegex(re.sub(OUR_STYLES, "", shown), UNPRINTABLE)
            for path in [*self.folder.glob("*.svg"), *self.folder.glob("*.csv")]:
                self.assertNotRegex(path.read_bytes().decode(), UNPRINTABLE)
                if path.suffix == ".svg":
                    ElementTree.parse(path)
                path.unlink()

    def test_xingshen_names(self):
        rules = ["--rules", self.write("r.toml", f'name = {QUOTED}\ntan = ["all"]')]
        self.assert_plain(["show", *rules, "--svg", "o.svg"])
        self.assert_plain(["show", *rules, "--json"])
        self.assert_plain(["rules", "r.toml"])
        self.assert_plain(["show", "--rules", self.write(HOSTILE + ".toml", 'tan = ["all"]')])
        for words in (["advise", *GLANCE, "--svg", "o.svg"], ["bench", "--depth", "1"],
                      ["puzzle", "--depth", "1", "--count", "1", "--svg", "o.svg"],
                      ["match", "1", "1", *QUICK, "--games", "2"]):
            self.assert_plain([*words, *rules])
        name = HOSTILE.split("\r")[0]
        self.write("g.som", f'[Black "{name}"]\n[White "{name}"]\n1. d6 {{{name}}} b4')
        self.assert_plain(["review", "g.som", *GLANCE, "--svg", "o.svg"])
        self.assert_plain(["play", "--as", "both", *QUICK], f"load g.som\n{name}\nsave {name}\n")
        self.assert_plain(["review", "g.som", *GLANCE, "--out", "/dev/stdout"])

    def test_a_record_holds_no_controls_and_opens_again(self):
        rules = ["--rules", self.write("r.toml", f'name = {QUOTED}\ndescription = {QUOTED}')]
        self.write("g.som", '[Black "\x1b[35m\x9b"]\n1. d6 {\x1b[35m\x9b} b4')
        self.run_program("review", "g.som", *rules, *GLANCE, "--out", "copy.som")
        self.assertNotRegex((self.folder / "copy.som").read_bytes().decode(), UNPRINTABLE)
        self.assertEqual(self.json("show", "--record", "copy.som")["position"],
                         self.json("show", "--moves", "d6 b4")["position"])

    def test_sanliujiu_names(self):
        game = self.write(HOSTILE + ".toml", "".join(
            f"{key} = {QUOTED}\n" for key in ("name", "english", "family", "region", "summary")
        ) + f"assumptions = [{QUOTED}]\n" + "".join(
            f'[[seat]]\nname = {QUOTED}\ntotals = [{total}]\nroute = ["{total}", {QUOTED}, "z"]\n'
            for total in (1, 2)))
        for words in (["show", "--svg", "o.svg"], ["odds", *FEW, "--svg", "o.svg"], ["strategy"],
                      ["compare", "--svg", "o.svg"], ["compare", "--csv"], ["play", "--watch"]):
            self.assert_plain(["sanliujiu", *words, game])
        self.assert_plain(["sanliujiu", "show", "--toml", self.write("c.toml", "# \x1b[35m\n")])

    def test_shuanglu_names(self):
        keys = ("id", "name", "region", "summary")
        rest = re.sub(f"(?m)^({'|'.join(keys)}) .*", "", self.read("shuanglu-game.format-1.toml"))
        game = self.write("g.toml", "".join(f"{key} = {QUOTED}\n" for key in keys) + rest)
        mix = self.write(HOSTILE + ".toml", self.read("shuanglu-mix.format-1.toml"))
        for command, *words in (
                ["show", "--svg", "o.svg"], ["moves", "--dice", "3,1"],
                ["odds", "--strategy", "runner", "--opponent", mix, *FEW],
                ["duel", "runner", mix, *FEW], ["play", "--opponent", mix],
                ["tournament", "runner", mix, *FEW, "--svg", "o.svg", "--csv", "o.csv"]):
            self.assert_plain(["shuanglu", command, game, *words])

    def test_paths_and_arguments_in_errors(self):
        for words in ([HOSTILE], ["show", "--" + HOSTILE], ["show", "--record", HOSTILE],
                      ["show", "--svg", HOSTILE + "/a"], ["show", "--moves", HOSTILE],
                      ["show", "--record", b"\x9b\xff"], ["sanliujiu", "show", HOSTILE + ".toml"],
                      ["shuanglu", "odds", "ping", "--weights", HOSTILE],
                      ["rules", self.write("k.toml", f"{QUOTED} = 1\n{QUOTED} = 1")]):
            self.assert_plain(words, status=2)

    def test_json_and_toml_still_mean_the_name(self):
        self.write("r.toml", f"name = {QUOTED}")
        self.assertEqual(self.json("show", "--rules", "r.toml")["rules"], HOSTILE)
        self.assertEqual(tomllib.loads(self.run_program("rules", "r.toml"))["name"], HOSTILE)

    def test_our_own_colours_get_through(self):
        _, shown = self.on_a_terminal(["play", "--as", "both", "--time", "0", *QUICK], "hint\n")
        self.assertRegex(shown, r"Try \x1b\[1m\w+\x1b\[0m")


if __name__ == "__main__":
    unittest.main()

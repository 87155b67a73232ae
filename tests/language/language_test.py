"""The whole program in Chinese, and what no language may change."""
import functools
import json
import os
import pty
import re
import shlex
import shutil
import subprocess
import tempfile
import unicodedata
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from cases import BLUNDER, DATA, ERRORS, FILES, GAMES, QUICK, REPORTS, TERSE
from program import KIANSOM

SAMPLES = Path(__file__).resolve().parent.parent / "formats"
CHINESE = ("zh-Hant", "zh-Hans")
# The fields of JSON that are for people. Any other is the same in every language.
PROSE_FIELDS = {"about", "assumptions", "better", "description", "detail", "notes", "region",
                "standing", "summary", "text", "title", "why"}
MORE_PROSE_FIELDS = {"review": {"record", "verdict"},  # the record for its comments
                     "puzzle": {"hint"}, "sheet": {"answer_pages", "hint", "pages"},
                     "sanliujiu": {"assumption", "method_text", "not_varied", "rules", "source"},
                     "shuanglu": {"evaluator", "from_book", "from_digest", "method",
                                  "not_varied", "rules", "source"}}
TIMINGS = {"seconds", "nodes_per_second", "seconds_a_move", "games_per_second"}

# Latin letters that are no language: what is typed, names of files, and notation.
NOT_PROSE = re.compile(r"""
      kiansom[ ][ -~]*?(?=$|[^ -~]|'(?:\W|$))   # a command line
    | ^[ ]*(?:\$[ ])?(?:printf|kiansom)[ ].*    # an example
    | \[\w+[ ]"[^"]*"\]                         # a record's tag
    | --[a-z-]+                                 # an option
    | \S*[/=_][!-~]*(?:[ ][bw][ ][a-z]+)?       # a path, a setting or a position
    | [\w-]*(?:\d|\.[a-z])[\w.-]*               # a move or a file
""", re.M | re.X | re.A)
NAMES = "Kiansom|Elo|Ctrl|Tab|Zobrist|Wilson|Nash|Backgammon|Sanmill"
WORD = r"(?:[A-Za-z][a-z]+(?:['-][a-z]+)*|a|I)"
ENGLISH = re.compile(rf"\b(?:{WORD}(?:,? {WORD})+|(?!{NAMES})[A-Z][a-z]{{2,}})\b", re.A)


def english_in(text):
    """Two words in a row, or one with a capital, as "Black" has."""
    return ENGLISH.findall(NOT_PROSE.sub("…", text.replace("zh-Han", "…")))


def traditional_in(text):
    text = NOT_PROSE.sub("", text)
    simplified = subprocess.check_output(["opencc", "-c", "t2s"], input=text, encoding="utf-8")
    return sorted(set(text) - set(simplified) - set(" \r\n"))


def width(line):
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in line)


class Run(NamedTuple):
    status: int
    out: str
    err: str
    written: dict

    def shown(self):
        picture = self.written.get("out.svg")
        labels = ElementTree.fromstring(picture).itertext() if picture else []
        return "\n".join([self.out, self.err, *labels])


def lay_out(folder, files):
    for sample in SAMPLES.iterdir():
        shutil.copyfile(sample, folder / sample.name)
    tables = folder / "kiansom/tables/rules-06038"
    tables.mkdir(parents=True)
    shutil.copyfile(SAMPLES / "stones-06.format-1.table", tables / "stones-06.table")
    for name, content in {**FILES, **dict(files)}.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def read_to_end(terminal):
    seen = b""
    try:
        while chunk := os.read(terminal, 65536):
            seen += chunk
    except OSError:
        os.close(terminal)
    return re.sub(r"\x1b\[[?\d]*[a-zA-Z]", "", seen.decode()).replace("\r", "\n")


@functools.cache
def run(case, language=None, files=(), **locale):
    """In a folder of its own. Standard error is a terminal, so that progress is shown too."""
    line, _, typed = case.partition(" <<< ")
    words = [*(["--lang", language] if language else []), *shlex.split(line)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lay_out(folder, files)
        (folder / "typed").write_text(typed.replace("|", "\n") + "\n", encoding="utf-8")
        terminal, errors = pty.openpty()
        with open(folder / "typed") as given, open(folder / "printed", "w") as printed:
            process = subprocess.Popen(
                [KIANSOM, *words], stdin=given, stdout=printed, stderr=errors, cwd=folder,
                env={"XDG_CACHE_HOME": name, "TERM": "xterm", **locale})
        os.close(errors)
        err = read_to_end(terminal)
        return Run(process.wait(), (folder / "printed").read_text("utf-8").replace(name, "/tmp"),
                   err, {path.name: path.read_bytes() for path in folder.glob("out.*")})


def run_all(cases, language=None, **locale):
    with ThreadPoolExecutor(min(4, os.cpu_count())) as pool:
        return zip(cases, list(pool.map(lambda case: run(case, language, **locale), cases)))


def commands(path=""):
    """The whole tree, found by reading the help."""
    yield path
    listing = re.search(r"^Commands.*:\n((?:  .*\n)+)", run(f"{path} --help", "en").out, re.M)
    for name in re.findall(r"^  (\S+)", listing[1] if listing else "", re.M):
        yield from commands(f"{path} {name}".strip())


def helps():
    return [f"{path} --help" for path in commands()]


def race_games():
    return [f"{family} show {game['id']}" for family in ("sanliujiu", "shuanglu")
            for game in json.loads(run(f"{family} list --json").out)["variants"]]


def leaves(value, path=()):
    """Each plain value with its place, but for timings."""
    if isinstance(value, (dict, list)):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if key not in TIMINGS:
                yield from leaves(inner, (*path, key))
    else:
        yield path, value


class WordsTest(unittest.TestCase):
    maxDiff = None

    def assert_chinese(self, text, language):
        self.assertEqual(english_in(text), [])
        if language == "zh-Hans":
            self.assertEqual(traditional_in(text), [])

    def assert_translated(self, cases, statuses=(0,)):
        for case, english in run_all(cases, "en"):
            with self.subTest(case):
                self.assertIn(english.status, statuses, english.err)
                self.assertTrue(case in TERSE or english_in(english.shown()),
                                "the check would pass English too")
        for language in CHINESE:
            for case, chinese in run_all(cases, language):
                with self.subTest(case, language=language):
                    self.assertIn(chinese.status, statuses, chinese.err)
                    self.assertTrue(case in TERSE or re.search("[一-鿿]", chinese.shown()))
                    self.assert_chinese(chinese.shown(), language)

    def test_the_check_tells_english_from_notation(self):
        for text in ["烏子 takes a7 and then 贏", "輪到 Black", "--svg：save the board", "no, never",
                     "請看 'kiansom rules' for more", "a draw"]:
            self.assertTrue(english_in(text), text)
        for text in ["請執行「kiansom tablebase build」", "d6 a1-a4xd7 bar/22 6/off", "--as both",
                     "B......./......../........ w place", "存到 /tmp/my games.som", "hash=MB"]:
            self.assertEqual(english_in(text), [], text)
        self.assertEqual(traditional_in("规则、規"), ["規"])

    def test_every_command_has_a_case(self):
        tree = list(commands())
        cases = [*REPORTS, *GAMES, *DATA, "study running-som", "manual", "serve", "api"]
        for path in tree[1:]:
            self.assertTrue(any(f"{case} ".startswith(f"{path} ") for case in cases), path)

    def test_help(self):
        self.assert_translated(helps())

    def test_help_fits_a_hundred_columns(self):
        for language in ("en", *CHINESE):
            for case, help in run_all(helps(), language):
                self.assertEqual([line for line in help.out.split("\n") if width(line) > 100], [],
                                 case)

    def test_manual_page(self):
        for language in CHINESE:
            page = re.sub(r"^\.(?:\\|TH|ad).*|^\.\w+ ?|\\f.|\\:", "", run("manual", language).out,
                          flags=re.M)
            self.assert_chinese(page.replace("\\-", "-").replace("\\(aq", "'"), language)

    def test_reports_and_pictures(self):
        self.assert_translated(REPORTS)

    def test_games_at_the_prompt(self):
        self.assert_translated(GAMES)

    def test_errors(self):
        self.assert_translated(ERRORS, statuses=(1, 2))

    def test_rules_and_assumptions_of_every_race_game(self):
        self.assertEqual(len(race_games()), 65)
        self.assert_translated([f"{case} --svg out.svg" for case in race_games()])

    def test_the_server_announces_itself(self):
        for port in range(8410, 8420):
            with subprocess.Popen([KIANSOM, "serve", "--port", str(port), "--hash", "1"], env={
                    "LANG": "zh_TW.UTF-8"}, stdout=subprocess.PIPE, encoding="utf-8") as server:
                greeting = server.stdout.readline()
                server.terminate()
                if greeting:
                    return self.assert_chinese(greeting + server.stdout.read(), "zh-Hant")
        self.fail("no port is free")


class DataTest(unittest.TestCase):
    maxDiff = None
    IN_JSON = [case + " --json" for case in REPORTS]

    def test_the_locale_picks_the_language(self):
        for language, locale in [
                ("en", {}), ("en", {"LANG": "fr_FR.UTF-8"}), ("zh-Hant", {"LANG": "zh_TW.UTF-8"}),
                ("zh-Hant", {"LANG": "zh_HK"}), ("zh-Hans", {"LANG": "zh_CN.GB18030"}),
                ("zh-Hans", {"LANG": "zh_TW", "LC_MESSAGES": "zh_SG.UTF-8"}),
                ("zh-Hans", {"LANG": "en_US", "LC_MESSAGES": "zh_TW", "LC_ALL": "zh_CN.UTF-8"}),
                ("zh-Hant", {"LANG": "en_GB.UTF-8", "LANGUAGE": "fr:zh_TW:en"}),
                ("en", {"LANG": "zh_TW.UTF-8", "LANGUAGE": "en"}),
                ("en", {"LC_ALL": "C", "LANG": "zh_TW.UTF-8", "LANGUAGE": "zh_TW"})]:
            self.assertEqual(run("--help", **locale).out, run("--help", language).out, locale)
        self.assertEqual(run("--help", "en", LC_ALL="zh_TW.UTF-8").out, run("--help").out)
        self.assertEqual(len({run("--help", language).out for language in ("en", *CHINESE)}), 3)

    def json_beside_english(self, language=None, **locale):
        english = dict(run_all(self.IN_JSON))
        for case, other in run_all(self.IN_JSON, language, **locale):
            yield case, *(dict(leaves(json.loads(one.out))) for one in (english[case], other))

    def test_the_locale_never_changes_json(self):
        for case, english, chinese in self.json_beside_english(LC_ALL="zh_TW.UTF-8"):
            with self.subTest(case):
                self.assertEqual({path for path in english if english[path] != chinese.get(path)},
                                 set())
                self.assertEqual(len(english), len(chinese))

    def test_lang_changes_only_the_prose_of_json(self):
        for case, english, chinese in self.json_beside_english("zh-Hant"):
            with self.subTest(case):
                self.assertEqual(list(english), list(chinese))
                fields = PROSE_FIELDS | MORE_PROSE_FIELDS.get(case.split()[0], set())
                prose = {path for path in english if fields & set(path)}
                self.assertEqual({path[-1]: chinese[path] for path in english.keys() - prose
                                  if english[path] != chinese[path]}, {})
                ours = [str(chinese[path] or "") for path in prose
                        if path[0] not in ("record", "pages", "answer_pages")]
                self.assertEqual(english_in("\n".join(ours)), [])

    def test_protocols_and_game_files_have_one_form(self):
        for case in DATA:
            self.assertEqual(run(case, "zh-Hant").out, run(case).out, case)
        export = "book export out.csv --plies 1"
        self.assertEqual(run(export, "zh-Hant").written, run(export, "en").written)

    def test_a_file_written_in_one_language_opens_in_the_others(self):
        for writing, reading in [
                (f"play {QUICK} --level 1 --seed 1 --save out.som <<< d6|resign",
                 "show --record kept"),
                (f"review {QUICK} {BLUNDER} --depth 3 --no-book --out out.som",
                 "show --record kept"),
                (f"match beginner novice {QUICK} --games 2 --records out.som",
                 "show --record kept --game 2"),
                ("rules expert", "moves --rules ./kept --moves 'd6 a7'"),
                ("shuanglu play ping --seed 1 --opponent runner --record out.toml <<< 1|1",
                 "shuanglu play ping --opponent runner --record kept --resume <<< board")]:
            kept = [run(writing, language) for language in ("en", *CHINESE)]
            files = [(("kept", next(iter(one.written.values()), one.out)),) for one in kept]
            for language in ("en", *CHINESE):
                with self.subTest(writing, language=language):
                    opened = [run(reading, language, file) for file in files]
                    self.assertEqual([one.status for one in opened], [0, 0, 0], opened)
                    self.assertEqual(len({one.out for one in opened}), 1)

    def test_orders_can_be_typed_in_chinese(self):
        for game, orders in [
                (f"play {QUICK} --as both --save out.som",
                 ["d6|help|board|moves|undo|resign|quit|a1", "d6|說明|棋盤|走法|悔棋|認輸|離開|a1",
                  "d6|说明|棋盘|走法|悔棋|认输|离开|a1"]),
                ("puzzle --seed 1", ["hint|quit|hint", "提示|離開|提示", "提示|离开|提示"]),
                ("sanliujiu play dengshan --seed 1",
                 ["1|rules|undo|auto", "1|規則|悔棋|代打", "1|规则|悔棋|代打"]),
                ("shuanglu play ping --seed 1 --opponent runner",
                 ["moves|1|undo|save out.toml|quit", "走法|1|悔棋|存檔 out.toml|離開",
                  "走法|1|悔棋|存档 out.toml|离开"])]:
            for language in ("en", *CHINESE):
                with self.subTest(game, language=language):
                    english, *chinese = (run(f"{game} <<< {typed}", language) for typed in orders)
                    self.assertEqual([one.out + one.err for one in chinese],
                                     [english.out + english.err] * 2)


if __name__ == "__main__":
    unittest.main()

"""Files and typed lines, as editors save them and input methods type them."""
import re
import unittest

from samples import QUICK, SIX_STONES, SampleTest


def full_width(text):
    """All but what stands in quotes."""
    parts = text.split('"')
    parts[::2] = ["".join("　" if c == " " else chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c
                          for c in part) for part in parts[::2]]
    return '"'.join(parts)


def saved_forms(text):
    return {
        "BOM and CRLF": text.replace("\n", "\r\n").encode("utf-8-sig"),
        "CR": text.replace("\n", "\r").encode(),
        "UTF-16": text.replace("\n", "\r\n").encode("utf-16"),
        "UTF-16 big-endian": ("\ufeff" + text).encode("utf-16-be"),
        "no last line end": text.rstrip("\n").encode(),
        "full width": full_width(text).encode(),
        "upper case": re.sub(r'"[^"]*"|([^"]+)', lambda m: m[0].upper() if m[1] else m[0],
                             text).encode(),
    }


class Spelling(SampleTest):
    def said(self, words, typed=b""):
        status, out, err = self.outcome(words, typed)
        self.assertEqual((status, err), (0, ""))
        return re.sub(r'"seconds":[^,}]+|kept.*', "", out)

    def test_every_kind_of_file_reads_as_its_clean_form(self):
        resume = ["--opponent", "human", "--real-dice", "--resume"]
        for text, words in [
            (self.read("rules.format-1.toml"), ["rules", "./f"]),
            ('[Rules "expert"]\n1. d6, a7\n2. b4 g7 3. f4 d7xd6!\n',
             ["moves", "--json", "--record", "./f"]),
            (f"# one\n{SIX_STONES}\n", ["analyse", "./f", "--depth", "1", *QUICK]),
            (self.read("sanliujiu-game.format-1.toml"), ["sanliujiu", "show", "./f", "--json"]),
            (self.read("shuanglu-game.format-1.toml"),
             ["shuanglu", "moves", "./f", "--dice", "41"]),
            (self.read("shuanglu-mix.format-1.toml"),
             ["shuanglu", "duel", "ping", "./f", "runner", "--games", "2", "--json"]),
            (self.read("shuanglu-match.mat").replace("Ann Lee", "A").replace("Bo", "B"),
             ["shuanglu", "review", "./f", "--depth", "0"]),
            (self.read("shuanglu-record.format-2.toml"),
             ["shuanglu", "play", "ping", "--record", "./f", *resume]),
        ]:
            self.write("f", text)
            clean = self.said(words, b"board\n")
            for form, content in saved_forms(text).items():
                with self.subTest(command=words[:2], form=form):
                    self.write("f", content)
                    self.assertEqual(self.said(words, b"board\n"), clean)

    def test_every_conversation_reads_as_its_clean_form(self):
        for text, words, expected in [
            ("d6\na7\nb4\ng7\nf4\nd7\nd6\nmoves\n", ["play", "--as", "both", *QUICK], "takes d6"),
            ("3-1\n8/5 6/5\nboard\n", ["shuanglu", "play", "ping", "--opponent", "human",
                                       "--real-dice", "--seed", "1"], "3-1: 8/5 6/5"),
            ("1\n2\nundo\n", ["sanliujiu", "play", "qigai", "--seed", "1"], "taken back"),
            ("position startpos moves d6 a7 b4 g7 f4 d7 xd6\nsetoption name Hash value 2\n"
             "isready\n",
             ["uci"], r"\Areadyok"),
        ]:
            clean = self.said(words, text.encode())
            self.assertRegex(clean, expected)
            for form, typed in saved_forms(text).items():
                with self.subTest(command=words[:2], form=form):
                    self.assertEqual(self.said(words, typed), clean)

    def test_a_line_in_another_encoding_is_named_and_play_goes_on(self):
        _, out, err = self.outcome(["play", "--as", "both", *QUICK], "擔\nd6\n".encode("big5"))
        self.assertIn("not UTF-8", err)
        self.assertIn("Black places d6", out)

    def test_moves_may_be_numbered_marked_and_spaced(self):
        clean = self.json("moves", "--moves", "d6 a7 b4 g7 f4 d7xd6")
        for moves in ["(1) d6 a7 (2) b4 g7 (3) f4 d7×d6", "1：Ｄ６、Ａ７；2：b4! g7?? 3：f4 d7 x d6。"]:
            self.assertEqual(self.json("moves", "--moves", moves), clean)
        slid = self.json("moves", "--position", SIX_STONES, "--moves", "a4-a7")
        for move in ["a4 - a7", "a4→a7", "A4—A7"]:
            self.assertEqual(self.json("moves", "--position", SIX_STONES.replace(".", "·").replace(
                " ", "，"), "--moves", move), slid)

    def test_a_call_may_be_in_either_script_or_in_poj(self):
        for typed in ["d7 taⁿ", "d7 TAN", "d7 tann", "3. d7 tàⁿ!", "d7擔", "ｄ７担。"]:
            said = self.run_program("play", "--as", "both", "--must-call", *QUICK,
                                    "--moves", "d6 a7 b4 g7", typed=typed + "\n")
            self.assertIn("takes a7 and g7", said, typed)

    def test_names_may_be_in_either_script_or_in_poj(self):
        for name in ["行參", "行参", "Kiâⁿ-som", "kiann-som", "ＫＩＡＮ　ＳＯＭ"]:
            self.assertEqual(self.json("moves", "--rules", name)["rules"], "standard")
        match = self.json("match", "mcts，nodes＝１０", "1", "--games", "2", *QUICK)
        self.assertEqual(match["games"], 2)

    def test_a_slip_gets_the_nearest_name(self):
        game = "sanliujiu-game.format-1.toml"
        for words, typed, nearest in [
            (["anlayse"], "", "analyse"),
            (["moves", "--jsno"], "", "--json"),
            (["moves", "--rules", "進皆版"], "", "進階版"),
            (["rules", self.write("r.toml", "repetition = 4")], "", "repetitions"),
            (["sanliujiu", "show", "qigia"], "", "qigai"),
            (["sanliujiu", "show", game, "--option", "ruogh"], "", "rough"),
            (["shuanglu", "show", "pnig"], "", "ping"),
            (["shuanglu", "odds", "ping", "--bear-off", "lager"], "", "larger"),
            (["play", *QUICK], "hnit", "hint"),
            (["sanliujiu", "play", "qigai"], "udno", "undo"),
            (["shuanglu", "play", "ping", "--real-dice"], "borad", "board"),
            (["uci"], "israedy", "isready"),
            (["uci"], "go dpeth 3", "depth"),
            (["uci"], "setoption name Thread value 2", "Threads"),
        ]:
            _, out, err = self.outcome(words, typed.encode())
            self.assertIn(f"did you mean '{nearest}'?", out + err)

    def test_no_table_of_any_file_ignores_a_key(self):
        for name, words in [
            ("rules.format-1.toml", ["rules"]),
            ("sanliujiu-game.format-1.toml", ["sanliujiu", "show"]),
            ("shuanglu-game.format-1.toml", ["shuanglu", "show"]),
            ("shuanglu-mix.format-1.toml", ["shuanglu", "duel", "ping", "runner"]),
            ("shuanglu-record.format-2.toml", ["shuanglu", "play", "ping", "--resume", "--record"]),
        ]:
            text = self.read(name)
            for table in re.finditer(r"\A|^\[.*\]\n|\{", text, re.MULTILINE):
                stray = 'stray = ["x"]' + ("," if table[0] == "{" else "\n")
                self.write("f", text[:table.end()] + stray + text[table.end():])
                _, out, err = self.outcome([*words, "./f"])
                self.assertRegex(out + err, "(unknown key|Nothing uses the path) 'stray'")

    def test_toml_copied_with_its_markdown_fence(self):
        self.write("r.toml", "```toml\nrepetitions = 7\n```\n")
        self.assertIn("repetitions = 7", self.run_program("rules", "r.toml"))


if __name__ == "__main__":
    unittest.main()

"""Records of other programs, and files that are no record of 行參."""
import unittest

from samples import QUICK, SIX_STONES, SampleTest

TWO_SOMS = "1. a7 b6 2. g7 f6 3. d6 c3 4. d5 e3 5. d7xb6xf6 *"


class Foreign(SampleTest):
    def test_another_games_file_is_refused_by_name(self):
        for text, named in [
            ("(;FF[4]GM[6]C[:) so];B[31qtst])", "backgammon in SGF"),
            ("(;GM[1]SZ[19];B[dd])", "record of Go"),
            ("(\n;FF[3]GM[7])", "Chinese chess"),
            ('; [Site "x"]\n\n 7 point match\n\n Game 1\n  1) 31: 8/5 6/5\n', "shuanglu review"),
            ("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10", "position of backgammon"),
            ('[Event "x"]\n\n1. d4 d5 2. c4 e6 3. Nc3 *', "record of chess"),
            ('[Variant "Standard"]\n[ECO "C20"]\n\n1. e4 e5 0-1', "record of chess"),
            ('[Game "Chinese Chess"]\n[Format "ICCS"]\n\n1. H2-E2', "record of Chinese chess"),
            ('[Game "Othello"]\n\n1. c4 c3 2. d3 c5', "record of Othello"),
            ('[GameType "20"]\n\n1. 32-28 19-23', "record of draughts"),
            ('[Site "PlayOK"]\n[GameType "70,0"]\n\n1. 5 13', "record of Nine Men's Morris"),
            ('[Variant "Twelve Men\'s Morris"]\n\n1. d6 a7', "Twelve Men's Morris"),
            ('{"moves": ["d6", "a7"]}', "JSON"),
            (f"# one\n{SIX_STONES}\n", "kiansom analyse"),
            (self.read("rules.format-1.toml"), "kiansom rules"),
            (self.read("shuanglu-record.format-2.toml"), "kiansom shuanglu review"),
            (self.read("shuanglu-game.format-1.toml"), "kiansom shuanglu show"),
            (self.read("sanliujiu-game.format-1.toml"), "kiansom sanliujiu show"),
        ]:
            self.assertIn(named, self.run_program("show", "--record", self.write("f", text),
                                                  status=2))

    def test_what_is_no_rule_file_is_refused_by_name(self):
        for name, named in [("record.format-1.som", "kiansom review"),
                            ("sanliujiu-game.format-1.toml", "kiansom sanliujiu show")]:
            self.assertIn(named, self.run_program("show", "--rules", name, status=2))

    def test_a_slip_in_our_own_record_is_not_taken_for_another_game(self):
        self.write("f", "1. d6 a7 {like Nf3}\n2. d6")
        self.assertIn("line 2: illegal move", self.run_program("show", "--record", "f", status=2))

    def test_rules_may_be_given_for_a_record_unless_it_names_others(self):
        show = ["show", "--rules", "da-san-qi", "--record"]
        for text in ["d6 a7", f'[Site "Sanmill"] {TWO_SOMS}', f'[Variant "Da San Qi"] {TWO_SOMS}']:
            self.assertEqual(self.json(*show, self.write("f", text))["rules"], "da-san-qi")
        for text in ['[Rules "standard"] d6', '[Variant "expert"] d6']:
            self.assertIn("other rules", self.run_program(*show, self.write("f", text), status=2))

    def test_a_reviewed_export_of_sanmill_keeps_its_colours_and_rules(self):
        self.write("f", f'[Variant "Da San Qi"] [White "First"] [Black "Second"] {TWO_SOMS}')
        for name in ("f", "copy"):
            said = self.run_program("review", name, "--depth", "1", *QUICK, "--out", "copy",
                                    "--force")
            self.assertIn("First against Second", said)
            self.assertIn("d7xb6xf6", said)


if __name__ == "__main__":
    unittest.main()

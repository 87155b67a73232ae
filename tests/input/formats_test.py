"""Every release must open the files in tests/formats. Add a sample; never change one."""
import json
import lzma
import unittest

from samples import QUICK, SAMPLES, SIX_STONES, SampleTest


class Formats(SampleTest):
    def test_the_manual_names_every_sample(self):
        manual = (SAMPLES / "../../docs/formats.md").read_text(encoding="utf-8")
        for sample in SAMPLES.iterdir():
            self.assertIn(f"`{sample.name}`", manual)

    def test_rules(self):
        shown = self.run_program("rules", "rules.format-1.toml")
        for line in self.read("rules.format-1.toml").splitlines()[1:]:
            self.assertIn(line, shown)

    def test_record(self):
        self.assertEqual(self.json("moves", "--record", "record.format-1.som"),
                         self.json("moves", "--moves", "d6 a7 b4 g7 d7 a1"))

    def test_table(self):
        self.install_table()
        probe = self.json("tablebase", "probe", "--position", SIX_STONES)
        self.assertEqual((probe["proven"], probe["distance"]), ("win", 14))

    def test_book(self):
        for version in (1, 2):
            plies = self.json("book", "stats", f"proofs.format-{version}.book")["plies"]
            self.assertEqual([(ply["ply"], ply["black"], ply["white"]) for ply in plies],
                             [(19, 0, 1), (20, 4, 1), (21, 6, 14)])

    def test_weights(self):
        analyse = ["analyse", "--weights", "xingshen.format-1.weights", "--depth", "1", *QUICK]
        for game, score in [(["--moves", "d6 a7 b4"], -72), (["--position", SIX_STONES], 31)]:
            self.assertAlmostEqual(self.json(*analyse, *game)["score"], score, delta=3)

    def test_wider_weights(self):
        analyse = ["analyse", "--weights", "xingshen.format-2.weights", "--depth", "1", *QUICK]
        for moves, score in [("d6 a7 b4", 20), ("d6 a7 b4 g7 d7 a1 f2 c4", 155)]:
            self.assertAlmostEqual(self.json(*analyse, "--moves", moves)["score"], score, delta=3)

    def test_sanliujiu_game(self):
        odds = self.json("sanliujiu", "odds", "sanliujiu-game.format-1.toml", "--exact")
        self.assertEqual((odds["name"], odds["states"]), ("過橋", 40))
        self.assertAlmostEqual(odds["seats"][0]["titles"]["laggard"]["value"], 13 / 128)

    def test_sanliujiu_record(self):
        request = {"route": "sanliujiu/play", "record": self.read("sanliujiu-record.format-1.toml")}
        game = json.loads(self.run_program("api", typed=json.dumps(request)))
        self.assertEqual((game["position"], game["seats"][1]["name"]), ("0+3 0+2", "阿明"))
        self.assertEqual(game["asked"]["kind"], "choose")

    def test_shuanglu_game(self):
        moves = self.json("shuanglu", "moves", "shuanglu-game.format-1.toml", "--dice", "4,1")
        self.assertCountEqual(moves["plays"], ["13/9 9/8", "13/9 6/5", "6/2 6/5", "6/2 2/1"])

    def test_shuanglu_mix(self):
        mix, builder = (self.json("shuanglu", "duel", "ping", name, "runner", "--games", "20")
                        for name in ("shuanglu-mix.format-1.toml", "builder"))
        self.assertEqual(mix["mean_throws"], builder["mean_throws"])

    def test_shuanglu_records(self):
        for version in (1, 2):
            self.assertIn("24:2,13:5,8:3,6:5 / 24:2,13:3,8:2,7:2,6:4,5:2", self.run_program(
                "shuanglu", "play", "ping", "--opponent", "human", "--real-dice", "--resume",
                "--record", f"shuanglu-record.format-{version}.toml", typed="board\n"))

    def test_a_shuanglu_record_keeps_the_score_that_it_began_at(self):
        turn = self.json("shuanglu", "review", "shuanglu-record.format-3.toml")["turns"][0]
        self.assertEqual((turn["colour"], turn["score"]), ("black", [6, 2]))

    def test_a_shuanglu_record_keeps_its_way_of_bearing_off(self):
        play = ["shuanglu", "play", "ping", "--opponent", "human", "--real-dice", "--record", "r"]
        self.run_program(*play, "--bear-off", "larger", "--position", "1:3 / 6:3", typed="65\n")
        self.assertIn("6:3 / 1:1", self.run_program(*play, "--resume", typed="board\n"))
        self.assertIn("bears off by 'larger', not by 'exact'",
                      self.run_program(*play, "--resume", "--bear-off", "exact", status=2))

    def test_shuanglu_weights(self):
        best = self.json("shuanglu", "hint", "ping", "--dice", "3,1", *QUICK[:2],
                         "--weights", "shuanglu-ping.format-1.weights")["plays"][0]
        self.assertEqual(best["play"], "8/5 6/5")
        self.assertAlmostEqual(best["win"], 0.5355, delta=0.002)

    def test_shuanglu_deep_weights(self):
        best = self.json("shuanglu", "hint", "ping", "--dice", "3,1", "--depth", "0",
                         "--weights", "shuanglu-ping.format-2.weights")["plays"][0]
        self.assertEqual(best["play"], "8/5 6/5")
        self.assertAlmostEqual(best["win"], 0.53617, delta=0.0001)

    def test_shuanglu_deep_checkpoint_ends_alike_on_every_processor(self):
        packed = (SAMPLES / "shuanglu-ping.format-2.checkpoint.xz").read_bytes()
        train = ["shuanglu", "train", "ping", *QUICK[:2]]
        self.run_program(*train, "--out", "unbroken", "--games", "2", "--seed", "7", "--deep",
                         "--from", "shuanglu-ping.format-2.weights")
        for switch in ("KIANSOM_NO_AVX512", "KIANSOM_PORTABLE"):
            self.place["env"][switch] = "1"
            self.write(f"{switch}.checkpoint", lzma.decompress(packed))
            self.run_program(*train, "--out", switch, "--resume")
            self.assertTrue(
                (self.folder / switch).read_bytes() == (self.folder / "unbroken").read_bytes())

    def test_shuanglu_checkpoint(self):
        packed = (SAMPLES / "shuanglu-ping.format-1.checkpoint.xz").read_bytes()
        self.write("resumed.checkpoint", lzma.decompress(packed))
        train = ["shuanglu", "train", "ping", *QUICK[:2]]
        self.run_program(*train, "--out", "resumed", "--resume")
        self.run_program(*train, "--out", "unbroken", "--games", "16", "--seed", "7",
                         "--from", "shuanglu-ping.format-1.weights")
        self.assertTrue(
            (self.folder / "resumed").read_bytes() == (self.folder / "unbroken").read_bytes())


if __name__ == "__main__":
    unittest.main()

"""The limits of docs/limits.md, under caps on memory and time that only runaway cost would meet."""
import resource
import unittest

from samples import SANITIZED, SampleTest

# A sanitizer reserves terabytes of addresses.
CAPS = {} if SANITIZED else {resource.RLIMIT_AS: 512 << 20, resource.RLIMIT_CPU: 10}


def race(route='"end"', more="", seats=2):
    return "hand = 20\n" + "".join(f'[[seat]]\ntotals = [{seat + 1}]\nroute = ["{seat}", {route}]\n'
                                   for seat in range(seats)) + more


class Limits(SampleTest):
    def refused(self, words, cause, status=2):
        actual, _, err = self.outcome(words, limits=CAPS)
        self.assertIn(cause, err)
        self.assertEqual(actual, status)

    def test_files_of_any_length_are_refused(self):
        with open(self.folder / "huge", "wb") as sparse:
            sparse.truncate(1 << 32)
        for words, limit in [
            (["rules"], 1 << 20),
            (["sanliujiu", "show"], 1 << 20),
            (["shuanglu", "show"], 1 << 20),
            (["shuanglu", "play", "ping", "--resume", "--record"], 1 << 20),
            (["shuanglu", "odds", "ping", "--weights"], 8 << 20),
            (["analyse", "--weights"], 8 << 20),
            (["moves", "--record"], 16 << 20),
            (["analyse"], 16 << 20),
        ]:
            for path in ("./huge", "/dev/zero"):
                self.refused([*words, path], f"limit of {limit} bytes")
        self.refused(["book", "stats", "huge"], "limit of 900000000 bytes")

    def test_a_short_book_cannot_claim_much_memory(self):
        entries = 100_000_000
        header = (self.folder / "proofs.format-1.book").read_bytes()[:20]
        frame = b"\x28\xb5\x2f\xfd\xa0" + (24 + 9 * entries).to_bytes(4, "little") + b"\x01\0\0"
        self.write("b", header + entries.to_bytes(4, "little") + frame)
        self.refused(["book", "stats", "b"], "is damaged", status=1)

    def test_toml_costs_no_more_than_its_length(self):
        for text, cause in [
            ("a" * 100_000 + " = [" + "1," * 50_000 + "]", "unknown key"),
            (("a." * 60 + "a = {") * 200 + "}" * 200, "nested more than 8"),
            ("a = " + "[" * 257 + "]" * 257, "nested value depth of 256"),
        ]:
            self.refused(["rules", self.write("f.toml", text)], cause)

    def test_records(self):
        for text, cause in [
            ("".join(f'[T{i} ""]' for i in range(201)), "200 tags"),
            ("".join(f'[T{i}{"x" * 6000} ""]' for i in range(200)), "longer than 200 bytes"),
            (f'[Rule "# {"x" * 1000}"]' * 1100, "limit of 1048576 bytes"),
        ]:
            self.refused(["moves", "--record", self.write("f", text)], cause)

    def test_sanliujiu_boards(self):
        long_path = '[paths]\np = [' + '"c",' * 990 + ']\n'
        for text, cause in [
            (race(seats=11), "2 to 10 seats"),
            (race('"c",' * 1001), "at most 1000 steps"),
            (race('"@p"', long_path + '[[zone]]\ncells = ["@p"]\n' * 21), "at most 20000 cells"),
            (race(more="".join(f"[option.o{i}]\n" for i in range(33))), "at most 32 options"),
        ]:
            self.refused(["sanliujiu", "show", self.write("f.toml", text)], cause)

    def test_many_paths_are_read_as_quickly_as_few(self):
        paths = "[paths]\n" + "".join(f'a{i} = ["c"]\n' for i in range(10_000)) + 'z = ["c"]\n'
        options = "".join(f"[option.o{i}]\n" for i in range(31)) + "[option.last]\nhand = 0\n"
        self.write("f.toml", race('"@z",' * 300, paths + options))
        self.refused(["sanliujiu", "show", "f.toml"], "'hand' must be")

    def test_options(self):
        for words, cause in [
            (["analyse", "--threads", "257"], "1 to 256"),
            (["analyse", "--hash", "65537"], "1 to 65536"),
            (["analyse", "--depth", "101"], "1 to 100"),
            (["match", "1", "2", "--games", "200002"], "to 200000"),
            (["sanliujiu", "odds", "qigai", "--players", "11"], "to 10"),
            (["shuanglu", "odds", "ping", "--games", "1e13"], "to 1000000000000"),
        ]:
            self.refused(words, cause)

    @unittest.skipIf(SANITIZED, "it needs the cap on memory")
    def test_more_than_the_machine_has_is_a_plain_failure(self):
        analyse = ["analyse", "--depth", "3", "--no-book"]
        self.refused([*analyse, "--hash", "65536"], "out of memory", status=1)
        self.refused([*analyse, "--threads", "256"], "cannot start 256 threads", status=1)

    def test_a_line_that_is_too_long_is_dropped_whole(self):
        for words, limit, line, answer in [
            (["uci"], 1 << 20, "isready", "readyok"),
            (["play", "--as", "both"], 1 << 16, "d6", "Black places d6"),
            (["sanliujiu", "play", "qigai"], 1 << 16, "undo", "nothing to undo"),
            (["shuanglu", "play", "ping", "--real-dice"], 1 << 16, "undo", "nothing to undo"),
        ]:
            typed = f"quit{' ' * limit}quit\n{line}\n".encode()
            _, out, err = self.outcome(words, typed, CAPS)
            self.assertIn(f"limit of {limit} bytes", out + err)
            self.assertIn(answer, out)


if __name__ == "__main__":
    unittest.main()

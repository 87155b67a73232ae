#!/usr/bin/env python3
"""Measures the search, with no book or tables, against positions of proven value.

Each line of CASES is a JSON object with a `position` and the `values` of all its moves. Programs
take each position in turn, so that a drift in the machine's speed touches all alike.
"""
import argparse
import json
import math
import statistics
import subprocess
from pathlib import Path
from typing import Any

ORDER = ["loss", "draw", "win"]
ENGINES = ["alphabeta", "mcts"]
ALONE = ["--no-book", "--no-tables"]


class Engine:
    """A program that stays running, as it does in a game, and forgets each search."""

    def __init__(self, program: Path, engine: str) -> None:
        self.process = subprocess.Popen(
            [program.resolve(), "uci", *ALONE, "--engine", engine, "--threads", "1"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask("position startpos\ngo movetime 300", "bestmove")

    def ask(self, commands: str, answer: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        return next(line for line in self.process.stdout if line.startswith(answer))

    def keeps_value(self, case: Any, seconds: float) -> bool:
        self.ask(f"ucinewgame\nposition fen {case['position']}\nisready", "readyok")
        move = self.ask(f"go movetime {round(1000 * seconds)}", "bestmove").split()[1]
        return bool(case["values"][move] == max(case["values"].values(), key=ORDER.index))


def share(hits: list[bool]) -> str:
    """With Wilson's 95% interval."""
    count, mean, z = len(hits), statistics.fmean(hits), 1.96
    middle = (mean + z * z / (2 * count)) / (1 + z * z / count)
    margin = z * math.sqrt(mean * (1 - mean) / count + (z / 2 / count) ** 2) / (1 + z * z / count)
    return f"{sum(hits)} of {count}, {mean:.1%} ({middle - margin:.1%} to {middle + margin:.1%})"


def value_kept(programs: list[Path], cases: list[Any]) -> None:
    for name in ENGINES:
        engines = [Engine(program, name) for program in programs]
        kept = [[engine.keeps_value(case, 0.1) for engine in engines] for case in cases]
        for program, hits in zip(programs, zip(*kept)):
            print(f"{program}, {name}, 0.1 s: kept the value in {share(list(hits))}", flush=True)


def side_of_zero(programs: list[Path], cases: list[Any]) -> None:
    """A draw has no right side, and is left out."""
    right: dict[Path, list[bool]] = {program: [] for program in programs}
    for case in cases:
        for program in programs:
            advice = json.loads(subprocess.check_output(
                [program.resolve(), "advise", *ALONE, "--position", case["position"],
                 "--time", "0.3", "--threads", "1", "--json"]))
            for move in advice["placements"]:
                if sign := ORDER.index(case["values"][move["move"]]) - 1:
                    right[program].append(sign * move["score"] > 0)
    for program, hits in right.items():
        print(f"{program}, advise, 0.3 s: on the right side of zero in {share(hits)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["kept", "zero"])
    parser.add_argument("cases", type=Path, metavar="CASES")
    parser.add_argument("programs", type=Path, nargs="*", default=[Path("build/kiansom")],
                        metavar="KIANSOM")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.cases.read_text().splitlines()]
    if options.measure == "kept":
        value_kept(options.programs, [it for it in cases if len(set(it["values"].values())) > 1])
    else:
        side_of_zero(options.programs, cases)


if __name__ == "__main__":
    main()

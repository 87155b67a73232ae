#!/usr/bin/env python3
"""Measures the search, with no book or tables, against positions of proven value.

Each line of CASES is a JSON object with a `position` and the `values` of all its moves. Programs
and settings take each position in turn, so that a drift in the machine's speed touches all alike.
"""
import argparse
import json
import math
import statistics
import subprocess
from pathlib import Path
from random import Random
from typing import Any

ORDER = ["loss", "draw", "win"]
ENGINES = ["alphabeta", "mcts"]
ALONE = ["--no-book", "--no-tables"]


class Engine:
    """A program that stays running, as it does in a game, and forgets each search."""

    def __init__(self, program: Path, engine: str, threads: int) -> None:
        self.process = subprocess.Popen(
            [program.resolve(), "uci", *ALONE, "--engine", engine, "--threads", str(threads)],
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
        engines = [Engine(program, name, 1) for program in programs]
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


def speed_up(misses: list[list[list[bool]]]) -> float:
    """From misses[case][threads - 1][step], where each step doubles the time.

    Two parallel lines are fitted to the logarithm of the misses; this is the time between them.
    """
    steps = range(len(misses[0][0]))
    one, two = ([math.log(0.5 + sum(case[threads][step] for case in misses)) for step in steps]
                for threads in (0, 1))
    slope = statistics.linear_regression([*steps, *steps], one + two).slope
    return float(2 ** min(9.0, (statistics.fmean(two) - statistics.fmean(one)) / slope))


def second_thread(program: Path, cases: list[Any], times: list[float]) -> None:
    random = Random(1)
    for name in ENGINES:
        engines = [Engine(program, name, threads) for threads in (1, 2)]
        misses = [[[not engine.keeps_value(case, seconds) for seconds in times]
                   for engine in engines] for case in cases]
        for threads in (1, 2):
            counts = [sum(step) for step in zip(*(case[threads - 1] for case in misses))]
            print(f"{name}, threads {threads}: {counts} misses of {len(cases)} at {times} s")
        again = sorted(speed_up(random.choices(misses, k=len(misses))) for _ in range(400))
        print(f"{name}: two threads are {speed_up(misses):.2f} times as quick to one accuracy "
              f"({again[10]:.2f} to {again[-11]:.2f}, by resampling)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["kept", "zero", "threads"])
    parser.add_argument("cases", type=Path, metavar="CASES")
    parser.add_argument("programs", type=Path, nargs="*", default=[Path("build/kiansom")],
                        metavar="KIANSOM")
    parser.add_argument("--shortest", type=float, default=0.004, metavar="SECONDS",
                        help="for threads: the first of five times, each twice the last")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.cases.read_text().splitlines()]
    with_a_mistake = [case for case in cases if len(set(case["values"].values())) > 1]
    if options.measure == "kept":
        value_kept(options.programs, with_a_mistake)
    elif options.measure == "zero":
        side_of_zero(options.programs, cases)
    else:
        for program in options.programs:
            second_thread(program, with_a_mistake, [options.shortest * 2**i for i in range(5)])


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Processor time and peak memory of each kind of input at 1, 10 and 100 times its usual size.

Usage: bench/scaling.py build/kiansom
"""
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

POSITION = "...W...B/..B...B./W..W.... b slide"
QUICK = "--depth 4 --threads 1 --hash 1 --no-book --no-tables"


def record(plies: int) -> str:
    return (f'[Rule "repetitions = 0"] [Rule "quiet_plies = 0"] [Position "{POSITION}"]\n'
            + "a4-a7 g4-g7 {again} a7-a4 g7-g4\n" * (plies // 4))


def race(steps: int) -> str:
    cells = ", ".join(f'"c{step}"' for step in range(steps))
    return f"[paths]\nroad = [{cells}]\n" + "".join(
        f'[[seat]]\ntotals = [{seat}, {seat + 3}, {seat + 6}]\nroute = ["h{seat}", "@road"]\n'
        for seat in (1, 2, 3))


def shuanglu_record(throws: int) -> str:
    return ('game = "ping"\n[[games]]\nfirst = "white"\nposition = "1:1 / 1:1"\nturns = ['
            + '"6-5: pass",\n' * throws + "]")


JOBS: list[tuple[str, int, Callable[[int], str], str]] = [
    ("read a record of {} plies", 100, record, "moves --record ./input"),
    ("review a game of {} plies", 100, record, f"review ./input {QUICK}"),
    ("analyse {} positions", 20, lambda count: f"{POSITION}\n" * count, f"analyse ./input {QUICK}"),
    ("draw a route of {} steps", 10, race, "sanliujiu show ./input --svg picture"),
    ("simulate a route of {} steps", 10, race, "sanliujiu odds ./input --games 2000 --threads 1"),
    ("resume a 双陆 record of {} throws", 100, shuanglu_record,
     "shuanglu play ping --real-dice --resume --record ./input"),
]


def cost(command: list[str], folder: str) -> str:
    # GNU time measures the memory, since a child of this process would start from Python's.
    process = subprocess.Popen(["time", "--format=%M", "--output=peak", *command], cwd=folder,
                               stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    megabytes = int(Path(folder, "peak").read_text()) / 1024
    return f"{1000 * (usage.ru_utime + usage.ru_stime):,.0f} ms, {megabytes:.0f} MB"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for name, usual, make_input, words in JOBS:
            cells = [name.format(usual)]
            for factor in (1, 10, 100):
                Path(folder, "input").write_text(make_input(usual * factor), encoding="utf-8")
                cells.append(cost([os.path.abspath(sys.argv[1]), *words.split()], folder))
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

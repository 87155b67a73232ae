#!/usr/bin/env python3
"""Measures Kiansom against Sanmill 7.4.6 under da-san-qi, with the book and tables off."""

import argparse
import json
import math
import os
import re
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

# These give Sanmill our da-san-qi, its full strength, and no draws of its own.
SANMILL_OPTIONS = {
    "PiecesCount": "12",
    "HasDiagonalLines": "true",
    "MillFormationActionInPlacingPhase": "4",
    "IsDefenderMoveFirst": "true",
    "MayRemoveFromMillsAlways": "true",
    "MayRemoveMultiple": "false",
    "MayFly": "false",
    "BoardFullAction": "0",
    "StalemateAction": "0",
    "ThreefoldRepetitionRule": "false",
    "NMoveRule": "200",
    "EndgameNMoveRule": "200",
    "DrawOnHumanExperience": "false",
    "Shuffling": "false",
}
ALONE = ["--rules", "da-san-qi", "--no-book", "--no-tables"]
PLIES_PLAYED = {"placing": range(0, 10), "sliding": range(26, 46, 2)}


@dataclass
class Search:
    seconds: float
    nodes: int | None


def kiansom(program: Path, *words: str) -> Any:
    done = subprocess.run([program, *words, "--json"], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def close_game(program: Path, plies: int) -> list[str]:
    """A seeded game in which each move is one of those that leave it most nearly level."""
    random = Random(plies)
    while True:
        moves: list[str] = []
        for _ in range(plies + 1):
            lines = kiansom(program, "analyse", *ALONE, "--moves", " ".join(moves), "--depth", "4",
                            "--lines", "99", "--threads", "1", "--hash", "1")["lines"]
            if not lines or lines[0]["proven"]:
                break
            if len(moves) == plies:
                return moves
            lines.sort(key=lambda line: abs(line["score"]))
            moves.append(random.choice(lines[:2])["move"])


def timed_search(command: list[str | Path], setup: list[str], go: str) -> Search:
    """Times a fresh engine from `go` to its answer, and takes the last node count it prints."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True) as process:
        heard: list[str] = []

        def ask(lines: list[str], answer: str) -> None:
            assert process.stdin and process.stdout
            print(*lines, sep="\n", file=process.stdin, flush=True)
            for line in process.stdout:
                heard.append(line)
                if answer in line:
                    return
            raise SystemExit(f"{command[0]} ended before its {answer}")

        ask([*setup, "isready"], "readyok")
        start = time.perf_counter()
        ask([go], "bestmove")
        seconds = time.perf_counter() - start
        counts = re.findall(r"nodes (\d+)", "".join(heard) + process.communicate("quit\n")[0])
    return Search(seconds, int(counts[-1]) if counts else None)


def position_command(moves: list[str]) -> str:
    return "position startpos" + (" moves " + " ".join(moves).replace("x", " x") if moves else "")


def our_search(program: Path, moves: list[str], go: str) -> Search:
    return timed_search([program, "uci", *ALONE, "--threads", "1"], [position_command(moves)], go)


def peer_search(peer: Path, moves: list[str], depth: int) -> Search:
    options = SANMILL_OPTIONS | {"MoveTime": "0", "SkillLevel": str(depth)}
    setup = [f"setoption name {name} value {value}" for name, value in options.items()]
    return timed_search([peer], [*setup, position_command(moves)], "go")


def mean_ratio(ratios: list[float]) -> str:
    """The geometric mean, with its 95% interval."""
    logs = [math.log(ratio) for ratio in ratios]
    mean = statistics.mean(logs)
    margin = 1.96 * statistics.stdev(logs) / math.sqrt(len(logs))
    return f"{math.exp(mean):.3g} ({math.exp(mean - margin):.3g} to {math.exp(mean + margin):.3g})"


def compare_speed(program: Path, peer: Path, depths: dict[str, int]) -> None:
    for phase, depth in depths.items():
        ratios: dict[str, list[float]] = {"time to depth": []}
        for plies in PLIES_PLAYED[phase]:
            moves = close_game(program, plies)
            theirs = peer_search(peer, moves, depth)
            ours = our_search(program, moves, f"go depth {depth}")
            ratios["time to depth"].append(theirs.seconds / ours.seconds)
            if theirs.nodes:
                # A search that is over in a moment says little about a rate.
                long = our_search(program, moves, "go movetime 500")
                ratios.setdefault("nodes a second", []).append(
                    (long.nodes or 0) / long.seconds / (theirs.nodes / theirs.seconds))
        print(f"{len(PLIES_PLAYED[phase])} {phase} positions, depth {depth}: times as fast")
        for name, values in ratios.items():
            print(f"  {name}: {mean_ratio(values)}", flush=True)


def play_match(program: Path, peer: Path, seconds: float, more: list[str]) -> None:
    options = SANMILL_OPTIONS | {"MoveTime": "1", "SkillLevel": "30"}
    sanmill = f"uci={peer},removals=split,time=1" + "".join(
        f",option.{name}={value}" for name, value in options.items())
    before = os.times()
    subprocess.run([program, "match", f"alphabeta,time={seconds}", sanmill, *ALONE, *more],
                   check=True)
    after = os.times()
    busy = sum(after[2:4]) - sum(before[2:4])
    print(f"The games had {busy / (after.elapsed - before.elapsed):.2f} cores between them.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options, such as --records, go to 'kiansom match'.")
    parser.add_argument("sanmill", type=Path, help="the path of its console engine")
    parser.add_argument("--only", choices=["speed", "even", "tenth"],
                        help="the timings, the match at a second each, or that at a tenth for us")
    parser.add_argument("--games", default="200", help="in each match (default: 200)")
    parser.add_argument("--depths", type=int, nargs=2, default=[12, 16],
                        metavar=("PLACING", "SLIDING"))
    parser.add_argument("--kiansom", type=Path,
                        default=Path(__file__).parent.parent / "build" / "kiansom")
    chosen, more = parser.parse_known_args()
    program, peer = chosen.kiansom.resolve(), chosen.sanmill.resolve()
    for path in (program, peer):
        if not path.is_file():
            parser.error(f"there is no program {path}")

    if chosen.only in (None, "speed"):
        compare_speed(program, peer, dict(zip(PLIES_PLAYED, chosen.depths)))
    for name, seconds in (("even", 1.0), ("tenth", 0.1)):
        if chosen.only in (None, name):
            play_match(program, peer, seconds, ["--games", chosen.games, *more])


if __name__ == "__main__":
    main()

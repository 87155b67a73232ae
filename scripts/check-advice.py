#!/usr/bin/env python3
"""Measures `chance` and the review's grades, with no tables, against positions of proven value.

Each line of CASES is a JSON object with a `position` and the `values` of all its moves.
"""
import argparse
import json
import statistics
from pathlib import Path
from random import Random
from typing import Any

from proven_games import Kiansom

ORDER = ["loss", "draw", "win"]


def check_chance(kiansom: Kiansom, cases: list[Any], nodes: int) -> None:
    fifths: list[list[tuple[float, bool]]] = [[] for _ in range(5)]
    for case in cases:
        for move in kiansom.ask("advise", position=case["position"], nodes=nodes)["placements"]:
            if not move["proven"]:
                won = case["values"][move["move"]] == "win"
                fifths[int(5 * move["chance"])].append((move["chance"], won))
    for moves in filter(None, fifths):
        said, share = (statistics.fmean(column) for column in zip(*moves))
        print(f"chance {said:6.1%}: {share:6.1%} of {len(moves)} moves win")


def check_review(kiansom: Kiansom, cases: list[Any], nodes: int) -> None:
    """From each position, two moves that keep its value and two that throw its win away."""
    random = Random(1)
    grades: dict[str, list[str]] = {"keep the value": [], "throw a win away": []}
    for case in cases:
        best = max(case["values"].values(), key=ORDER.index)
        keeping = [move for move, value in case["values"].items() if value == best]
        others = [move for move in case["values"] if move not in keeping and best == "win"]
        for graded, moves in zip(grades.values(), (keeping, others)):
            for move in random.sample(moves, min(2, len(moves))):
                review = kiansom.ask("review", position=case["position"], moves=move, nodes=nodes)
                graded.append(review["moves"][0]["grade"])
    for kind, graded in grades.items():
        grave = graded.count("mistake") + graded.count("blunder")
        print(f"of {len(graded)} moves that {kind}, {grave / len(graded):.1%} are a mistake or "
              f"worse, and {graded.count('inaccuracy') / len(graded):.1%} an inaccuracy")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, metavar="CASES")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="for each search")
    parser.add_argument("--no-book", action="store_true")
    parser.add_argument("--kiansom", type=Path, default=Path("build/kiansom"))
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.cases.read_text().splitlines()]
    kiansom = Kiansom(options.kiansom, "--no-tables", *["--no-book"] * options.no_book)
    check_chance(kiansom, cases, options.nodes)
    check_review(kiansom, cases, options.nodes)


if __name__ == "__main__":
    main()

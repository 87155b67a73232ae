#!/usr/bin/env python3
"""Fits `chance` to proven positions of its own, and prints data/xingshen/chance.txt.

It needs the standard tables, and about ten minutes of one core. Run it whenever the weights change.
"""
import argparse
import json
import math
from collections import Counter
from pathlib import Path

from proven_games import ALONE, Kiansom, proven_positions

# Most are where the book has ended and the search is least sure.
PLIES = [3, 4, 5, 5, 5, 6, 7, 7, 8, 8, 9, 9, 10, 11, 12, 14, 16, 19, 26, 35] * 70
# Deeper searches are hardly better judges of an opening, so one fit serves for all limits.
NODES = {"alphabeta": [30_000, 300_000], "mcts": [3_000, 30_000]}

Terms = tuple[float, ...]


def terms_of(ply: int, score: int) -> Terms:
    """As in search/xingshen/analysis/chance.cpp."""
    early, stones = max(24 - ply, 0) / 24, score / 100
    return 1, early, (-1) ** ply * early, stones, stones * early, stones * early * early


def logistic_fit(counts: Counter[tuple[Terms, bool]]) -> list[float]:
    """Newton's method, with Gauss-Jordan elimination for each step."""
    size = len(terms_of(0, 0))
    weights = [0.0] * size
    for _ in range(20):
        rows = [[0.0] * (size + 1) for _ in range(size)]
        for (terms, happened), count in counts.items():
            chance = (1 + math.tanh(sum(w * t for w, t in zip(weights, terms)) / 2)) / 2
            for row, term in zip(rows, terms):
                for column, other in enumerate(terms):
                    row[column] += count * chance * (1 - chance) * term * other
                row[size] += count * (happened - chance) * term
        for pivot in range(size):
            scaled = [cell / rows[pivot][pivot] for cell in rows[pivot]]
            rows = [[cell - row[pivot] * unit for cell, unit in zip(row, scaled)] for row in rows]
            rows[pivot] = scaled
        weights = [weight + row[size] for weight, row in zip(weights, rows)]
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="the folder of endgame tables")
    parser.add_argument("proofs", type=Path, help="a file that keeps the proven positions")
    parser.add_argument("--without", type=Path, help="JSON lines of positions to leave out")
    parser.add_argument("--kiansom", type=Path, default=Path("build/kiansom"))
    options = parser.parse_args()
    left_out = options.without.read_text().splitlines() if options.without else []
    cases = list(proven_positions(options.kiansom, options.tables, PLIES, options.proofs,
                                  {json.loads(line)["position"] for line in left_out}))
    searcher = Kiansom(options.kiansom, *ALONE)
    for engine, limits in NODES.items():
        moves = [(terms_of(case["ply"], move["score"]), case["values"][move["move"]])
                 for number, case in enumerate(cases)
                 for move in searcher.ask("advise", position=case["position"], engine=engine,
                                          nodes=limits[number // 20 % 2])["placements"]
                 if not move["proven"]]
        for result in ("win", "loss"):
            fit = logistic_fit(Counter((terms, value == result) for terms, value in moves))
            print(*(f"{weight:.3f}" for weight in fit))


if __name__ == "__main__":
    main()

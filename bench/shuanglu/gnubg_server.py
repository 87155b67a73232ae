"""Runs inside GNU Backgammon (gnubg -p) and answers questions about positions, a line each.

Questions arrive on file descriptor 3 and answers leave on 4, because gnubg talks on its own
standard output. Everything is cubeless, on one thread, and at 0 ply unless it says otherwise.
"""

import importlib
import os
import time
from typing import Any, Callable

gnubg: Any = importlib.import_module("gnubg")

OPENING = "4HPwATDgc/ABMA"
SETTINGS = """\
set threads 1
set display off
set player 0 human
set player 1 human
set automatic game off
set cube use off
set jacoby off
set evaluation chequerplay evaluation plies 0
set evaluation chequerplay evaluation cubeful off
set rollout initial on
set rollout cubeful off
set rollout varredn off
set rollout truncation enable off
set rollout bearofftruncation exact off
set rollout bearofftruncation onesided off
set rollout chequerplay plies 0
set rollout chequerplay cubeful off
new game
set turn 1"""

for setting in SETTINGS.splitlines():
    gnubg.command(setting)
CUBE = gnubg.cubeinfo()
CONTEXT = {"cubeful": 0, "plies": 0, "deterministic": 1, "prune": 0, "noise": 0.0}


def place(point: int) -> str:
    return "bar" if point == 25 else "off" if point <= 0 else str(point)


def best(position: str, first: str, second: str) -> str:
    """The play that gnubg would make."""
    board = gnubg.positionfromid(position)
    move = gnubg.findbestmove(board, CUBE, CONTEXT, (int(first), int(second))) or ()
    steps = [f"{place(a)}/{place(b)}" for a, b in zip(move[::2], move[1::2]) if a > 0]
    return " ".join(steps) or "pass"


def plays(position: str, first: str, second: str) -> str:
    """Every legal play, with semicolons between."""
    if best(position, first, second) == "pass":
        return "pass"
    gnubg.command(f"set board {position}")
    gnubg.command(f"set dice {first} {second}")
    return ";".join(hint["move"] for hint in gnubg.hint(5000)["hint"])


def win(position: str) -> str:
    """The chance that the side on roll wins."""
    return str(gnubg.evaluate(gnubg.positionfromid(position), CUBE, CONTEXT)[0])


def equity(position: str) -> str:
    """That of the side on roll, at 2 ply."""
    deeper: dict[str, float] = {**CONTEXT, "plies": 2, "prune": 1}
    return str(gnubg.evaluate(gnubg.positionfromid(position), CUBE, deeper)[5])


def seconds(games: str, seed: str) -> str:
    """The processor time that gnubg takes to play itself so many times."""
    gnubg.command(f"set board {OPENING}")
    gnubg.command(f"set rollout trials {games}")
    gnubg.command(f"set rollout seed {seed}")  # the same games again would come from its cache
    start = time.process_time()
    gnubg.command("rollout")
    return str(time.process_time() - start)


ANSWERS: dict[str, Callable[..., str]] = {
    "best": best,
    "plays": plays,
    "win": win,
    "equity": equity,
    "seconds": seconds,
}

with os.fdopen(3) as questions:
    for question in questions:
        verb, *arguments = question.split()
        os.write(4, (ANSWERS[verb](*arguments) + "\n").encode())

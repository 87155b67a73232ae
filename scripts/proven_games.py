"""Close games of 行參 with the proven value of every move, to fit and to measure by."""
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

ALONE = ("--no-book", "--no-tables")
CLOSE = 50  # in hundredths of a stone


class Kiansom:
    """One `kiansom api` process."""

    def __init__(self, program: Path, *flags: str) -> None:
        self.process = subprocess.Popen([program.resolve(), "api", "--max-time", "600", *flags],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, route: str, **fields: object) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"route": route, **fields}), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer


def twins(position: str) -> set[str]:
    """A position's text under each of the 16 symmetries."""
    board, rest = position.split(" ", 1)
    return {
        "/".join("".join(ring[(way * i + turn) % 8] for i in range(8))
                 for ring in board.split("/")[::order]) + " " + rest
        for way in (1, -1) for turn in (0, 2, 4, 6) for order in (1, -1)
    }


def close_position(engine: Kiansom, plies: int, random: Random) -> str:
    """Each move is drawn from those that keep the game close, by a shallow search."""
    while True:
        moves: list[str] = []
        while lines := engine.ask("analyse", moves=" ".join(moves), depth=3, lines=999)["lines"]:
            if len(moves) == plies:
                deeper = engine.ask("analyse", moves=" ".join(moves), nodes=20_000)
                if abs(deeper["score"]) <= CLOSE:
                    return str(deeper["position"])
                break
            lines.sort(key=lambda line: abs(line["score"]))
            close = [line for line in lines if abs(line["score"]) <= 2 * CLOSE]
            moves.append(random.choice(close or lines[:1])["move"])


def proven_positions(program: Path, tables: Path, plies: list[int], cache: Path,
                     left_out: set[str]) -> Iterator[dict[str, Any]]:
    """One for each of `plies`. They are kept in `cache`, and a second run goes on from there."""
    known = [json.loads(line) for line in cache.read_text().splitlines()] if cache.exists() else []
    yield from known
    seen = left_out | {case["position"] for case in known}
    engine = Kiansom(program, *ALONE, "--hash", "1")
    prover = Kiansom(program, "--tables", str(tables), "--hash", "256")
    for number in range(len(known), len(plies)):
        random = Random(number)
        while twins(position := close_position(engine, plies[number], random)) & seen:
            pass
        seen.add(position)
        moves = prover.ask("advise", position=position, depth=1, nodes=10**11)["placements"]
        case = {"position": position, "ply": plies[number],
                "values": {move["move"]: move["proven"] for move in moves}}
        with cache.open("a") as file:
            print(json.dumps(case), file=file)
        yield case

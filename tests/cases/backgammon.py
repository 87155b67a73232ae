"""Writes backgammon_*.jsonl beside it, from a plain model that shares nothing with the engine.

A side is 26 counts: off, the points 1 to 24 as it numbers them, and the bar.
"""
import base64
import functools
import json
import random
from fractions import Fraction
from pathlib import Path


def side_of(points):
    return (15 - len(points), *(points.count(place) for place in range(1, 26)))


def text(mine, theirs):
    return " / ".join(",".join(f"{name(place)}:{side[place]}" for place in range(25, 0, -1)
                               if side[place]) for side in (mine, theirs))


def name(place):
    return {0: "off", 25: "bar"}.get(place, str(place))


def position_id(mine, theirs):
    bits = "".join("1" * count + "0" for count in theirs[1:] + mine[1:])
    return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode()[:14]


def moved(side, start, end):
    return tuple(count - (place == start) + (place == end) for place, count in enumerate(side))


def steps(mine, theirs, die):
    rear = max(place for place in range(26) if mine[place])
    for start in [25] if rear == 25 else [place for place in range(1, 25) if mine[place]]:
        end = start - die
        if end > 0 and theirs[25 - end] < 2:
            yield start, end, moved(theirs, 25 - end, 25) if theirs[25 - end] else theirs
        elif end <= 0 and rear <= 6 and (end == 0 or start == rear):
            yield start, 0, theirs


def plays(mine, theirs, dice):
    """Each position that the throw can lead to, with one way there."""
    def ways(mine, theirs, left, used=(), words=()):
        yield used, (mine, theirs), " ".join(words)
        for start, end, other in steps(mine, theirs, left[0]) if left else ():
            yield from ways(moved(mine, start, end), other, left[1:], (*used, left[0]),
                            (*words, f"{name(start)}/{name(end)}"))

    found = [way for order in ([dice * 2] if dice[0] == dice[1] else [dice, dice[::-1]])
             for way in ways(mine, theirs, order)]
    most = max((len(used), sum(used)) for used, _, _ in found)
    return {after: words for used, after, words in found
            if used and ((len(used), sum(used)) == most or after[0][0] == 15)}


@functools.cache
def win(mine, theirs):
    """The exact chance of the side on roll, when both sides are bearing off."""
    if theirs[0] == 15:
        return Fraction(0)
    return sum(1 - min(win(other, after) for after, other in plays(mine, theirs, (a, b)))
               for a in range(1, 7) for b in range(1, 7)) / 36


def play_cases(rolls):
    for _ in range(3):
        mine = theirs = side_of([24] * 2 + [13] * 5 + [8] * 3 + [6] * 5)
        while theirs[0] < 15:
            dice = (rolls.randint(1, 6), rolls.randint(1, 6))
            found = plays(mine, theirs, dice)
            yield {"position": text(mine, theirs), "id": position_id(mine, theirs), "dice": dice,
                   "count": len(found), "plays": list(found.values()) if len(found) < 7 else []}
            theirs, mine = rolls.choice(list(found)) if found else (mine, theirs)


def bear_off_cases(rolls):
    for _ in range(12):
        sides = [side_of(rolls.choices(range(1, 7), k=k)) for k in (3, rolls.randint(2, 3))]
        yield {"position": text(*sides), "win": round(float(win(*sides)), 9)}


if __name__ == "__main__":
    for kind, cases in [("plays", list(play_cases(random.Random(1)))[::6]),
                        ("bearoff", bear_off_cases(random.Random(1)))]:
        Path(__file__).with_name(f"backgammon_{kind}.jsonl").write_text(
            "".join(json.dumps(case) + "\n" for case in cases))

"""Called as `generate.py SEED SIZE [FAMILY]`. Prints a grid of at most SIZE cells, and nearly that many."""

import json
import math
import random
import sys

FAMILIES = [
    "random",
    "land",  # one island that fills the grid
    "snake",  # one long, winding island
    "chessboard",  # as many islands as can be
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


side = math.isqrt(size)
rows = between((side + 1) // 2, min(size, 2 * side)) if family == "random" and size < 10000 else side
columns = size // rows
share = 0.4 + 0.25 * draw()


def is_land(row: int, column: int) -> bool:
    if family == "snake":
        return row % 2 == 0 or column == (columns - 1 if row % 4 == 1 else 0)
    if family == "chessboard":
        return (row + column) % 2 == 0
    return family == "land" or draw() < share


print(json.dumps([["1" if is_land(row, column) else "0" for column in range(columns)] for row in range(rows)]))

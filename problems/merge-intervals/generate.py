"""Called as `generate.py SEED SIZE [FAMILY]`. Prints SIZE intervals."""

import json
import random
import sys

FAMILIES = [
    "random",
    "sorted",
    "apart",  # no two overlap
    "chain",  # each touches the next, so all become one
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


def shuffle(items: list[list[int]]) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = between(0, last)
        items[last], items[other] = items[other], items[last]


intervals = []
for index in range(size):
    if family == "apart":
        intervals.append([5 * index, 5 * index + between(0, 4)])
    elif family == "chain":
        intervals.append([5 * index, 5 * index + 5])
    else:
        start = between(0, 4 * size)
        intervals.append([start, start + between(0, 8 if draw() < 0.3 else 3)])
if family == "sorted":
    intervals.sort()
else:
    shuffle(intervals)
print(json.dumps(intervals))

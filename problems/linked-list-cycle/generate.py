"""Called as `generate.py SEED SIZE [FAMILY]`. Prints a list of SIZE nodes, and where its tail links to."""

import json
import random
import sys

FAMILIES = [
    "random",  # a cycle of any length
    "no-cycle",
    "ring",  # the tail links to the head
    "equal",  # all values are equal, and there is no cycle
    "last",  # the tail links to itself
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


reach = 0 if family == "equal" else min(size, 100000)
print(json.dumps([between(-reach, reach) for _ in range(size)]))
print({"random": between(0, size - 1), "ring": 0, "last": size - 1}.get(family, -1))

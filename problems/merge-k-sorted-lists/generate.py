"""Called as `generate.py SEED SIZE [FAMILY]`. Prints lists with SIZE nodes in all."""

import json
import random
import sys

FAMILIES = [
    "random",
    "single-nodes",  # as many lists as nodes
    "long-lists",  # as few lists as can be, but at least two
    "equal",  # all values are equal
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


LONGEST = 500
fewest = size // LONGEST + 1
count = {"single-nodes": size, "long-lists": max(2, fewest)}.get(family, between(fewest, fewest + size // 2))
reach = 0 if family == "equal" else min(size, 10000)
lists: list[list[int]] = [[] for _ in range(count)]
for node in range(size):
    index = node if family == "single-nodes" else between(0, count - 1)
    while len(lists[index]) == LONGEST:
        index = (index + 1) % count
    lists[index].append(between(-reach, reach))
print(json.dumps([sorted(values) for values in lists]))

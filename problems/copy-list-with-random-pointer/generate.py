"""Called as `generate.py SEED SIZE [FAMILY]`. Prints a list of SIZE nodes."""

import json
import random
import sys

FAMILIES = [
    "random",
    "equal",  # all values are equal
    "far",  # every random link leads into the last tenth
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


reach = 0 if family == "equal" else min(size // 2, 10000)
nearest = size * 9 // 10 if family == "far" else 0
nodes = []
for _ in range(size):
    is_linked = family == "far" or draw() < 0.8
    nodes.append([between(-reach, reach), between(nearest, size - 1) if is_linked else None])
print(json.dumps(nodes))

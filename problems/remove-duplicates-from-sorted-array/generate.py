"""Called as `generate.py SEED SIZE [FAMILY]`. Prints SIZE numbers."""

import json
import random
import sys

FAMILIES = [
    "random",
    "few-values",
    "equal",
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


width = {"random": min(size, 200), "few-values": 2, "equal": 0}[family]
lowest = between(-100, 100 - width)
print(json.dumps(sorted(between(lowest, lowest + width) for _ in range(size))))

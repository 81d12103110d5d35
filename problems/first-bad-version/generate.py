"""Called as `generate.py SEED SIZE [FAMILY]`. Prints an input with SIZE versions, or as many as an int can hold."""

import random
import sys

FAMILIES = [
    "random",
    "first",  # the first version is bad
    "middle",
    "last",  # only the last version is bad
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


n = min(size, 2**31 - 1)
print(n)
print({"first": 1, "middle": min(n, n // 2 + 2), "last": n}.get(family, between(1, n)))

"""Called as `generate.py SEED SIZE [FAMILY]`. Prints a list of SIZE nodes."""

import json
import random
import sys

FAMILIES = [
    "random",
    "sorted",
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


reach = min(2 * size, 5000)
values = [between(-reach, reach) for _ in range(size)]
if family == "sorted":
    values.sort()
elif family == "equal":
    values = [values[0]] * size
print(json.dumps(values))

"""Called as `generate.py SEED SIZE [FAMILY]`. Prints SIZE numbers."""

import json
import random
import sys

FAMILIES = [
    "random",
    "negative",
    "positive",  # the sum grows as large as it can
    "sorted",
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


reach = min(3 * size, 10000)
# Beyond the constraints the numbers shrink, so that their sum still fits in 32 bits.
largest = max(1, min(reach, 2 * 10**9 // size))
low, high = {"negative": (-reach, -1), "positive": (largest // 2, largest)}.get(family, (-largest, largest))
nums = [between(low, high) for _ in range(size)]
if family == "sorted":
    nums.sort()
print(json.dumps(nums))

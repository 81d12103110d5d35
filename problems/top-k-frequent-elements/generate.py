"""Called as `generate.py SEED SIZE [FAMILY]`. Prints an input with SIZE numbers."""

import json
import math
import random
import sys

FAMILIES = [
    "random",
    "many-values",  # most values occur once or twice, and k is large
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


reach = {"many-values": size // 2, "equal": 0}.get(family, math.isqrt(size))
nums = [between(-reach, reach) for _ in range(size)]
if family == "sorted":
    nums.sort()
count_of: dict[int, int] = {}
for number in nums:
    count_of[number] = count_of.get(number, 0) + 1
counts = sorted(count_of.values(), reverse=True) + [0]
without_tie = [k for k in range(1, len(counts)) if counts[k - 1] > counts[k]]
print(json.dumps(nums))
print(without_tie[-2:][0] if family == "many-values" else without_tie[between(0, len(without_tie) - 1)])

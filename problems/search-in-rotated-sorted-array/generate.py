"""Called as `generate.py SEED SIZE [FAMILY]`. Prints an input with SIZE numbers."""

import json
import random
import sys

FAMILIES = [
    "random",
    "absent",
    "last",  # the target comes last
    "sorted",  # not rotated
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


nums = [-size]
while len(nums) < size:
    nums.append(nums[-1] + between(2, 3))
turn = 0 if family == "sorted" else between(0, size - 1)
nums = nums[turn:] + nums[:turn]
target = nums[-1] if family == "last" else nums[between(0, size - 1)]
if family == "absent":
    target += 1 if draw() < 0.5 else -1
print(json.dumps(nums))
print(target)

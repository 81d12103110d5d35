"""Called as `generate.py SEED SIZE [FAMILY]`. Prints an input with SIZE numbers, but at least two."""

import json
import random
import sys

FAMILIES = [
    "random",
    "last",  # the pair comes last
    "sorted",
    "equal",  # all numbers outside the pair are equal
    "thirds",  # the pair is far from both ends and from each other, so no order of trying pairs meets it early
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


def shuffle(items: list[int]) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = between(0, last)
        items[last], items[other] = items[other], items[last]


reach = min(2 * size + 2, 10**8) if draw() < 0.6 and size < 1000 else 5 * 10**8
first = between(-reach, reach)
second = first if draw() < 0.2 else between(-reach, reach)
target = first + second
nums: list[int] = []
taken = {first, second}
while len(nums) < size - 2:
    number = nums[0] if family == "equal" and nums else between(-reach, reach)
    if target - number not in taken and (2 * number != target or family != "equal"):
        taken.add(number)
        nums.append(number)
nums += [first, second]
if family == "sorted":
    nums.sort()
elif family == "thirds":
    nums.insert(size // 3, nums.pop())
    nums.insert(2 * size // 3, nums.pop())
elif family != "last":
    shuffle(nums)
print(json.dumps(nums))
print(target)

"""Called as `generate.py SEED SIZE [FAMILY]`. Prints an input with at most SIZE courses and at most SIZE pairs."""

import json
import math
import random
import sys

FAMILIES = [
    "random",
    "dense",  # few courses with many pairs
    "chain",  # only one order is right
    "ladder",  # two courses a level, each needing both below, so paths double at every level
    "cycle",  # there is no order, if there are two courses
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


courses = {"dense": min(size, math.isqrt(2 * size) + 1), "ladder": size // 2 + 1}.get(family, size)
# Pairs are made between places in a hidden order, and the courses are then dealt to the places.
pairs = set()
if family == "chain":
    pairs = {(place, place - 1) for place in range(1, courses)}
elif family == "ladder":
    pairs = {(place, place - place % 2 - back) for place in range(2, courses) for back in (1, 2)}
elif courses > 1:
    if family == "cycle":
        length = between(2, max(2, courses // 2))
        start = between(0, courses - length)
        pairs = {(start + (step + 1) % length, start + step) for step in range(length)}
    for _ in range(size - len(pairs)):
        later = between(1, courses - 1)
        pairs.add((later, between(0, later - 1)))
course_at = list(range(courses))
shuffle(course_at)
listed = sorted(pairs)
order = list(range(len(listed)))
shuffle(order)
print(courses)
print(json.dumps([[course_at[listed[index][0]], course_at[listed[index][1]]] for index in order]))

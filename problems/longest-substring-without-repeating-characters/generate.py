"""Called as `generate.py SEED SIZE [FAMILY]`. Prints a string of SIZE characters."""

import json
import random
import sys

FAMILIES = [
    "random",
    "few-letters",
    "cycle",  # the whole alphabet over and over, so every window is as long as can be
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


def shuffle(items: list[str]) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = between(0, last)
        items[last], items[other] = items[other], items[last]


alphabet = [chr(code) for code in range(32, 127)]
shuffle(alphabet)
if family == "cycle":
    chars = [alphabet[index % len(alphabet)] for index in range(size)]
else:
    kinds = {"random": min(len(alphabet), size + 1), "few-letters": between(2, 6), "equal": 1}[family]
    chars = [alphabet[between(0, kinds - 1)] for _ in range(size)]
print(json.dumps("".join(chars)))

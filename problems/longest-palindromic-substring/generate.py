"""Called as `generate.py SEED SIZE [FAMILY]`. Prints a string of SIZE characters."""

import json
import random
import sys

FAMILIES = [
    "random",
    "planted",  # random, with one long palindrome
    "equal",
    "almost",  # equal but for two middle characters, so that tests for a palindrome fail late
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


alphabet = "abZ7"[: between(2, 4)]
chars = [alphabet[between(0, len(alphabet) - 1)] for _ in range(size)]
if family == "planted":
    length = between((size + 2) // 3, size)
    start = between(0, size - length)
    for offset in range(length // 2):
        chars[start + length - 1 - offset] = chars[start + offset]
elif family in ("equal", "almost"):
    chars = [chars[0]] * size
    if family == "almost":
        chars[size // 2 - 1], chars[size // 2] = "x", "y"
print(json.dumps("".join(chars)))

"""Called as `generate.py SEED SIZE [FAMILY]`. Prints SIZE words."""

import json
import random
import sys

FAMILIES = [
    "random",
    "distinct",  # hardly any two are anagrams
    "one-group",
    "long-words",  # the first thousand words have up to 100 letters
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


ALPHABET = "abcdefghijklmnopqrstuvwxyz"
kinds = 26 if family != "random" else between(2, 6)
reuse = {"distinct": 0, "one-group": 1}.get(family, 0.4)
words: list[str] = []
for index in range(size):
    is_long = family == "long-words" and index < 1000
    if words and draw() < reuse and (is_long or family != "long-words"):
        letters = list(words[between(0, index - 1)])
        shuffle(letters)
    else:
        length = between(90, 100) if is_long else between(0, 5) if family == "random" else 8
        letters = [ALPHABET[between(0, kinds - 1)] for _ in range(length)]
    words.append("".join(letters))
print(json.dumps(words))

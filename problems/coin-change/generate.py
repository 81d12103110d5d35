"""Called as `generate.py SEED SIZE [FAMILY]`. Prints an input whose amount is SIZE."""

import json
import random
import sys

FAMILIES = [
    "random",
    "small-coins",  # twelve of them, so there are very many ways to pay
    "large-coins",
    "impossible",  # every coin is a multiple of a number that does not divide the amount
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


step = 1
if family == "impossible":
    while size % step == 0:
        step += 1
low, high = {
    "random": (2, 8 + size // 20),
    "large-coins": (size // 8 + 1, size // 2 + 2),
}.get(family, (1, 30))
wanted = min(high - low + 1, between(2, 5) if family != "small-coins" and size < 1000 else 12)
coins: list[int] = []
while len(coins) < wanted:
    coin = step * between(low, high)
    if coin not in coins:
        coins.append(coin)
print(json.dumps(coins))
print(size)

"""Called as `generate.py SEED SIZE [FAMILY]`. Prints SIZE calls after the constructor."""

import json
import math
import random
import sys

FAMILIES = [
    "random",  # a small cache
    "hits",  # a large cache is filled, and its keys are then used
    "evictions",  # a large cache is filled, and then most calls bring a new key
    "mixed",  # the same, but most calls use a key, so that searches for a key and for the oldest are both slow
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


capacity = between(1, 2 + int(math.sqrt(size)) // 2) if family == "random" else max(1, size // 2)
share_of_new_keys = {"evictions": 0.8, "mixed": 0.3}.get(family)
args = [[capacity]]
for call in range(size):
    if family == "random":
        key, is_put = between(0, 2 * capacity), draw() < 0.5
    elif call < capacity or (share_of_new_keys and draw() < share_of_new_keys):
        key, is_put = call, True
    elif family == "hits":
        key, is_put = between(0, capacity - 1), draw() < 0.3
    elif family == "mixed":
        key, is_put = between(capacity // 3, capacity), False
    else:
        key, is_put = between(0, call), False
    args.append([key, between(0, 999)] if is_put else [key])
print(json.dumps(["LRUCache"] + ["put" if len(given) == 2 else "get" for given in args[1:]]))
print(json.dumps(args))

"""Called as `generate.py SEED SIZE [FAMILY]`. Prints a graph of SIZE nodes."""

import json
import random
import sys

FAMILIES = [
    "random",
    "chain",
    "ring",
    "star",
    "complete",  # every edge there can be, up to 100 nodes; later nodes join the first 100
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


nodes = list(range(1, size + 1))
shuffle(nodes)
edges: set[tuple[int, int]] = set()
for later in range(1, size):
    if family == "complete":
        edges.update((earlier, later) for earlier in range(min(later, 100)))
    elif family == "random":
        edges.update((between(0, later - 1), later) for _ in range(between(1, 3)))
    else:
        edges.add((0 if family == "star" else later - 1, later))
if family == "ring" and size > 2:
    edges.add((0, size - 1))
neighbors: list[list[int]] = [[] for _ in nodes]
for one, other in sorted(edges):
    neighbors[nodes[one] - 1].append(nodes[other])
    neighbors[nodes[other] - 1].append(nodes[one])
print(json.dumps(neighbors))

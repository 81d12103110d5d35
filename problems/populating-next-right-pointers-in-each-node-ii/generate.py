"""Called as `generate.py SEED SIZE [FAMILY]`. Prints a tree of SIZE nodes."""

import random
import sys

FAMILIES = [
    "random",
    "balanced",
    "chain",  # every node is a right child
    "zigzag",  # a chain that turns at every node
]

seed, size = int(sys.argv[1]), int(sys.argv[2])
family = sys.argv[3] if len(sys.argv) > 3 else FAMILIES[seed % len(FAMILIES)]
if family not in FAMILIES:
    sys.exit("the families are " + ", ".join(FAMILIES))
# Of this module, only random() gives the same numbers in every version of Python.
draw = random.Random(seed + (size << 32)).random


def between(low: int, high: int) -> int:
    return low + int(draw() * (high - low + 1))


def grow(shape: str) -> list[int]:
    """A tree of the nodes 0 to size - 1. Node i has its children at 2i and 2i + 1 of the result; 0 stands for none."""
    children = [0] * (2 * size)
    free = [0, 1]
    for node in range(1, size):
        if shape == "balanced":
            place = node - 1
        elif shape == "chain":
            place = 2 * node - 1
        elif shape == "zigzag":
            place = 2 * (node - 1) + node % 2
        else:
            index = between(0, len(free) - 1)
            place, free[index] = free[index], 2 * node
            free.append(2 * node + 1)
        children[place] = node
    return children


def notation(children: list[int], values: list[int]) -> str:
    words, queue = [str(values[0])], [0]
    for node in queue:
        for child in children[2 * node : 2 * node + 2]:
            words.append(str(values[child]) if child else "null")
            if child:
                queue.append(child)
    while words[-1] == "null":
        words.pop()
    return "[" + ",".join(words) + "]"


print(notation(grow(family), [between(-100, 100) for _ in range(size)]))

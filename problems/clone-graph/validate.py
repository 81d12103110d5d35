"""Reads an input, and exits with 0 only if it keeps the rules that problem.toml cannot state."""

import json
import sys

rows = json.load(sys.stdin)
for node, neighbors in enumerate(rows, 1):
    if node in neighbors or len(set(neighbors)) < len(neighbors):
        sys.exit(f"node {node} lists itself, or lists a neighbour twice")
    for neighbor in neighbors:
        if node not in rows[neighbor - 1]:
            sys.exit(f"node {node} lists {neighbor}, but {neighbor} does not list {node}")

"""Reads an input, and exits with 0 only if it keeps the rules that problem.toml cannot state."""

import json
import sys

lists = json.load(sys.stdin)
if sum(len(values) for values in lists) > 40000:
    sys.exit("the lists may have at most 40000 nodes in all")

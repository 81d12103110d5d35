"""Reads an input, and exits with 0 only if it keeps the rules that problem.toml cannot state."""

import json
import sys

n, bad = (json.loads(line) for line in sys.stdin)
if bad > n:
    sys.exit("bad may be at most n")

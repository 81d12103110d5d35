"""Reads an input, and exits with 0 only if it keeps the rules that problem.toml cannot state."""

import json
import sys

_, p, q = (json.loads(line) for line in sys.stdin)
if p == q:
    sys.exit("p and q must be different nodes")

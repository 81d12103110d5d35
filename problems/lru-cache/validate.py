"""Reads an input, and exits with 0 only if it keeps the rules that problem.toml cannot state."""

import json
import sys

calls = json.loads(sys.stdin.readline())
if len(calls) - 1 > 200000:
    sys.exit("there may be at most 200000 calls after the constructor")

"""Reads an input, and exits with 0 only if it keeps the rules that problem.toml cannot state."""

import json
import sys

if sum(len(word) for word in json.load(sys.stdin)) > 500000:
    sys.exit("the words may have at most 500000 letters in all")

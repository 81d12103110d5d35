"""Reads an input, and exits with 0 only if it keeps the rules that problem.toml cannot state."""

import json
import sys
from collections import Counter

nums, k = (json.loads(line) for line in sys.stdin)
counts = sorted(Counter(nums).values(), reverse=True)
if k > len(counts):
    sys.exit(f"k may be at most {len(counts)}, the number of different values")
if k < len(counts) and counts[k - 1] == counts[k]:
    sys.exit("a tie decides which values are the k most frequent")

"""Reads an input, and exits with 0 only if it keeps the rules that problem.toml cannot state."""

import json
import sys

nums, target = (json.loads(line) for line in sys.stdin)
seen: dict[int, int] = {}
pairs = 0
for number in nums:
    pairs += seen.get(target - number, 0)
    seen[number] = seen.get(number, 0) + 1
if pairs != 1:
    sys.exit(f"exactly one pair must add up to the target, but {pairs} do")

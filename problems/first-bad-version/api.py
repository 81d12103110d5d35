"""Answers the calls of isBadVersion. Reads n and bad, and then one call a line."""

import json
import sys

sys.stdin.readline()
bad = int(sys.stdin.readline())
for line in sys.stdin:
    _, version = json.loads(line)
    # Right solutions do ask about version 0 or n + 1, but a negative one comes from a fault such as an overflow.
    print(f"refuse there is no version {version}" if version < 0 else json.dumps(version >= bad), flush=True)

"""Reads an input, and exits with 0 only if it keeps the rules that problem.toml cannot state."""

import json
import sys

nums = json.loads(sys.stdin.readline())
falls = sum(nums[index - 1] > nums[index] for index in range(len(nums)))
if falls > 1:
    sys.exit("nums must be a rotation of a sorted array")

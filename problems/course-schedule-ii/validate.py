"""Reads an input, and exits with 0 only if it keeps the rules that problem.toml cannot state."""

import json
import sys

courses, prerequisites = (json.loads(line) for line in sys.stdin)
for course, needed in prerequisites:
    if course == needed or max(course, needed) >= courses:
        sys.exit(f"[{course},{needed}] must name two different courses below {courses}")

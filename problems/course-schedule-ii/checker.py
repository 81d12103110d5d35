"""Called as `checker.py input output answer`. Accepts any order that keeps the prerequisites."""

import json
import sys
from pathlib import Path


def judge(courses: int, prerequisites: list[list[int]], output: str, is_possible: bool) -> str:
    try:
        order = json.loads(output)
    except (ValueError, RecursionError):
        order = None
    if not isinstance(order, list) or any(type(course) is not int for course in order):
        return "WA the answer must be an array of courses"
    if not is_possible:
        return "WA the prerequisites form a cycle, so the answer must be empty" if order else "AC"
    if not order:
        return "WA the answer is empty, but there is an order"
    if sorted(order) != list(range(courses)):
        return f"WA the answer must hold each course from 0 to {courses - 1} once"
    place = {course: index for index, course in enumerate(order)}
    for course, needed in prerequisites:
        if place[course] < place[needed]:
            return f"WA course {course} comes before course {needed}, which it needs"
    return "AC"


arguments, printed, expected = (Path(name).read_text(errors="replace") for name in sys.argv[1:4])
count, pairs = (json.loads(line) for line in arguments.splitlines())
print(judge(count, pairs, printed, bool(json.loads(expected))))

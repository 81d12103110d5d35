"""Called as `checker input output answer`. Prints AC or WA, then a message."""

import re
import sys
from pathlib import Path


def judge(n: int, output: str, answer: str) -> str:
    if output == "none":
        return "AC" if answer == "none" else "WA there is a rectangle"
    sides = re.fullmatch(r"([0-9]{1,10})\s+([0-9]{1,10})", output)
    if not sides:
        return "WA print two whole numbers, or none"
    width, height = int(sides[1]), int(sides[2])
    if min(width, height) < 2:
        return "WA each side must be at least 2"
    if width * height != n:
        return f"WA {width} by {height} takes {width * height} tiles"
    return "AC"


given, printed, expected = (Path(name).read_text(errors="replace").strip() for name in sys.argv[1:4])
print(judge(int(given), printed, expected))

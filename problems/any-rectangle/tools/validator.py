"""Reads an input, and exits with 0 only if it is valid."""

import re
import sys

text = sys.stdin.read()
if not re.fullmatch(r"[1-9][0-9]{0,9}\n", text) or int(text) > 10**9:
    sys.exit("the input is one line with a number from 1 to 1000000000")

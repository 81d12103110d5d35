"""Called as `checker.py input output answer`. Accepts any of the longest palindromes."""

import json
import sys
from pathlib import Path


def judge(s: str, output: str, longest: int) -> str:
    try:
        given = json.loads(output)
    except ValueError:
        given = None
    if not isinstance(given, str):
        return "WA the answer must be a string"
    if given not in s:
        return "WA the answer is not a substring of s"
    if given != given[::-1]:
        return "WA the answer is not a palindrome"
    if len(given) < longest:
        return f"WA the answer has length {len(given)}, but there is a palindrome of length {longest}"
    return "AC"


arguments, printed, expected = (Path(name).read_text(errors="replace") for name in sys.argv[1:4])
print(judge(json.loads(arguments), printed, len(json.loads(expected))))

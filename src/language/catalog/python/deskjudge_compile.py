"""Compiles solution.py without running it, so that a syntax error is a compile error."""

import marshal
import sys


def main() -> int:
    with open("solution.py", encoding="utf-8") as source:
        text = source.read()
    try:
        code = compile(text, "solution.py", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        return 1
    with open("solution.code", "wb") as compiled:
        marshal.dump(code, compiled)
    return 0


if __name__ == "__main__":
    sys.exit(main())

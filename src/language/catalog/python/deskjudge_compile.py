"""Compiles the submission without running it, so that a syntax error is a compile error."""

import marshal
import os
import sys


def main() -> int:
    name = "deskjudge-main.py" if os.path.exists("deskjudge-main.py") else "solution.py"
    with open(name, encoding="utf-8") as source:
        text = source.read()
    try:
        code = compile(text, name, "exec", dont_inherit=True)
        steps = None
        if os.path.exists("deskjudge-signature.json"):
            from deskjudge_steps import split

            steps = split(text, code)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        return 1
    with open("deskjudge.code", "wb") as compiled:
        marshal.dump((code, steps), compiled)
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Compiles the submission without running it, so that a syntax error is a compile error."""

from __future__ import annotations

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

SIGNATURE = "deskjudge-signature.json"


def study(text: str, code: CodeType) -> tuple[Any, Any]:
    """What the driver of a function needs to know: the file's steps, and what it uses if it keeps to itself."""
    from deskjudge_sharing import needs_if_contained
    from deskjudge_steps import split
    from deskjudge_tree import parse

    tree = parse(text, code.co_filename)
    has_helpers = set(os.listdir()) != {code.co_filename, SIGNATURE}
    return split(tree, code), None if has_helpers else needs_if_contained(tree)


def main() -> int:
    name = "deskjudge-main.py" if os.path.exists("deskjudge-main.py") else "solution.py"
    with open(name, encoding="utf-8") as source:
        text = source.read()
    try:
        code = compile(text, name, "exec", dont_inherit=True)
        function = study(text, code) if os.path.exists(SIGNATURE) else None
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        return 1
    with open("deskjudge.code", "wb") as compiled:
        marshal.dump((code, function), compiled)
    return 0


if __name__ == "__main__":
    # Tearing the interpreter down would take a tenth of the build.
    os._exit(main())

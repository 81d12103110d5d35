"""Passes a solution's calls to supplied functions on to the judge."""

from __future__ import annotations

import os

from deskjudge_server import flush
from deskjudge_values import Invalid, encode, parse, write_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

SOCKET = 5


class Supplier:
    def __init__(self, functions: list[dict[str, Any]]) -> None:
        self.params = {function["name"]: function["params"] for function in functions}
        self.is_open = self.has_answered = False

    def open(self, names: dict[str, Any], defined: dict[str, Any]) -> None:
        """Ends the file's top level, whose tests must not use up calls, and whose stand-ins must not answer them."""
        self.is_open = True
        for name in self.params:
            # What only wraps the judge's, as `knows = cache(knows)` does, has no such globals and stays.
            if name in defined and getattr(names.get(name), "__globals__", None) is names:
                names[name] = defined[name]

    def ask(self, name: str, arguments: list[Any]) -> Any:
        if not self.is_open:
            raise RuntimeError(f"`{name}` cannot be called before the solution is")
        try:
            call = [name, *map(encode, arguments, self.params[name])]
        except Invalid:
            raise Invalid(f"it called `{name}` with an argument of the wrong type") from None
        line, reply = f"{write_json(call)}\n".encode(), b""
        try:
            while line:
                line = line[os.write(SOCKET, line) :]
            while not reply.endswith(b"\n"):
                reply += os.read(SOCKET, 1 << 16) or give_up()
        except OSError:
            give_up()
        self.has_answered = True
        return parse(reply.decode())


def give_up() -> NoReturn:
    """The judge has refused a call, and knows why. No handler of the candidate's may go on after that."""
    flush()
    os._exit(1)

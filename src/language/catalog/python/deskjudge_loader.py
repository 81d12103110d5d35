"""Runs a file's top level one statement at a time, and finds the function in what it leaves.

A statement that fails is passed over, and the names that it was changing are taken away. If the
function then asks for one of them, it depended on that statement, whose failure is the verdict.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any


class Missing(Exception):
    """The submission lacks what the problem asks for."""


def plain(name: str) -> str:
    return name.replace("_", "").lower()


def spelling(owner: Any, name: str) -> str | None:
    """How `owner` spells its member `name`, if it has one."""
    if hasattr(owner, name):
        return name
    return next((other for other in dir(owner) if plain(other) == plain(name)), None)


def find_method(instance: Any, name: str) -> Any:
    spelt = spelling(instance, name)
    if not spelt:
        raise Missing(f"`{type(instance).__name__}` has no method `{name}`")
    return getattr(instance, spelt)


class Submission:
    """The namespace of one run of the file."""

    def __init__(self, names: dict[str, Any], whole: CodeType, steps: Any, wanted: str) -> None:
        self.names, self.supplied, self.whole, self.wanted = names, dict(names), whole, wanted
        self.steps, self.changed_by_function = steps
        self.lost: dict[str, BaseException] = {}
        self.note = ""

    def load(self) -> None:
        for code, line, changed in self.steps:
            try:
                exec(code, self.names)
            except MemoryError:
                raise
            except BaseException as error:
                self.pass_over(error, code, line, changed)

    def pass_over(self, error: BaseException, code: CodeType, line: int, changed: set[str]) -> None:
        cause = self.cause(error)
        # A failed test or an early exit says nothing against what is there already.
        is_test = isinstance(error, (AssertionError, SystemExit)) or plain(self.wanted) in map(plain, code.co_names)
        for name in changed | self.changed_on_the_way(error):
            is_sound = is_test and name in self.names
            # `sys.stdin = open("input.txt")` leaves `sys` as it was.
            if not is_sound and not isinstance(self.names.get(name), type(sys)):
                self.names.pop(name, None)
                self.lost[name] = cause
        # The error's own text is left out, since it may quote a hidden case.
        what = f"The import on line {line}" if isinstance(error, ImportError) else f"Line {line}"
        self.note = self.note or f"{what} raised {type(error).__name__} outside the function, and was passed over."

    def changed_on_the_way(self, error: BaseException) -> set[str]:
        """What the functions that `error` interrupted were changing, down to the problem's own."""
        changed: set[str] = set()
        entry = error.__traceback__
        while entry and plain(entry.tb_frame.f_code.co_name) != plain(self.wanted):
            if entry.tb_frame.f_globals is self.names:
                changed.update(self.changed_by_function.get(entry.tb_frame.f_code.co_name, ()))
            entry = entry.tb_next
        return changed

    def cause(self, error: BaseException) -> BaseException:
        """The failure that was passed over, if `error` only follows from it."""
        if type(error) is NameError:
            return self.lost.get(str(error).partition("'")[2].partition("'")[0], error)
        return error

    def defined(self) -> dict[str, Any]:
        """The file's own names. Walking the whole namespace would make a fork copy every page of the prelude."""
        names, supplied = self.names, self.supplied
        return {
            name: names[name]
            for name in self.whole.co_names
            if names.get(name) is not supplied.get(name) and name in names
        }

    def find_functions(self, usual_class: str, wanted: list[str]) -> list[Any]:
        """The methods of one new object of the class that has the first of them, or else plain functions."""
        module = self.names["__name__"]
        own = [value for value in self.defined().values() if isinstance(value, type) and value.__module__ == module]
        for owner in (self.names.get(usual_class), *reversed(own)):
            name = spelling(owner, wanted[0]) if isinstance(owner, type) else None
            if name and callable(getattr(owner, name)):
                instance = owner()  # type: ignore[misc]
                return [find_method(instance, name) for name in wanted]
        return [self.find_own(name, usual_class) for name in wanted]

    def find_own(self, wanted: str, usual_class: str = "Solution") -> Any:
        found = [name for name in self.defined() if plain(name) == plain(wanted)]
        if found:
            return self.names[wanted if wanted in found else found[-1]]
        for name, cause in self.lost.items():
            if plain(name) in (plain(usual_class), plain(wanted)):
                raise cause
        raise Missing(f"the file does not define `{wanted}`")

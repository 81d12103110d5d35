"""Reads the judge's values, and makes a solution's fit to be written. Nodes are not its concern.

It uses the C half of `json` directly, since the other half imports `re`, which takes as long as a hundred cases.
"""

from __future__ import annotations

import _json
import marshal
from _collections_abc import Iterable, Mapping
from itertools import chain
from numbers import Integral, Number, Real

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# An array of no more items than this is quicker to convert than to examine.
FEW = 8
# How many items of a large array are written at a time.
SLICE = 1 << 13


class Invalid(Exception):
    """A result that cannot be written as the type that it should have."""


class Decoding:
    """The settings of `json.JSONDecoder`."""

    strict = True
    parse_int, parse_float, parse_constant = int, float, float

    def __getattr__(self, hook: str) -> None:
        """No hook is set. Which ones there are depends on the version of Python."""


def refuse_to_write(value: Any) -> None:
    raise Invalid(f"the result holds a {type(value).__name__}")


SCAN = _json.make_scanner(Decoding())  # type: ignore[arg-type]
WRITE = _json.make_encoder(None, refuse_to_write, _json.encode_basestring_ascii, None, ":", ",", False, False, True)


def write_json(value: Any) -> str:
    return "".join(WRITE(value, 0))


def write_in_pieces(parts: list[Any]) -> list[str]:
    """An array of large parts. Written at once, they would take several times the room of their text."""
    pieces = ["["]
    for part in parts:
        if type(part) is list and len(part) > SLICE:
            for start in range(0, len(part), SLICE):
                pieces += ["," if start else "[", write_json(part[start : start + SLICE])[1:-1]]
            pieces += ["]", ","]
        else:
            pieces += [write_json(part), ","]
    return [*pieces[:-1], "]"] if parts else ["[]"]


def parse(line: str) -> Any:
    try:
        return SCAN(line, 0)[0]
    except StopIteration:
        # It has met `inf` or `nan`. Once no escape hides a quote, every other part is outside the strings.
        parts = line.replace("\\\\", "\\u005c").replace('\\"', "\\u0022").split('"')
        parts[::2] = [part.replace("inf", "Infinity").replace("nan", "NaN") for part in parts[::2]]
        return SCAN('"'.join(parts), 0)[0]


def is_sequence(value: Any) -> bool:
    # Asking an abstract class fills its caches anew in every fork, so a list is told without that.
    return type(value) is list or isinstance(value, Iterable) and not isinstance(value, (str, Mapping))


def map_kinds(kind: str) -> list[str]:
    """The kinds of the keys and of the values in `map<K,V>`."""
    return kind[len("map<") : -1].split(",", 1)


def entries(value: Any, kind: str) -> Any:
    """The items of what should be a map. JSON would turn its keys into strings, so their type is checked here."""
    if not isinstance(value, (dict, Mapping)):
        raise Invalid(f"the result holds a {type(value).__name__} where it should have a dict")
    keys = map_kinds(kind)[0]
    for key, item in value.items():
        if not isinstance(key, str if keys == "string" else (int, Integral)):
            raise Invalid(f"the result has a key of type {type(key).__name__} where it should have the type {keys}")
        yield (key if keys == "string" else int(key)), item


def is_plain(value: Any, kind: str) -> bool:
    """Whether `json` can write a list as it stands. It is told level by level, without a step of Python per item."""
    items = value
    for _ in range(kind.count("[]") - 1):
        if not {list, tuple}.issuperset(map(type, items)):
            return False
        items = list(chain.from_iterable(items))
    allowed = {bool} if kind.startswith("bool") else {int, float, str, type(None)}
    return allowed.issuperset(map(type, items))


def encode(value: Any, kind: str, copy: bool = False) -> Any:
    """A value for `json`. One of the wrong type passes through, for the judge to name."""
    if value is None or type(value) is int and kind == "int":
        return value
    if type(value) is list and len(value) > FEW and kind.endswith("[]") and is_plain(value, kind):
        return marshal.loads(marshal.dumps(value)) if copy else value
    if kind.endswith("[]") and is_sequence(value):
        inner = kind[:-2]
        return [encode(item, inner, copy) for item in value]
    if kind[-1] == "?":
        return encode(value, kind[:-1], copy)
    if kind[-1] == ">":
        inner = map_kinds(kind)[1]
        return {key: encode(item, inner, copy) for key, item in entries(value, kind)}
    if kind == "bool" and (type(value).__name__.startswith("bool") or isinstance(value, int) and value in (0, 1)):
        return bool(value)
    if isinstance(value, (str, float)):
        return value
    if isinstance(value, (int, Integral)):
        return int(value)
    if isinstance(value, Real):
        return float(value)
    if kind == "double" and isinstance(value, Number) and not isinstance(value, complex):
        return float(value)  # type: ignore[arg-type]
    raise Invalid(f"the result holds a {type(value).__name__} where it should have the type {kind}")

"""Reads the judge's values, and makes a solution's fit to be written. Nodes are not its concern."""

from __future__ import annotations

import json
import marshal
import re
from collections.abc import Iterable, Mapping
from itertools import chain
from numbers import Integral, Number, Real
from typing import Any

# An array of no more items than this is quicker to convert than to examine.
FEW = 8
write_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Invalid(Exception):
    """A result that cannot be written as the type that it should have."""


def parse(line: str) -> Any:
    try:
        return json.loads(line)
    except ValueError:
        return json.loads(re.sub(r'("(?:\\.|[^"\\])*")|inf|nan', spell_for_json, line))


def spell_for_json(match: Any) -> str:
    return str(match[1] or {"inf": "Infinity", "nan": "NaN"}[match[0]])


def is_sequence(value: Any) -> bool:
    # Asking an abstract class fills its caches anew in every fork, so a list is told without that.
    return type(value) is list or isinstance(value, Iterable) and not isinstance(value, (str, Mapping))


def is_plain(value: Any, kind: str) -> bool:
    """Whether `json` can write an array as it stands. It is told level by level, without a step of Python per item."""
    items = [value]
    for _ in range(kind.count("[]")):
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

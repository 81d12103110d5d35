"""What a function's file finds without asking."""

from __future__ import annotations

import builtins
import os
import sys
from typing import Any

# Where two modules have a name, the later one gives it.
STAR_IMPORTS = "sys io json string re collections heapq bisect copy math random itertools functools operator typing"
ON_DEMAND = {
    "sortedcontainers": "SortedDict SortedKeyList SortedList SortedSet",
    "statistics": "fmean mean median median_high median_low mode multimode",
    "datetime": "date timedelta",
}


def prelude() -> dict[str, Any]:
    """The names that LeetCode supplies unasked."""
    names: dict[str, Any] = {}
    # `random` would seed itself anew in every fork. Each case starts from the same unused state instead.
    register_at_fork = os.register_at_fork
    vars(os)["register_at_fork"] = dict
    __import__("random")
    vars(os)["register_at_fork"] = register_at_fork
    for module in STAR_IMPORTS.split():
        exec(f"from {module} import *", names)
    # `bisect`, `copy` and `random` are modules there, not the functions of those names.
    names.update((module, __import__(module)) for module in [*STAR_IMPORTS.split(), "time"])
    # Built-ins win, so that `pow` takes three arguments; `typing` must not hide real containers.
    names = {name: value for name, value in names.items() if not hasattr(builtins, name)}
    for container in ("Counter", "OrderedDict", "ChainMap"):
        names[container] = getattr(names["collections"], container)
    return names


def libraries(source: str) -> dict[str, Any]:
    """The supplied names that are slow to load, if the submission mentions them."""
    with open(source, encoding="utf-8") as file:
        words = set(__import__("re").findall(r"\w+", file.read()))
    names: dict[str, Any] = {}
    for module, members in ON_DEMAND.items():
        # A helper file of that name is the candidate's code, which must not run before a case.
        if words.isdisjoint([module, *members.split()]) or os.path.exists(f"{sys.path[0]}/{module}.py"):
            continue
        try:
            loaded = __import__(module)
        except ImportError:
            # The others are in the standard library.
            loaded = sys.modules[module] = load_sorted_containers()
        names.update({name: getattr(loaded, name) for name in members.split()}, **{module: loaded})
    return names


def load_sorted_containers() -> Any:
    from importlib.machinery import SourcelessFileLoader

    module = type(sys)("sortedcontainers")
    SourcelessFileLoader(module.__name__, f"{os.path.dirname(__file__)}/deskjudge_sorted.pyc").exec_module(module)
    return module


def supply_node_imports(supplied: dict[str, Any]) -> None:
    """Stands in for the author's private module where it only brings in what the judge defines."""
    nodes = type(sys)("nodes")
    vars(nodes).update(supplied)
    real_import = builtins.__import__

    def import_or_supply(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        try:
            return real_import(name, globals, locals, fromlist, level)
        except ImportError:
            if fromlist and supplied.keys() >= set(fromlist):
                return nodes
            raise

    vars(builtins)["__import__"] = import_or_supply

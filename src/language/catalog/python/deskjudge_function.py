"""Calls a submission's function or class, and writes the reply."""

from __future__ import annotations

import builtins
import json
import os
import sys
from typing import Any

from deskjudge_server import flush, load, print_trace, run
from deskjudge_values import Invalid, ListNode, TreeNode, decode, encode, node_classes

REPLY, REQUEST = 3, 4
STAR_IMPORTS = "string re collections heapq bisect copy math random itertools functools operator typing"
MODULES = "sys json io time"
ON_DEMAND = {
    "sortedcontainers": "SortedDict SortedKeyList SortedList SortedSet",
    "statistics": "fmean mean median median_high median_low mode multimode",
    "datetime": "date timedelta",
}


class Missing(Exception):
    """The submission lacks what the problem asks for."""


def plain(name: str) -> str:
    return name.replace("_", "").lower()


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
    names.update((module, __import__(module)) for module in f"{STAR_IMPORTS} {MODULES}".split())
    # Built-ins win, so that `pow` takes three arguments; `typing` must not hide real containers.
    names = {name: value for name, value in names.items() if not hasattr(builtins, name)}
    for container in ("Counter", "OrderedDict", "ChainMap"):
        names[container] = getattr(names["collections"], container)
    return {**names, "maxsize": sys.maxsize, "TreeNode": TreeNode, "ListNode": ListNode}


def libraries(source: str) -> dict[str, Any]:
    """The supplied names that are slow to load, if the submission mentions them."""
    with open(source, encoding="utf-8") as file:
        words = set(PRELUDE["re"].findall(r"\w+", file.read()))
    names: dict[str, Any] = {}
    for module, members in ON_DEMAND.items():
        if words.isdisjoint([module, *members.split()]):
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


def import_or_supply(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    """Stands in for the author's private module where it only brings in the node classes."""
    try:
        return REAL_IMPORT(name, globals, locals, fromlist, level)
    except ImportError:
        if globals is NAMES and fromlist and {"TreeNode", "ListNode", "*"}.issuperset(fromlist):
            return NODES
        raise


def member(owner: Any, name: str) -> Any:
    if hasattr(owner, name):
        return getattr(owner, name)
    return next((getattr(owner, other) for other in dir(owner) if plain(other) == plain(name)), None)


def defined() -> dict[str, Any]:
    """The submission's own names. Walking all of NAMES would make a fork copy every page of the prelude."""
    return {name: NAMES[name] for name in CODE.co_names if name in NAMES and NAMES[name] is not PRELUDE.get(name)}


def find_function(name: str) -> Any:
    own = [value for value in defined().values() if isinstance(value, type) and value.__module__ == "solution"]
    for owner in (NAMES.get("Solution"), *reversed(own)):
        if isinstance(owner, type) and callable(member(owner, name)):
            return member(owner(), name)
    return find_own(name)


def find_own(name: str) -> Any:
    found = [key for key in defined() if plain(key) == plain(name)]
    if not found:
        raise Missing(f"the file does not define `{name}`")
    return NAMES[name if name in found else found[-1]]


def call(target: Any, spec: dict[str, Any], given: list[Any]) -> Any:
    nodes = node_classes(NAMES)
    arguments = [decode(value, kind, nodes) for value, kind in zip(given, spec["params"])]
    result = target(*arguments)
    if spec["in_place"] is not None:
        result = arguments[spec["in_place"]]
    return encode(result, spec["answer"]) if spec["answer"] else None


def drive_class(calls: list[str], given: list[list[Any]]) -> list[Any]:
    nodes = node_classes(NAMES)
    arguments = [decode(value, kind, nodes) for value, kind in zip(given[0], SIGNATURE["params"])]
    instance = find_own(SIGNATURE["name"])(*arguments)
    results = [None]
    for name, arguments in zip(calls[1:], given[1:]):
        method = member(instance, name)
        if method is None:
            raise Missing(f"`{SIGNATURE['name']}` has no method `{name}`")
        results.append(call(method, SIGNATURE["methods"][name], arguments))
    return results


def answer(request: bytes) -> str:
    try:
        given = json.loads(request)
    except ValueError:
        text = PRELUDE["re"].sub(r'("(?:\\.|[^"\\])*")|inf|nan', spell_for_json, request.decode())
        given = json.loads(text)
    try:
        exec(CODE, NAMES)
    except ImportError as error:
        raise Missing(f"an import is not available: {error}") from None
    except (SystemExit, EOFError, IndexError, OSError):
        # The author's own test code has ended, or wants input, arguments or a file.
        # What it has defined is graded.
        if not any(plain(name) in ("solution", plain(SIGNATURE["name"])) for name in defined()):
            raise
    if "methods" in SIGNATURE:
        return json.dumps(drive_class(*given))
    return json.dumps(call(find_function(SIGNATURE["name"]), SIGNATURE, given))


def spell_for_json(match: Any) -> str:
    return str(match[1] or {"inf": "Infinity", "nan": "NaN"}[match[0]])


def case() -> int:
    request = b""
    while chunk := os.read(REQUEST, 1 << 16 if not request else 1 << 28):
        request += chunk
    try:
        reply = "ok " + answer(request)
    except Invalid as why:
        reply = f"invalid {why}"
    except Missing as why:
        reply = f"missing {why}"
    except MemoryError:
        reply = "memory"
    except SystemExit as request_to_exit:
        flush()
        return request_to_exit.code & 255 if isinstance(request_to_exit.code, int) else 0
    except BaseException as error:
        print_trace(error, SOURCE)
        reply = "crash"
    flush()
    rest = reply.replace("\n", " ").encode(errors="replace") + b"\n"
    while rest:
        rest = rest[os.write(REPLY, rest) :]
    return 0


with open(f"{sys.argv[1]}/signature.json", "rb") as signature:
    SIGNATURE = json.load(signature)
PRELUDE = prelude()
CODE = load(sys.argv[1])
SOURCE = sys.argv[0]
PRELUDE.update(libraries(SOURCE))
NODES = type(sys)("nodes")
vars(NODES).update(TreeNode=TreeNode, ListNode=ListNode)
NAMES = vars(sys.modules.setdefault("solution", type(sys)("solution")))
NAMES.update(PRELUDE, __file__=SOURCE)
REAL_IMPORT = builtins.__import__
vars(builtins)["__import__"] = import_or_supply
run(case)

"""Serves a function's cases: one to a process or, if the file is contained, many small ones."""

from __future__ import annotations

import gc
import os
import stat
import sys

from deskjudge_call import Case, Plan, send
from deskjudge_loader import Submission
from deskjudge_nodes import NestedInteger, Tables
from deskjudge_prelude import SEED, libraries, part_of_prelude, prelude, supply_node_imports
from deskjudge_server import RECURSION_LIMIT, configure, read_compiled, run
from deskjudge_supplied import Supplier
from deskjudge_values import parse, write_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

REQUEST = 4
REHEARSALS = 20


def define(names: dict[str, Any]) -> dict[str, Any]:
    """Makes, among `names`, the classes and functions that the judge defines for the plan."""
    names["deskjudge_ask"] = SUPPLIER.ask
    exec(PLAN.definitions, names)
    if PLAN.has_nested_integers:
        names["NestedInteger"] = NestedInteger
    return {name: value for name, value in names.items() if not name.startswith(("__", "deskjudge_"))}


def new_case(names: dict[str, Any], defined: dict[str, Any]) -> Case:
    """A case whose globals are `names`. As a package, the file may also import its helpers with a leading dot."""
    names.update(SUPPLIED | defined, __file__=SOURCE, __package__="__solution__", __path__=sys.path[:1])
    return Case(PLAN, Submission(names, CODE, STEPS, WANTED), defined, SUPPLIER)


def new_module(name: str) -> dict[str, Any]:
    """The names of a module that `pickle` and `dataclasses` can find."""
    sys.modules[name] = type(sys)(name)
    return vars(sys.modules[name])


def rehearse() -> None:
    """The interpreter rewrites code as it warms up. Done before forking, that copies no page in each case."""
    for _ in range(REHEARSALS):
        tables = Tables(PLAN.records, parse(write_json([[]] * PLAN.columns)), ONLY_CASE.defined, PLAN.shares_nodes)
        tables.adopt(ONLY_CASE.defined)
        write_json(tables.parcel([([0], "int[]")]))


def serve() -> int:
    """Both ways call `Case.reply` from here, so that the submission finds the stack equally deep."""
    if not stat.S_ISFIFO(os.fstat(REQUEST).st_mode):
        if VARIANTS:
            code, steps = VARIANTS.compile_in_steps()
            ONLY_CASE.submission = Submission(ONLY_CASE.submission.names, code, steps, WANTED)
        pieces = ONLY_CASE.reply(b"".join(iter(lambda: os.read(REQUEST, 1 << 16), b"")).decode())
        for piece in pieces if ONLY_CASE.meter.is_large else ["".join(pieces)]:
            send(piece)
        return 0
    modules = len(sys.modules)
    while request := read_line():
        case = new_case(vars(type(sys)("__solution__")), define({"__name__": "__judge__"}))
        case.is_last = False
        reply = "".join(case.reply(request.decode()))
        del case
        tidy_up()
        # A codec, say, is imported when it is first used.
        send(reply if len(sys.modules) == modules else f"spoiled\n{reply}")
    return 0


def read_line() -> bytes:
    """Empty at the end. The judge sends nothing more until it has the reply, so a line ends where a read does."""
    line = b""
    while not line.endswith(b"\n"):
        part = os.read(REQUEST, 1 << 14)
        if not part:
            return b""
        line += part
    return line


def tidy_up() -> None:
    """Undoes the little that a contained file can change, and frees all that the case has made."""
    sys.setrecursionlimit(RECURSION_LIMIT)
    if "typing" in sys.modules:
        for clear_cache in sys.modules["typing"]._cleanups:
            clear_cache()
    gc.collect()
    if "random" in sys.modules:
        sys.modules["random"].seed(SEED)


CODE, (DESCRIBED, STEPS, NEEDS) = read_compiled(sys.argv[1])
PLAN = Plan(DESCRIBED)
WANTED = PLAN.calls[0]["name"]
VARIANTS = __import__("deskjudge_variant") if "DESKJUDGE_VARIANT" in os.environ else None
SUPPLIER = Supplier(PLAN.supplied)
SUPPLIED = part_of_prelude(*NEEDS) if NEEDS else prelude()
SOURCE = configure(sys.argv[1], CODE, preloads=not NEEDS)
if not NEEDS:
    SUPPLIED |= libraries(SOURCE)
ONLY_CASE = new_case(new_module("__solution__"), define(new_module("__judge__")))
supply_node_imports(ONLY_CASE.defined)
rehearse()
# A socket serves one case, and `NestedInteger` is the driver's own class.
run(serve, can_share=bool(NEEDS) and not PLAN.supplied and not PLAN.has_nested_integers)

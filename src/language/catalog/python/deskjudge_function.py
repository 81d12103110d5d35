"""Calls a submission's function or class, and writes the reply."""

from __future__ import annotations

import gc
import json
import os
import re
import sys
from resource import RUSAGE_SELF, getrusage
from time import process_time_ns
from typing import Any

from deskjudge_loader import Missing, Submission, spelling
from deskjudge_nodes import NestedInteger, Tables
from deskjudge_prelude import libraries, prelude, supply_node_imports
from deskjudge_probe import start_weighing, weight
from deskjudge_server import flush, load, print_trace, run
from deskjudge_supplied import Supplier
from deskjudge_values import Invalid, encode, parse, write_json

REPLY, REQUEST = 3, 4
LARGE_REQUEST = 64 << 10
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024
# The leg of a round trip that makes both calls.
BOTH = 2
REHEARSALS = 20


class Meter:
    """Keeps the candidate's time and memory apart from the driver's, and holds the lines for the judge."""

    def __init__(self) -> None:
        self.lines = ""
        self.is_large = self.has_begun = False
        self.load = self.call = self.held = 0

    def begin(self, is_large: bool) -> None:
        self.is_large, self.has_begun = is_large, True
        if is_large:
            send("begin\n")
        self.held = getrusage(RUSAGE_SELF).ru_maxrss

    def end(self) -> None:
        if not self.has_begun:
            return
        self.has_begun = False
        grown = (getrusage(RUSAGE_SELF).ru_maxrss - self.held) * PEAK_UNIT
        self.lines = f"end {self.load} {self.call} {grown}{weight()}\n"
        if self.is_large:
            send(self.lines)
            self.lines = ""


def send(lines: str) -> None:
    rest = memoryview(lines.encode(errors="replace"))
    while rest:
        rest = rest[os.write(REPLY, rest) :]


def define(text: str) -> dict[str, Any]:
    """The classes and functions that the judge defines for the plan. They get a module, so that `pickle` finds them."""
    names = vars(sys.modules.setdefault("__judge__", type(sys)("__judge__")))
    names["deskjudge_ask"] = SUPPLIER.ask
    exec(text, names)
    if any(record["nested"] for record in PLAN["records"]):
        names["NestedInteger"] = NestedInteger
    return {name: value for name, value in names.items() if not name.startswith(("__", "deskjudge_"))}


def build_arguments(given: list[Any], tables: Tables) -> list[Any]:
    """The arguments of the call, or those of each call to a class. `given` is a request without its columns."""

    def build(values: list[Any], call: dict[str, Any]) -> list[Any]:
        return [
            DEFINED[PLAN["object"]]() if kind == "object" else tables.resolve(value, kind)
            for value, kind in zip(values, call["params"])
        ]

    if PLAN["kind"] == "function":
        return build(given, CALLS[0])
    if PLAN["kind"] == "round trip":
        return build(given[1:], CALLS[given[0] % BOTH])
    if not PLAN["records"]:
        return given[1]  # type: ignore[no-any-return]
    calls = [CALLS[0], *(METHODS[name] for name in given[0][1:])]
    return [build(values, call) for values, call in zip(given[1], calls)]


def drain(result: Any, call: dict[str, Any]) -> Any:
    """A generator does its work only when it is read, and that is the candidate's time."""
    return list(result) if (call["returns"] or "").endswith("[]") and hasattr(result, "__next__") else result


def call_function(leg: int, arguments: list[Any], tables: Tables) -> list[Any]:
    """Calls the function, or a round trip's first, its second, or both."""
    call = CALLS[leg % BOTH]
    started = process_time_ns()
    try:
        functions = SUBMISSION.find_functions(PLAN["class"] or "Solution", [each["name"] for each in CALLS])
        result = drain(functions[leg % BOTH](*[arguments[index] for index in call["passed"]]), call)
        if leg == BOTH:
            if call["returns"] == "string" and result is not None and not isinstance(result, str):
                raise Invalid(f"the result of `{call['name']}` is not a string")
            call = CALLS[1]
            result = drain(functions[1](result), call)
    finally:
        METER.call += process_time_ns() - started
    METER.end()
    values = [(result, call["returns"])] if call["returns"] else []
    return tables.parcel(values + [(arguments[index], call["params"][index]) for index in call["reports"]])


def call_class(calls: list[str], arguments: list[list[Any]], tables: Tables) -> list[Any]:
    results: list[Any] = [None]
    spellings: dict[str, str] = {}
    index = 0
    started = process_time_ns()
    try:
        instance = SUBMISSION.find_own(PLAN["class"])(*arguments[0])
        for index in range(1, len(calls)):
            name = calls[index]
            if name not in spellings:
                spellings[name] = spelling(instance, name) or ""
                if not spellings[name]:
                    raise Missing(f"`{PLAN['class']}` has no method `{name}`")
            result = getattr(instance, spellings[name])(*arguments[index])
            if name in YIELD_OBJECTS:
                # A later call may change the result, so it is copied now, with the clock stopped.
                result, kind = drain(result, METHODS[name]), METHODS[name]["returns"]
                paused = process_time_ns()
                result = tables.parcel([(result, kind)]) if kind[0] == "#" else encode(result, kind, copy=True)
                started += process_time_ns() - paused
            results.append(result)
    except BaseException:
        send(f"during {index}\n")
        raise
    finally:
        METER.call += process_time_ns() - started
    METER.end()
    for index in range(1, len(calls)):
        if calls[index] not in YIELD_OBJECTS:
            kind = METHODS[calls[index]]["returns"]
            try:
                results[index] = encode(results[index], kind) if kind else None
            except Invalid:
                send(f"during {index}\n")
                raise
    return results


def answer(request: bytes) -> str:
    # The collector would walk the arguments again and again: while they are built, and during the call.
    gc.disable()
    # Only the peak of memory can be read. While the text is held, the peak is what is in use.
    text = request.decode()
    given = parse(text)
    tables = Tables(PLAN["records"], given[:COLUMNS], DEFINED)
    del given[:COLUMNS]
    arguments = build_arguments(given, tables)
    gc.freeze()
    gc.enable()
    METER.begin(len(request) >= LARGE_REQUEST)
    started = process_time_ns()
    SUBMISSION.load()
    METER.load = process_time_ns() - started
    gc_was_enabled = gc.isenabled()
    gc.disable()
    if tables.adopt(SUBMISSION.names):
        arguments = build_arguments(given, tables)
        gc.freeze()
    if gc_was_enabled:
        gc.enable()
    SUPPLIER.open(SUBMISSION.names, DEFINED)
    start_weighing()
    if PLAN["kind"] == "class":
        return write_json(call_class(given[0], arguments, tables))
    return write_json(call_function(given[0] if PLAN["kind"] == "round trip" else 0, arguments, tables))


def rehearse() -> None:
    """The interpreter rewrites code as it warms up. Done before forking, that copies no page in each case."""
    for _ in range(REHEARSALS):
        tables = Tables(PLAN["records"], parse(write_json([[]] * COLUMNS)), DEFINED)
        tables.adopt(DEFINED)
        write_json(tables.parcel([([0], "int[]")]))


def refusal(error: BaseException) -> str:
    """The reply to a case that ended with `error`."""
    if isinstance(error, Invalid):
        return f"invalid {error}"
    if isinstance(error, Missing):
        return f"missing {error}"
    if isinstance(error, MemoryError):
        return "memory"
    if isinstance(error, (ImportError, SyntaxError)) and error in SUBMISSION.lost.values():
        return f"missing an import is not available: {error}".replace(f"{sys.path[0]}/", "")
    print_trace(error, SOURCE)
    return "crash"


def case() -> int:
    request = b"".join(iter(lambda: os.read(REQUEST, 1 << 16), b""))
    try:
        reply = "ok " + answer(request)
    except BaseException as raised:
        METER.end()
        error = SUBMISSION.cause(raised)
        if isinstance(error, SystemExit):
            flush()
            return error.code & 255 if isinstance(error.code, int) else 0
        reply = refusal(error).replace("\n", " ")
        if error in SUBMISSION.lost.values():
            SUBMISSION.note = ""
    flush()
    note = f"note {SUBMISSION.note}\n" if SUBMISSION.note else ""
    send(f"{METER.lines}{note}{reply}\n")
    return 0


with open(f"{sys.argv[1]}/deskjudge-signature.json", "rb") as signature:
    PLAN = json.load(signature)
CALLS = PLAN["calls"]
METHODS = {call["name"]: call for call in CALLS[1:]}
COLUMNS = sum(len(record["fields"]) for record in PLAN["records"])
YIELD_OBJECTS = {name for name, call in METHODS.items() if re.search(r"#|\[", call["returns"] or "")}
SUPPLIER = Supplier(PLAN["supplied"])
DEFINED = define(PLAN["definitions"])
PRELUDE = prelude()
CODE, STEPS = load(sys.argv[1])
SOURCE = sys.argv[0]
# As a package, the file may also import its helpers with a leading dot.
NAMES = vars(sys.modules.setdefault("__solution__", type(sys)("__solution__")))
NAMES.update(PRELUDE | libraries(SOURCE) | DEFINED, __file__=SOURCE, __package__="__solution__", __path__=sys.path[:1])
SUBMISSION = Submission(NAMES, CODE, STEPS, CALLS[0]["name"])
METER = Meter()
supply_node_imports(DEFINED)
rehearse()
run(case)

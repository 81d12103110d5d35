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
from deskjudge_prelude import libraries, prelude, supply_node_imports
from deskjudge_server import flush, load, print_trace, run
from deskjudge_values import NODES, Invalid, decode, encode, node_classes

REPLY, REQUEST = 3, 4
LARGE_REQUEST = 64 << 10
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024
write_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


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
        self.lines = f"end {self.load} {self.call} {(getrusage(RUSAGE_SELF).ru_maxrss - self.held) * PEAK_UNIT}\n"
        if self.is_large:
            send(self.lines)
            self.lines = ""


def send(lines: str) -> None:
    rest = memoryview(lines.encode(errors="replace"))
    while rest:
        rest = rest[os.write(REPLY, rest) :]


def parse(request: str) -> Any:
    try:
        return json.loads(request)
    except ValueError:
        return json.loads(re.sub(r'("(?:\\.|[^"\\])*")|inf|nan', spell_for_json, request))


def spell_for_json(match: Any) -> str:
    return str(match[1] or {"inf": "Infinity", "nan": "NaN"}[match[0]])


def build_arguments(given: Any, nodes: dict[str, Any]) -> Any:
    """The function's arguments, or those of each call to a class."""

    def build(values: list[Any], spec: dict[str, Any]) -> list[Any]:
        return [decode(value, kind, nodes) for value, kind in zip(values, spec["params"])]

    if not TAKES_NODES:
        return given[1] if METHODS is not None else given
    if METHODS is None:
        return build(given, SIGNATURE)
    specs = [SIGNATURE, *(METHODS[name] for name in given[0][1:])]
    return [build(values, spec) for values, spec in zip(given[1], specs)]


def outcome(result: Any, arguments: list[Any], spec: dict[str, Any]) -> Any:
    if spec["in_place"] is not None:
        return arguments[spec["in_place"]]
    # A generator does its work only when it is read, and that is the candidate's time.
    return list(result) if spec["answer"].endswith("[]") and hasattr(result, "__next__") else result


def call_function(arguments: list[Any]) -> Any:
    started = process_time_ns()
    try:
        result = outcome(SUBMISSION.find_function()(*arguments), arguments, SIGNATURE)
    finally:
        METER.call += process_time_ns() - started
    METER.end()
    return encode(result, SIGNATURE["answer"])


def call_class(calls: list[str], arguments: list[list[Any]]) -> list[Any]:
    results: list[Any] = [None]
    spellings: dict[str, str] = {}
    started = process_time_ns()
    try:
        instance = SUBMISSION.find_own()(*arguments[0])
        for index in range(1, len(calls)):
            name = calls[index]
            if name not in spellings:
                spellings[name] = spelling(instance, name) or ""
                if not spellings[name]:
                    raise Missing(f"`{SIGNATURE['name']}` has no method `{name}`")
            result = getattr(instance, spellings[name])(*arguments[index])
            if name in YIELD_OBJECTS:
                # A later call may change the result, so it is copied now, with the clock stopped.
                result = outcome(result, arguments[index], METHODS[name])
                paused = process_time_ns()
                result = encode(result, METHODS[name]["answer"], copy=True)
                started += process_time_ns() - paused
            results.append(result)
    finally:
        METER.call += process_time_ns() - started
    METER.end()
    for index in range(1, len(calls)):
        if calls[index] not in YIELD_OBJECTS:
            kind = METHODS[calls[index]]["answer"]
            results[index] = encode(results[index], kind) if kind else None
    return results


def answer(request: bytes) -> str:
    # The collector would walk the arguments again and again: while they are built, and during the call.
    gc.disable()
    # Only the peak of memory can be read. While the text is held, the peak is what is in use.
    text = request.decode()
    given = parse(text)
    arguments = build_arguments(given, NODES)
    gc.freeze()
    gc.enable()
    METER.begin(len(request) >= LARGE_REQUEST)
    started = process_time_ns()
    SUBMISSION.load()
    METER.load = process_time_ns() - started
    if TAKES_NODES and (own := node_classes(SUBMISSION.names)) != NODES:
        del arguments
        gc.disable()
        arguments = build_arguments(given, own)
        gc.freeze()
        gc.enable()
    return write_json(call_function(arguments) if METHODS is None else call_class(given[0], arguments))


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
    SIGNATURE = json.load(signature)
METHODS = SIGNATURE.get("methods")
TAKES_NODES = any("Node" in kind for spec in (SIGNATURE, *(METHODS or {}).values()) for kind in spec["params"])
YIELD_OBJECTS = {name for name, spec in (METHODS or {}).items() if re.search(r"Node|\[", spec["answer"] or "")}
PRELUDE = prelude()
CODE, STEPS = load(sys.argv[1])
SOURCE = sys.argv[0]
# As a package, the file may also import its helpers with a leading dot.
NAMES = vars(sys.modules.setdefault("__solution__", type(sys)("__solution__")))
NAMES.update(PRELUDE | libraries(SOURCE), __file__=SOURCE, __package__="__solution__", __path__=sys.path[:1])
SUBMISSION = Submission(NAMES, CODE, STEPS, SIGNATURE["name"])
METER = Meter()
supply_node_imports()
run(case)

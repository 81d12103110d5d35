"""Calls a submission's function or class for one case, and words the reply."""

from __future__ import annotations

import gc
import os
import sys
from itertools import islice
from resource import RUSAGE_SELF, getrusage
from time import process_time_ns

from deskjudge_loader import Missing, Submission, spelling
from deskjudge_nodes import Tables, resolve
from deskjudge_probe import start_weighing, watch_arguments, weight
from deskjudge_server import flush, print_trace
from deskjudge_supplied import Supplier
from deskjudge_values import Invalid, encode, parse, write_in_pieces, write_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

REPLY = 3
LARGE_REQUEST = 64 << 10
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024
# The leg of a round trip that makes both calls.
BOTH = 2
# By what a method is declared to return, the type of a result that needs no `encode`.
WRITTEN_AS_IT_IS = {None: type(None), "int": int, "long": int, "double": float, "bool": bool, "string": str}


class Plan:
    """What is to be called, and with what."""

    def __init__(self, described: dict[str, Any]) -> None:
        self.kind, self.owner, self.object = described["kind"], described["class"], described["object"]
        self.calls, self.records, self.supplied = described["calls"], described["records"], described["supplied"]
        # Whether the judge asks which of the given nodes a result is made of.
        self.shares_nodes = described["shares_nodes"]
        self.definitions = described["definitions"]
        self.methods = {call["name"]: call for call in self.calls[1:]}
        self.columns = sum(len(record["fields"]) for record in self.records)
        self.has_nested_integers = any(record["nested"] for record in self.records)
        self.yield_objects = {name for name, call in self.methods.items() if set("#[<") & set(call["returns"] or "")}
        self.takes_maps = any("<" in kind for call in self.calls for kind in call["params"])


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


def drain(result: Any, call: dict[str, Any]) -> Any:
    """A generator does its work only when it is read, and that is the candidate's time."""
    return list(result) if (call["returns"] or "").endswith(("[]", "[]?")) and hasattr(result, "__next__") else result


class Case:
    """One run of the file. `defined` holds the classes and functions that the judge has defined for it."""

    def __init__(self, plan: Plan, submission: Submission, defined: dict[str, Any], supplier: Supplier) -> None:
        self.plan, self.submission, self.defined, self.supplier = plan, submission, defined, supplier
        self.meter, self.source = Meter(), submission.names["__file__"]
        # Whether the file has been run, and what is to be called has not been found yet.
        self.is_searching = False
        # Whether the process ends with this case, so that what it builds need never be collected.
        self.is_last = True

    def reply(self, request: str) -> list[str]:
        """The lines for the judge, in pieces. If the submission exits, so does this."""
        try:
            reply = ["ok ", *self.answer(request)]
        except BaseException as raised:
            self.meter.end()
            reply = [self.refusal(self.submission.cause(raised))]
        flush()
        note = f"note {self.submission.note}\n" if self.submission.note else ""
        return [self.meter.lines, note, *reply, "\n"]

    def refusal(self, error: BaseException) -> str:
        """The reply to a case that ended with `error`."""
        if isinstance(error, SystemExit):
            flush()
            os._exit(error.code & 255 if isinstance(error.code, int) else 0)
        was_passed_over = error in self.submission.lost.values()
        if was_passed_over:
            self.submission.note = ""
        if isinstance(error, Invalid):
            reply = f"invalid {error}"
        elif isinstance(error, Missing):
            reply = f"missing {error}"
        elif isinstance(error, MemoryError):
            reply = "memory"
        elif isinstance(error, (ImportError, SyntaxError)) and was_passed_over:
            reply = f"missing an import is not available: {error}".replace(f"{sys.path[0]}/", "")
        else:
            print_trace(error, self.source)
            reply = "crash"
        mark = "unloadable\n" if self.is_searching and not self.may_know_the_case() else ""
        return mark + reply.replace("\n", " ")

    def may_know_the_case(self) -> bool:
        """Whether the file has read its input, or names a device through which it could have unnoticed."""
        try:
            with open(self.source, "rb") as source:
                return self.supplier.has_answered or os.lseek(0, 0, os.SEEK_CUR) > 0 or b"/dev/" in source.read()
        except OSError:
            return True

    def answer(self, request: str) -> list[str]:
        plan, submission = self.plan, self.submission
        # The collector would walk the arguments again and again: while they are built, and during the call.
        gc.disable()
        watch_arguments()
        # Only the peak of memory can be read. While the request is held, the peak is what is in use.
        given = parse(request)
        tables = Tables(plan.records, given[: plan.columns], self.defined, plan.shares_nodes)
        del given[: plan.columns]
        arguments = self.build_arguments(given, tables)
        gc.enable()
        self.meter.begin(len(request) >= LARGE_REQUEST)
        started = process_time_ns()
        submission.load()
        self.meter.load = process_time_ns() - started
        gc_was_enabled = gc.isenabled()
        gc.disable()
        if tables.adopt(submission.names):
            arguments = self.build_arguments(given, tables)
        if gc_was_enabled:
            gc.enable()
        self.supplier.open(submission.names, self.defined)
        start_weighing()
        if plan.kind == "class":
            return [write_json(self.call_class(given[0], arguments, tables))]
        parcel = self.call_function(given[0] if plan.kind == "round trip" else 0, arguments, tables)
        return write_in_pieces(parcel) if self.meter.is_large else [write_json(parcel)]

    def build_arguments(self, given: list[Any], tables: Tables) -> list[Any]:
        """The arguments of the call, or those of each call to a class. `given` is a request without its columns."""
        plan = self.plan

        def build(values: list[Any], call: dict[str, Any]) -> list[Any]:
            return [
                self.defined[plan.object]() if kind == "object" else resolve(value, kind, tables.tables)
                for value, kind in zip(values, call["params"])
            ]

        if plan.kind == "function":
            arguments = build(given, plan.calls[0])
        elif plan.kind == "round trip":
            arguments = build(given[1:], plan.calls[given[0] % BOTH])
        elif plan.records or plan.takes_maps:
            calls = [plan.calls[0], *(plan.methods[name] for name in given[0][1:])]
            arguments = [build(values, call) for values, call in zip(given[1], calls)]
        else:
            arguments = given[1]
        if self.is_last:
            gc.freeze()
        return arguments

    def call_function(self, leg: int, arguments: list[Any], tables: Tables) -> list[Any]:
        """Calls the function, or a round trip's first, its second, or both."""
        calls = self.plan.calls
        call = calls[leg % BOTH]
        started = process_time_ns()
        try:
            self.is_searching = True
            functions = self.submission.find_functions(self.plan.owner or "Solution", [each["name"] for each in calls])
            self.is_searching = False
            result = drain(functions[leg % BOTH](*[arguments[index] for index in call["passed"]]), call)
            if leg == BOTH:
                if call["returns"] == "string" and result is not None and not isinstance(result, str):
                    raise Invalid(f"the result of `{call['name']}` is not a string")
                call = calls[1]
                result = drain(functions[1](result), call)
        finally:
            self.meter.call += process_time_ns() - started
        self.meter.end()
        values = [(result, call["returns"])] if call["returns"] else []
        return tables.parcel(values + [(arguments[index], call["params"][index]) for index in call["reports"]])

    def call_class(self, calls: list[str], arguments: list[list[Any]], tables: Tables) -> list[Any]:
        methods, yield_objects = self.plan.methods, self.plan.yield_objects
        results: list[Any] = [None]
        spellings: dict[str, str] = {}
        index = 0
        started = process_time_ns()
        try:
            self.is_searching = True
            owner = self.submission.find_own(self.plan.owner)
            self.is_searching = False
            instance = owner(*arguments[0])
            for index in range(1, len(calls)):
                name = calls[index]
                if name not in spellings:
                    spellings[name] = spelling(instance, name) or ""
                    if not spellings[name]:
                        raise Missing(f"`{self.plan.owner}` has no method `{name}`")
                result = getattr(instance, spellings[name])(*arguments[index])
                if name in yield_objects:
                    # A later call may change the result, so it is copied now, with the clock stopped.
                    result, kind = drain(result, methods[name]), methods[name]["returns"]
                    paused = process_time_ns()
                    result = tables.parcel([(result, kind)]) if "#" in kind else encode(result, kind, copy=True)
                    started += process_time_ns() - paused
                results.append(result)
        except BaseException:
            send(f"during {index}\n")
            raise
        finally:
            self.meter.call += process_time_ns() - started
        self.meter.end()
        # Mostly each method returns just what it should, which is told without a step of Python per call.
        returned = set(zip(islice(calls, 1, None), map(type, islice(results, 1, None))))
        if all(
            name in yield_objects or kind is WRITTEN_AS_IT_IS.get(methods[name]["returns"]) for name, kind in returned
        ):
            return results
        for index in range(1, len(calls)):
            if calls[index] not in yield_objects:
                kind = methods[calls[index]]["returns"]
                try:
                    results[index] = encode(results[index], kind) if kind else None
                except Invalid:
                    send(f"during {index}\n")
                    raise
        return results

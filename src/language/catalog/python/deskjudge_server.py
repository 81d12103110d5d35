"""Runs a case in this process or, for a judge that offers a socket, each case in a fork of it.

Every page that a fork touches is copied, so all that can be is done before forking. Modules that
are slow to import are avoided.
"""

from __future__ import annotations

import builtins
import gc
import marshal
import os
import stat
import sys

from deskjudge_recursion import allow_deep_recursion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any, NoReturn

CONTROL, RULESET = 3, 4
STARTED, ENDED, FAILED, READY_TO_SHARE = 0, 1, 2, 3
EPERM = 1
RECURSION_LIMIT = 500_000
# The number in the seccomp filter that stands for the case's own pid.
OWN_PID = 0x7E57CA5E
PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, SIGKILL, LANDLOCK_RESTRICT_SELF = 1, 22, 2, 9, 446
FRAMES_SHOWN = 8
# Importing these has no effect but to define names, so it may happen once, before any fork.
PRELOADABLE = {
    *("array", "bisect", "collections", "copy", "dataclasses", "decimal", "fractions", "functools", "heapq"),
    *("io", "itertools", "json", "math", "operator", "queue", "random", "re", "string", "threading", "typing"),
}


class InstalledPackages:
    """Finds third-party packages when they are asked for; the `site` module is too slow to start with."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> object:
        if path is not None:
            return None
        import site
        from importlib.machinery import PathFinder

        return PathFinder.find_spec(name, installed_folders(site.getsitepackages([sys.base_prefix])))


def installed_folders(of_interpreter: list[str]) -> list[str]:
    """Where packages are, those of the virtual environment first."""
    prefix = os.path.dirname(os.path.dirname(sys.executable))
    version = f"{sys.version_info[0]}.{sys.version_info[1]}{'t' if 't' in sys.abiflags else ''}"
    is_virtual = os.path.exists(f"{prefix}/pyvenv.cfg")
    return [f"{prefix}/lib/python{version}/site-packages", *of_interpreter] if is_virtual else of_interpreter


def read_compiled(folder: str) -> tuple[CodeType, Any]:
    """The compiled submission, and what the build has found out about a function."""
    with open(f"{folder}/deskjudge.code", "rb") as compiled:
        code, function = marshal.loads(compiled.read())
    return code, function


def configure(folder: str, code: CodeType, preloads: bool) -> str:
    """Gives the interpreter the state that the submission expects, and returns the path of its source."""
    source = f"{folder}/{code.co_filename}"
    with open(source, "rb") as file:
        allow_deep_recursion(uses_threads=b"threading" in file.read())
    for module in PRELOADABLE.intersection(code.co_names):
        if preloads and not os.path.exists(f"{folder}/{module}.py"):
            __import__(module)
    sys.path[0] = folder
    sys.meta_path.append(InstalledPackages)  # type: ignore[arg-type]
    sys.argv[:2] = [source]
    sys.setrecursionlimit(RECURSION_LIMIT)
    getattr(sys, "set_int_max_str_digits", int)(0)
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    return source


def print_trace(error: BaseException, source: str) -> None:
    """Prints the innermost of the submission's own frames, as Python would."""
    folder, main = os.path.split(source)
    frames = []
    entry = error.__traceback__
    while entry:
        path = entry.tb_frame.f_code.co_filename
        if path == main or path.startswith(f"{folder}/"):
            frames.append(entry)
            del frames[:-FRAMES_SHOWN]
        entry = entry.tb_next
    report = ["", "Traceback (most recent call last):"]
    for frame in frames:
        number = frame.tb_lineno or 1
        name = frame.tb_frame.f_code.co_filename.removeprefix(f"{folder}/")
        with open(f"{folder}/{name}", encoding="utf-8", errors="replace") as file:
            lines = file.read().split("\n")
        # The judge puts the main file's real name in place of solution.py, so a helper of that name drops its ending.
        shown = "solution.py" if name == main else name.replace("solution.py", "solution")
        place = f'  File "{shown}", line {number}, in {frame.tb_frame.f_code.co_name}'
        report += [place, "    " + "".join(lines[number - 1 : number]).strip()]
    report.append(f"{type(error).__name__}: {error}".removesuffix(": ")[:2000])
    flush()
    os.write(2, "\n".join(report).encode(errors="replace") + b"\n")


def flush() -> None:
    replaced = sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__)[: 4 if replaced else 2]:
        try:
            if stream:
                stream.flush()
        except Exception:  # The submission may have closed the stream, or put anything in its place.
            continue


def run(case: Callable[[], int], can_share: bool) -> NoReturn:
    """Runs `case`, which returns an exit code, once or once per request. If it `can_share`, it may be sent many."""
    # The collector would otherwise write to, and so copy, every page that holds an object.
    gc.freeze()
    try:
        forking = stat.S_ISSOCK(os.fstat(CONTROL).st_mode)
    except OSError:
        forking = False
    if forking:
        serve(can_share)
    code = 1
    try:
        code = case()
    finally:
        os._exit(code)


def serve(can_share: bool) -> None:
    """Speaks the judge's fork server protocol. It returns only in a fork that is confined."""
    # A helper file must not be taken for one of these, since it would run before any case.
    folder = sys.path.pop(0)
    import _socket
    import _struct
    import ctypes

    sys.path.insert(0, folder)

    control = _socket.socket(fileno=CONTROL)
    length = int.from_bytes(control.recv(4, _socket.MSG_WAITALL), sys.byteorder)
    template = control.recv(length, _socket.MSG_WAITALL)
    instructions = ctypes.create_string_buffer(template, length)
    words = memoryview(instructions).cast("B").cast("I")
    pid_slots = [index for index, word in enumerate(words) if word == OWN_PID]
    program = _struct.pack("HP", length // 8, ctypes.addressof(instructions))
    libc, long = ctypes.CDLL(None), ctypes.c_long
    steps = (
        (libc.prctl, (PR_SET_PDEATHSIG, long(SIGKILL))),
        (libc.syscall, (long(LANDLOCK_RESTRICT_SELF), long(RULESET), long(0))),
        (libc.prctl, (PR_SET_SECCOMP, long(SECCOMP_MODE_FILTER), program)),
    )
    report = _struct.Struct("4q").pack
    space = _socket.CMSG_SPACE(32)
    gc.freeze()
    control.send(report(READY_TO_SHARE if can_share else STARTED, os.getpid(), 0, 0))
    # The next fork is made and confined while the judge is busy with the last one's result.
    while pid := os.fork():
        _, status, usage = os.wait4(pid, 0)
        control.send(report(ENDED, status, int((usage.ru_utime + usage.ru_stime) * 1e6), usage.ru_maxrss))
    for slot in pid_slots:
        words[slot] = os.getpid()
    for call, arguments in steps:
        if call(*arguments) != 0:
            # A report that the judge reads as its own failure: no case runs half confined.
            control.send(report(FAILED, EPERM, 0, 0))
            os._exit(1)
    _, attached, _, _ = control.recvmsg(4, space)
    if not attached:
        os._exit(0)
    control.send(report(STARTED, os.getpid(), 0, 0))
    descriptors = memoryview(attached[0][2]).cast("i")
    control.detach()
    for number, descriptor in enumerate(descriptors):
        os.dup2(descriptor, number)
    os.closerange(len(descriptors), 256)

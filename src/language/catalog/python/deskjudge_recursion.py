"""Lets recursion that passes through C, as with `@cache` or `max(...)`, use the whole stack.

`sys.setrecursionlimit` stopped covering it in Python 3.12.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# How many of the integers at the start of a thread's state are searched for its counter.
SEARCHED = 20
# Python is told of a little less stack than there is: arguments and the environment lie on it too.
STACK_MARGIN = 1 << 20


def allow_deep_recursion(uses_threads: bool) -> None:
    if sys.version_info < (3, 12):
        return
    try:
        if sys.version_info >= (3, 14):
            declare_stack()
        else:
            raise_counter()
            if uses_threads:
                raise_counter_in_new_threads()
    except (ImportError, AttributeError, ValueError):
        cache_in_python()


def cache_in_python() -> None:
    """Without its C half, `functools` falls back on a slower cache of its own, which needs no C stack."""
    import functools

    in_c = sys.modules["_functools"]
    sys.modules["_functools"] = None  # type: ignore[assignment]
    del sys.modules["functools"]
    vars(functools)["_lru_cache_wrapper"] = __import__("functools")._lru_cache_wrapper
    sys.modules.update(functools=functools, _functools=in_c)


def thread_state() -> int:
    import ctypes

    ctypes.pythonapi.PyThreadState_Get.restype = ctypes.c_void_p
    return int(ctypes.pythonapi.PyThreadState_Get())


def raise_counter() -> None:
    """Python 3.12 and 3.13 count C calls down from a fixed number. The counter is the field that leaving one raises."""
    import ctypes

    fields = (ctypes.c_int * SEARCHED).from_address(thread_state())
    before = fields[:]
    ctypes.pythonapi.Py_LeaveRecursiveCall()
    after = fields[:]
    (counter,) = [index for index in range(SEARCHED) if after[index] == before[index] + 1]
    fields[counter] = 1 << 30


def raise_counter_in_new_threads() -> None:
    import threading

    start = vars(threading.Thread)["_bootstrap_inner"]

    def start_with_room(thread: Any) -> None:
        raise_counter()
        start(thread)

    threading.Thread._bootstrap_inner = start_with_room  # type: ignore[attr-defined]


def declare_stack() -> None:
    """Later versions look the main stack up in /proc, which is closed to them, and then assume 4 MB."""
    import ctypes
    import resource

    top = ctypes.c_size_t.in_dll(ctypes.CDLL(None), "__libc_stack_end").value
    size = resource.getrlimit(resource.RLIMIT_STACK)[0] - STACK_MARGIN
    declare = ctypes.pythonapi.PyUnstable_ThreadState_SetStackProtection
    declare(ctypes.c_void_p(thread_state()), ctypes.c_void_p(top - size), ctypes.c_size_t(size))

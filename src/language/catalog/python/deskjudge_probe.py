"""Weighs the memory that a call holds, while complexity is measured."""

from __future__ import annotations

import gc
import os
import sys

IS_WEIGHED = os.environ.get("DESKJUDGE_PROBED") == "memory"
if IS_WEIGHED:
    import tracemalloc


held_before: int | None = None


def watch_arguments() -> None:
    """Memory is traced from before they are built, or a list that shrinks in place would count as a new one."""
    if IS_WEIGHED:
        tracemalloc.start()


def start_weighing() -> None:
    global held_before
    if not IS_WEIGHED:
        return
    # This empties the lists of spare objects, whose reuse would go unseen.
    gc.collect()
    # Under a trace function every frame becomes an object, so the stack is counted too.
    sys.settrace(lambda *_: None)
    tracemalloc.reset_peak()
    held_before, _ = tracemalloc.get_traced_memory()


def weight() -> str:
    """What the `end` line gains."""
    if held_before is None or not tracemalloc.is_tracing():
        return ""
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    sys.settrace(None)
    return f" {peak - held_before}"

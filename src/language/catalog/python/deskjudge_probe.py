"""Weighs the memory that a call holds, while complexity is measured."""

from __future__ import annotations

import gc
import os
import sys

IS_WEIGHED = os.environ.get("DESKJUDGE_PROBED") == "memory"
if IS_WEIGHED:
    import tracemalloc


def start_weighing() -> None:
    if not IS_WEIGHED:
        return
    # This empties the lists of spare objects, whose reuse would go unseen.
    gc.collect()
    # Under a trace function every frame becomes an object, so the stack is counted too.
    sys.settrace(lambda *_: None)
    tracemalloc.start()


def weight() -> str:
    """What the `end` line gains."""
    if not IS_WEIGHED or not tracemalloc.is_tracing():
        return ""
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    sys.settrace(None)
    return f" {peak}"

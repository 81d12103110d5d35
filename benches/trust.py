"""Whether verdicts and reported times can be relied on."""

from __future__ import annotations

import json
import statistics
import subprocess
import sys

from harness import DESKJUDGE, REPOSITORY, SAMPLES, WORK, Command, once, row, write

REPEATS = 20
BUSY = """format = 1
title = "Busy"
[function]
name = "spin"
params = [{ name = "round", type = "int" }]
returns = "double"
[compare]
float_absolute_tolerance = 1000.0
"""


def demo_verdicts() -> tuple[str, float]:
    command: Command = [DESKJUDGE, "batch", "submissions/demo", "--rerun", "--out", WORK / "demo"]
    timing = once(command, REPOSITORY, lambda output: "c01" in output)
    results = json.loads((WORK / "demo/results.json").read_text())["submissions"]
    return str([(result["score"], [case["verdict"] for case in result["cases"]]) for result in results]), timing.wall


def repeats() -> None:
    idle = [demo_verdicts() for _ in range(REPEATS)]
    spin = "import time\nend = time.time() + 1800\nwhile time.time() < end: pass"
    loads = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(2)]
    try:
        loaded = [demo_verdicts() for _ in range(REPEATS)]
    finally:
        for load in loads:
            load.kill()
            load.wait()
    same = sum(verdicts == idle[0][0] for verdicts, _ in idle + loaded)
    idle_time, loaded_time = (statistics.median(wall for _, wall in runs) for runs in (idle, loaded))
    figure = f"{same} of {2 * REPEATS} identical in every case; {idle_time:.1f} s idle, {loaded_time:.1f} s loaded"
    row(f"the demo, {REPEATS} times idle and {REPEATS} times loaded", figure)


def clocks() -> None:
    """Each sample spins for 200 ms by the kernel's CPU clock, and returns how long that really was."""
    cases = "".join(f"[[case]]\ninput = {{ round = {n} }}\nexpected = 200.0\n" for n in range(9))
    folder = write(WORK / "busy", {"problems/busy/problem.toml": BUSY, "problems/busy/cases/all.toml": cases})
    for sample in sorted((SAMPLES / "busy").iterdir()):
        timing = once([DESKJUDGE, "grade", sample, "--format", "json"], folder, lambda output: '"passed": 9' in output)
        result = json.loads(timing.output)["submissions"][0]
        errors = [100 * (case["cpu_ms"] / case["actual"] - 1) for case in result["cases"]]
        figure = f"{statistics.median(errors):+.1f}% at the median, {max(errors, key=abs):+.1f}% at worst"
        row(f"CPU time of a 200 ms loop, {result['language']}", figure)

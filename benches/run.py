"""The benchmark: `python3 benches/run.py [PART...]`. It prints a Markdown table, and stops at any wrong verdict."""

import os
import subprocess
import sys

import speed
import trust
from harness import HERE, REPOSITORY, WORK, compile_c

SPEED = [speed.c, speed.python, speed.managed, speed.output, speed.cpp, speed.answers, speed.batch, speed.loading]
PARTS = {part.__name__: part for part in [*SPEED, trust.clocks, trust.repeats]}


def main(wanted: list[str]) -> None:
    if not set(wanted) <= set(PARTS):
        raise SystemExit(f"the parts are: {' '.join(PARTS)}")
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=REPOSITORY, check=True)
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    WORK.mkdir(parents=True, exist_ok=True)
    compile_c(HERE / "measure.c")
    print("| work | result |\n|---|---|")
    for name in wanted or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])

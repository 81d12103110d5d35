"""The benchmark: `python3 benches/run.py [PART...]`.

It prints the figures of docs/performance.md, and stops at any wrong verdict.
"""

import os
import subprocess
import sys
import time

import bank
import scale
import speed
import trust
from harness import BUILT, DESKJUDGE, HERE, REPOSITORY, WORK, compile_c, row

SPEED = [speed.c, speed.python, speed.managed, speed.output, speed.cpp, speed.csharp, speed.answers, speed.endless]
SCALE = [bank.bank, bank.mixed, scale.batch, scale.sheets, scale.ties, scale.nodes, scale.loading]
TABLES = {
    ("work", "deskjudge", "compared with", "ratio"): [*SPEED, *SCALE],
    ("check", "result"): [trust.clocks, trust.repeats],
}


def main(wanted: list[str]) -> None:
    names = [part.__name__ for parts in TABLES.values() for part in parts]
    if not set(wanted) <= set(names):
        raise SystemExit(f"the parts are: {' '.join(names)}")
    if BUILT.resolve() == DESKJUDGE:
        subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=REPOSITORY, check=True)
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    WORK.mkdir(parents=True, exist_ok=True)
    compile_c(HERE / "measure.c")
    for columns, parts in TABLES.items():
        chosen = [part for part in parts if part.__name__ in (wanted or names)]
        if not chosen:
            continue
        row(*columns)
        print("|---" * len(columns) + "|")
        for part in chosen:
            began = time.monotonic()
            part()
            print(f"({part.__name__} took {time.monotonic() - began:.0f} s)", file=sys.stderr)
        print()


if __name__ == "__main__":
    main(sys.argv[1:])

"""How often `--complexity` names the right band, and how long it takes, on the solutions in growth/.

Each solution starts with a line `== PROBLEM FILE TIME SPACE`. The two bands are model-labelled. They are the worst case
over the problem's families; space counts the stack and the result, but not the input.

The third in growth/aside/ is set aside: never tune the method on those. Once their failures have led to a change, move
them to growth/tuning/ and write new ones.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PARTS = ["tuning", "aside"]


@dataclass
class Solution:
    part: str
    problem: str
    file: str
    labels: dict[str, str]
    text: str

    @property
    def name(self) -> str:
        return f"{self.problem}/{self.file}"


def read_solutions() -> list[Solution]:
    solutions = []
    for path in sorted(HERE.glob("growth/*/*.txt")):
        for section in f"\n{path.read_text()}".split("\n== ")[1:]:
            heading, _, text = section.partition("\n")
            problem, file, time_band, space_band = heading.split()
            labels = {"time": time_band, "space": space_band}
            solutions.append(Solution(path.parent.name, problem, file, labels, text))
    return solutions


def grade(binary: Path, path: Path, problem: str, *flags: str) -> tuple[dict[str, Any], float]:
    """The submission's result, and the seconds that it took."""
    # The samples are enough to admit a solution, and spare the slow ones their time-outs.
    command = [str(binary), "grade", path.name, "--problem", problem, "--samples", "--no-sanitize", "--format", "json"]
    started = time.perf_counter()
    ran = subprocess.run([*command, *flags], cwd=path.parent, capture_output=True, text=True, check=False)
    if not ran.stdout:
        sys.exit(f"{problem}/{path.name} was not graded: {ran.stderr}")
    result = json.loads(ran.stdout)["submissions"][0]
    if result["verdict"] not in ("AC", "TLE"):
        print(f"{problem}/{path.name} gets {result['verdict']}, so it will count as unclear", file=sys.stderr)
    return result, time.perf_counter() - started


def measure(solution: Solution, binary: Path) -> dict[str, Any]:
    """The solution's complexity, with its labels and the seconds that measuring it added to grading it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, solution.file)
        path.write_text(solution.text)
        # The first run builds it, so that neither of the timed ones does.
        grade(binary, path, solution.problem)
        _, without = grade(binary, path, solution.problem)
        result, seconds = grade(binary, path, solution.problem, "--complexity")
    known = {"name": solution.name, "part": solution.part, "labels": solution.labels}
    return {**known, "seconds": round(seconds - without, 2), **result["complexity"]}


@contextmanager
def busy_cores(count: int) -> Iterator[None]:
    """Keeps that many cores busy, with work that also fills their caches."""
    churn = "data = list(range(1 << 20))\nwhile True: data = sorted(data, key=lambda number: number * 7919 % 1000003)"
    processes = [subprocess.Popen([sys.executable, "-c", churn]) for _ in range(count)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


def summarise(part: str, records: list[dict[str, Any]]) -> None:
    print(f"{part}, {len(records)} solutions:")
    for what in ("time", "space"):
        right = sum(record[what] == record["labels"][what] for record in records)
        unclear = sum(record[what] == "unclear" for record in records)
        counts = {"right": right, "wrong": len(records) - right - unclear, "unclear": unclear}
        print(f"  {what}:", ", ".join(f"{count} {how} ({count / len(records):.1%})" for how, count in counts.items()))
    seconds = [record["seconds"] for record in records]
    print(f"  added: {statistics.median(seconds):.1f} s at the median, {max(seconds):.1f} s at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path, help="a release build of deskjudge")
    parser.add_argument("--part", choices=PARTS, help="run one part only")
    parser.add_argument("--only", nargs="+", default=[""], help="run the solutions whose names hold one of these texts")
    parser.add_argument("--load", type=int, default=0, metavar="CORES", help="keep this many cores busy meanwhile")
    parser.add_argument("--jobs", type=int, default=2, help="measure this many solutions at once (default: 2)")
    parser.add_argument("--record", type=Path, help="add each solution's measurements to this file, as a line of JSON")
    arguments = parser.parse_args()
    chosen = [each for each in read_solutions() if any(text in each.name for text in arguments.only)]
    chosen = [each for each in chosen if arguments.part in (None, each.part)]
    if not chosen:
        parser.error("no solution matches")
    records = []
    binary = arguments.binary.resolve()
    with busy_cores(arguments.load), ThreadPoolExecutor(arguments.jobs) as pool:
        for solution, record in zip(chosen, pool.map(lambda each: measure(each, binary), chosen)):
            records.append(record)
            for what, label in solution.labels.items():
                if record[what] != label:
                    print(f"{solution.name}: {what} is {label}, measured as {record[what]}", flush=True)
            if arguments.record:
                with arguments.record.open("a") as file:
                    file.write(json.dumps(record, separators=(",", ":")) + "\n")
    for part in PARTS:
        if of_part := [record for record in records if record["part"] == part]:
            summarise(part, of_part)
    if len({record["part"] for record in records}) > 1:
        summarise("all", records)


if __name__ == "__main__":
    main()

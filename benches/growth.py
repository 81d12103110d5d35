"""How often `--complexity` names the right band, on the labelled solutions in growth/solutions.txt.

A third of them, chosen by a hash of their names, is set aside: run it only once the method is fixed.
"""

import argparse
import json
import resource
import statistics
import subprocess
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent


@dataclass
class Solution:
    problem: str
    file: str
    labels: dict[str, str]
    text: str

    @property
    def name(self) -> str:
        return f"{self.problem}/{self.file}"

    @property
    def part(self) -> str:
        return "aside" if zlib.crc32(self.name.encode()) % 3 == 0 else "tuning"


def read_solutions() -> list[Solution]:
    solutions = []
    for section in (HERE / "growth/solutions.txt").read_text().split("\n== ")[1:]:
        heading, _, text = section.partition("\n")
        problem, file, time, space = heading.split()
        solutions.append(Solution(problem, file, {"time": time, "space": space}, text))
    return solutions


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(solution: Solution, arguments: argparse.Namespace) -> dict[str, Any]:
    """The solution's complexity, with its labels and the CPU time that grading and measuring it took."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, solution.file)
        own = arguments.problems / solution.problem / "solutions" / solution.file
        path.write_text(solution.text or own.read_text())
        command = [arguments.binary, "grade", path, "--problem", solution.problem, "--problems", arguments.problems]
        # The samples are enough to admit a solution, and spare the slow ones their time-outs.
        command += ["--samples", "--complexity", "--no-sanitize", "--format", "json"]
        before = cpu_seconds_of_children()
        ran = subprocess.run(command, capture_output=True, text=True, check=False)
    found = {"time": "unclear", "space": "unclear", "note": ran.stderr}
    if ran.stdout:
        found = json.loads(ran.stdout)["submissions"][0]["complexity"]
    return {"name": solution.name, "labels": solution.labels, "seconds": cpu_seconds_of_children() - before, **found}


def summarise(records: list[dict[str, Any]]) -> None:
    for what in ("time", "space"):
        known = [record for record in records if record["labels"][what] != "unclear"]
        right = sum(record[what] == record["labels"][what] for record in known)
        unclear = sum(record[what] == "unclear" for record in known)
        print(f"{what}: {right} right, {len(known) - right - unclear} wrong, {unclear} unclear, of {len(known)}")
    median = statistics.median(record["seconds"] for record in records)
    print(f"median CPU time, with building and the samples: {median:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["tuning", "aside"])
    parser.add_argument("--binary", type=Path, default=HERE.parent / "target/release/deskjudge")
    parser.add_argument("--problems", type=Path, default=HERE.parent / "problems")
    parser.add_argument("--only", default="", help="run the solutions whose names hold this text")
    parser.add_argument("--record", type=Path, help="add each solution's measurements to this file, as a line of JSON")
    arguments = parser.parse_args()
    records = []
    for solution in read_solutions():
        if solution.part != arguments.part or arguments.only not in solution.name:
            continue
        record = measure(solution, arguments)
        records.append(record)
        print(solution.name, *(f"{what}: {record[what]} ({label})" for what, label in solution.labels.items()))
        if arguments.record:
            with arguments.record.open("a") as file:
                file.write(json.dumps(record) + "\n")
    if not records:
        parser.error("no solution matches")
    summarise(records)


if __name__ == "__main__":
    main()

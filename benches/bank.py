"""How fast the built-in problems are graded, beside what the solutions themselves take.

A baseline is timed twice: on the cases that it has built in, and on today's, written out as files.
"""

from __future__ import annotations

import json
import shutil
import time
from pathlib import Path

import tomllib
from harness import (
    BASELINE,
    DESKJUDGE,
    REPOSITORY,
    SAMPLES,
    WORK,
    Command,
    Timing,
    median,
    once,
    row,
    seconds,
    write,
)

PROBLEMS = REPOSITORY / "problems"
# For each problem of the mixed session, the edit that makes its samples wrong.
FAULTS = {
    "two-sum": ("target - x", "target + x"),
    "merge-intervals": ("start <=", "start <"),
    "maximum-subarray": ("best = nums[0]", "best = 0"),
}
COMMENTS = {"py": "#", "java": "//", "cpp": "//", "js": "//"}
SAVING_INPUTS = """import hashlib, pathlib, sys
text = sys.stdin.buffer.read()
pathlib.Path({folder!r}, hashlib.sha256(text).hexdigest()[:16] + ".in").write_bytes(text)
"""


def references() -> dict[str, Path]:
    """Those of the well-known problems, which are the ones that have a number."""
    found = {}
    for manifest in sorted(PROBLEMS.glob("*/problem.toml")):
        settings = tomllib.loads(manifest.read_text())
        has_number = any(alias.isdigit() for alias in settings.get("aliases", []))
        if has_number and not settings["reference"].startswith("builtin:"):
            found[manifest.parent.name] = manifest.parent / settings["reference"]
    return found


def with_todays_cases(baseline: Path, problem: str) -> Path:
    """A workspace with the baseline's own problem, and today's inputs. A validator is what sees them all."""
    folder = WORK / "same-cases" / problem
    cases = folder / "problems" / problem / "cases"
    write(folder, {".keep": ""})
    once([baseline, "copy", problem], folder, lambda _: cases.is_dir())
    shutil.rmtree(cases)
    (cases / "all").mkdir(parents=True)
    head, _, groups = (cases.parent / "problem.toml").read_text().partition("[groups]\n")
    (cases.parent / "problem.toml").write_text(head + groups.partition("\n\n")[2])

    saving = write(WORK / "saving", {".keep": ""}) / "problems" / problem
    shutil.copytree(PROBLEMS / problem, saving)
    (saving / "save.py").write_text(SAVING_INPUTS.format(folder=str(cases / "all")) + f"# {time.time_ns()}\n")
    lines = [line for line in (saving / "problem.toml").read_text().splitlines() if not line.startswith("validator")]
    (saving / "problem.toml").write_text("\n".join(['validator = "save.py"', *lines]))
    sheet = write(WORK / "saving" / "blank", {f"{problem}.answers.toml": ""}) / f"{problem}.answers.toml"
    once([DESKJUDGE, "grade", sheet, "--no-sandbox"], WORK / "saving", lambda output: "score 0" in output)
    return folder


def warm_grade(judge: Path, problem: str, file: Path, folder: Path) -> Timing:
    command: Command = [judge, "grade", file, "--problem", problem, "--jobs", "2"]
    runs = [once(command, folder, lambda output: "AC accepted" in output) for _ in range(4)]
    return median(runs[1:])


def bank() -> None:
    empty, own, cases = write(WORK / "bank", {".keep": ""}), 0.0, 0
    ours, built_in, same = [], [], []
    for problem, reference in references().items():
        file = Path(shutil.copy(reference, empty / "mine.py"))
        ours.append(warm_grade(DESKJUDGE, problem, file, empty))
        results = once([DESKJUDGE, "grade", file, "--problem", problem, "--format", "json"], empty, bool).output
        ran = json.loads(results)["submissions"][0]["cases"]
        own, cases = own + sum(case["cpu_ms"] for case in ran) / 1000, cases + len(ran)
        if BASELINE:
            built_in.append(warm_grade(BASELINE, problem, file, empty))
            same.append(warm_grade(BASELINE, problem, file, with_todays_cases(BASELINE, problem)))
    wall, cpu = sum(it.wall for it in ours), sum(it.cpu for it in ours)
    work = f"the {len(ours)} well-known problems' Python references, {cases:,} cases"
    row(work, seconds(wall), f"the solutions' own CPU time, {seconds(own)}", f"{cpu / own:.1f} times that in CPU time")
    for which, timings in [("the same", same), ("its own", built_in)] if BASELINE else []:
        before = sum(it.wall for it in timings)
        row("", "", f"the baseline on {which} cases, {seconds(before)}", f"{before / wall:.2f}×")


def mixed_session(judge: Path, candidates: int, flags: Command = ()) -> Timing:
    """Files that no cache has seen. The candidates take the languages in turn, and every third file is wrong."""
    files, verdicts = {}, {}
    for number in range(candidates):
        ending, comment = list(COMMENTS.items())[number % len(COMMENTS)]
        for place, (problem, fault) in enumerate(FAULTS.items()):
            text, is_wrong = (SAMPLES / "mixed" / f"{problem}.{ending}").read_text(), (number + place) % 3 == 0
            text = text.replace(*fault) if is_wrong else text
            files[f"session/c{number:03}/{problem}.{ending}"] = f"{text}{comment} {time.time_ns()}\n"
            verdicts[f"c{number:03}", problem] = "WA" if is_wrong else "AC"
    folder = write(WORK / "mixed", files)

    def right(_: str) -> bool:
        results = json.loads((folder / "out/results.json").read_text())["submissions"]
        return {(it["candidate"], it["problem"]): it["verdict"] for it in results} == verdicts

    return once([judge, "batch", "session", "--out", "out", "-j", "2", *flags], folder, right)


def mixed() -> None:
    def timed(judge: Path, flags: Command = ()) -> Timing:
        # This fills the cache with what all files of a language need.
        mixed_session(judge, len(COMMENTS), flags)
        return mixed_session(judge, 100, flags)

    ours = timed(DESKJUDGE)
    work = "100 candidates × three of those, in Python, Java, C++ and JavaScript, a third wrong"
    row(work, seconds(ours.wall), "two cores", f"{50 * ours.cpu / ours.wall:.0f}% busy")
    if BASELINE:
        same = write(WORK / "mixed-problems", {".keep": ""})
        for problem in FAULTS:
            shutil.copytree(with_todays_cases(BASELINE, problem) / "problems" / problem, same / problem)
        for which, before in [("the same", timed(BASELINE, ["--problems", same])), ("its own", timed(BASELINE))]:
            row("", "", f"the baseline on {which} cases, {seconds(before.wall)}", f"{before.wall / ours.wall:.2f}×")

"""How deskjudge copes with a large class, and with large problems."""

from __future__ import annotations

import itertools
import json
import random
import time
from pathlib import Path

from harness import (
    BASELINE,
    DESKJUDGE,
    REPOSITORY,
    WORK,
    Command,
    Timing,
    graded,
    median,
    once,
    row,
    seconds,
    typical,
    write,
)
from speed import GAMES, PLAIN, as_sheet, function_problem, right_answers

POINTS = f"""{PLAIN}[function]
name = "points"
params = [{{ name = "n", type = "int" }}]
returns = "double[][]"
[compare]
order = "any"
float_absolute_tolerance = 1e-6
"""
REVERSE = f"""{PLAIN}[function]
name = "reverse"
params = [{{ name = "head", type = "ListNode" }}]
returns = "ListNode"
"""
REVERSING = """def reverse(head):
    done = None
    while head:
        head.next, done, head = done, head, head.next
    return done
"""


def time_and_peak(timing: Timing) -> str:
    return f"{seconds(timing.wall)}, {timing.peak_mib:.0f} MiB"


def session(candidates: int, judge: Path = DESKJUDGE) -> tuple[Timing, Timing]:
    """A first batch of files that no cache has seen, and the same batch again."""
    files, salt = {}, time.time_ns()
    for number, (game, solution) in itertools.product(range(candidates), GAMES.items()):
        text = (REPOSITORY / "problems" / game / "solutions" / solution).read_text()
        files[f"session/c{number:03}/{game}.py"] = f"{text}\nCANDIDATE = {salt + number}\n"
    folder = write(WORK / "batch", files)
    # The games are built in. An older build may not be able to read today's files of them.
    command: Command = [judge, "batch", "session", "--out", "out", "-j", "2"]

    def right(_: str) -> bool:
        results = json.loads((folder / "out/results.json").read_text())
        return [result["verdict"] for result in results["submissions"]] == ["AC"] * len(files)

    return once(command, folder, right), median([once(command, folder, right) for _ in range(3)])


def batch() -> None:
    # This fills the cache with what all Python files need.
    session(1)
    (few, _), (many, again) = session(30), session(300)
    ours = f"{time_and_peak(many)}, cores {50 * many.cpu / many.wall:.0f}% busy"
    ratio = f"{many.wall / few.wall:.1f} times its time"
    row("300 candidates × both games, new Python files", ours, f"30 candidates, {seconds(few.wall)}", ratio)
    if BASELINE:
        session(1, BASELINE)
        before, _ = session(300, BASELINE)
        ratio = f"{before.wall / many.wall:.1f}×; {before.cpu / many.cpu:.1f}× in CPU time"
        row("", "", f"the baseline, {time_and_peak(before)}", ratio)
    row("the same batch again", time_and_peak(again), "the first", f"{many.wall / again.wall:.0f}×")


def sheets() -> None:
    """Every sheet has its own wrong answers, one in twenty."""
    game, chance = "fibonacci-tree-game", random.Random(1)
    answers, files = right_answers(game), {}
    for number in range(3000):
        given = {case: answer != (chance.random() < 0.05) for case, answer in answers.items()}
        files[f"session/c{number:04}/{game}.answers.toml"] = as_sheet(given)

    def marked(judge: Path) -> Timing:
        command: Command = [judge, "batch", "session", "--out", "out", "-j", "2"]
        return median([once(command, write(WORK / "sheets", files), lambda it: "c2999" in it) for _ in range(3)])

    ours, other, ratio = marked(DESKJUDGE), "", ""
    if BASELINE:
        before = marked(BASELINE)
        other, ratio = f"the baseline, {time_and_peak(before)}", f"{before.wall / ours.wall:.2f}×"
    row("3,000 answer sheets", time_and_peak(ours), other, ratio)


def ties() -> None:
    """The first numbers of all points agree within the tolerance, so sorting does not pair them."""

    def timed(count: int) -> Timing:
        chance = random.Random(count)
        expected, given = ([[0.5 + chance.uniform(0, 1e-7), float(y)] for y in range(count)] for _ in range(2))
        chance.shuffle(given)
        files = {
            "problems/bench/problem.toml": POINTS,
            "problems/bench/cases/all.toml": f'[[case]]\nname = "one"\ninput = "1"\nexpected = "{expected}"\n',
            "bench.answers.toml": as_sheet({"all/one": given}),
        }
        return median(graded(write(WORK / "ties", files), "bench.answers.toml", 1))

    few, many = timed(3000), timed(30_000)
    other, ratio = f"3,000 points, {seconds(few.wall)}", f"{many.wall / few.wall:.1f} times its time"
    row("30,000 points in any order, with near ties", seconds(many.wall), other, ratio)


def nodes() -> None:
    values = list(range(300_000))
    files = {
        "problems/bench/problem.toml": REVERSE,
        "problems/bench/cases/all.toml": f'[[case]]\ninput = "{values}"\nexpected = "{values[::-1]}"\n',
        "bench.py": REVERSING,
    }
    folder = write(WORK / "nodes", files)

    def timed(judge: Path) -> Timing:
        return typical([judge, "grade", "bench.py"], folder, lambda output: "AC accepted" in output)

    ours, other, ratio = timed(DESKJUDGE), "", ""
    if BASELINE:
        before = timed(BASELINE)
        other = f"the baseline, {time_and_peak(before)}"
        ratio = f"{before.wall / ours.wall:.2f}×; {ours.peak_mib / before.peak_mib:.2f} of its memory"
    row("reversing a list of 300,000 nodes, Python function", time_and_peak(ours), other, ratio)


def loading() -> None:
    def load(count: int) -> Timing:
        folder = function_problem(count)
        sample = '[[case]]\nname = "one"\ninput = "a = -1, b = 1"\nexpected = 0\n'
        (folder / "problems/bench/cases/sample.toml").write_text(sample)
        # `show` loads and validates every case, and runs nothing.
        return typical([DESKJUDGE, "show", "bench"], folder, lambda output: "a = -1, b = 1" in output)

    few, many = load(10_000), load(100_000)
    ratio = f"{many.wall / few.wall:.1f} times the time, {many.peak_mib / few.peak_mib:.1f} times the memory"
    row("loading 100,000 cases", time_and_peak(many), "10,000 cases", ratio)

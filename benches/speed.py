"""How fast deskjudge is, beside its peers and a bare spawn loop."""

from __future__ import annotations

import itertools
import json
import shutil
import subprocess
import time
from pathlib import Path

import peers
from harness import (
    DESKJUDGE,
    HERE,
    REPOSITORY,
    SAMPLES,
    WORK,
    Command,
    Timing,
    call,
    compile_c,
    graded,
    median,
    once,
    row,
    typical,
    write,
)

CASES = 1000
PLAIN = 'format = 1\ntitle = "Bench"\n'
FUNCTION = PLAIN + '[function]\nname = "add"\nreturns = "int"\n'
FUNCTION += 'params = [{ name = "a", type = "int" }, { name = "b", type = "int" }]\n'
GAMES = {"fibonacci-tree-game": "pattern.py", "binary-tree-coloring-game": "one_pass.py"}


def plain_problem() -> tuple[Path, Path]:
    files = {"problems/bench/problem.toml": PLAIN}
    for n in range(CASES):
        files[f"problems/bench/cases/all/{n:04}.in"] = f"{n} {7 * n}\n"
        files[f"problems/bench/cases/all/{n:04}.ans"] = f"{8 * n}\n"
    folder = write(WORK / "plain", files)
    return folder, folder / "problems/bench/cases/all"


def function_problem(count: int) -> Path:
    cases = "".join(f"[[case]]\ninput = {{ a = {n}, b = {7 * n} }}\nexpected = {8 * n}\n" for n in range(count))
    return write(WORK / "function", {"problems/bench/problem.toml": FUNCTION, "problems/bench/cases/all.toml": cases})


def bare(cases: Path, count: int, command: Command) -> Timing:
    loop = compile_c(HERE / "spawn_loop.c")
    return typical([loop, cases, str(count), *command], WORK, lambda output: output == f"{count} accepted\n")


def against(work: str, ours: Timing, others: dict[str, Timing], floor: Timing) -> None:
    fastest = min(timing.wall for timing in others.values())
    listed = ", ".join(f"{name} {timing.wall:.2f} s" for name, timing in others.items())
    row(work, f"{ours.wall:.3f} s: {fastest / ours.wall:.1f}x the fastest peer ({listed})")
    row("", f"{ours.wall / floor.wall:.2f} times the bare loop's {floor.wall:.3f} s; peak {ours.peak_mib:.0f} MiB")


def c() -> None:
    folder, cases = plain_problem()
    source = SAMPLES / "program.c"
    command = [compile_c(source)]
    ours, floor = graded(folder, source, CASES), bare(cases, CASES, command)
    against("1,000 cases, C program", ours, peers.everyone(cases, CASES, source, command), floor)


def python() -> None:
    folder, cases = plain_problem()
    source = SAMPLES / "program.py"
    command: Command = ["/usr/bin/python3", source]
    program, function = graded(folder, source, CASES), graded(function_problem(CASES), SAMPLES / "function.py", CASES)
    others, floor = peers.everyone(cases, CASES, source, command), bare(cases, CASES, command)
    against("1,000 cases, Python program", program, others, floor)
    against("1,000 cases, Python function", function, others, floor)


def managed() -> None:
    (_, cases), folder = plain_problem(), function_problem(CASES)
    call("javac", "-d", WORK, SAMPLES / "Main.java")
    java: Command = [shutil.which("java") or "java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", WORK, "Main"]
    node: Command = [shutil.which("node") or "node", SAMPLES / "program.js"]
    for name, file, command in [("Java", "Solution.java", java), ("JavaScript", "function.js", node)]:
        ours, floor = graded(folder, SAMPLES / file, CASES), bare(cases, CASES, command)
        figure = f"{ours.wall:.3f} s: {floor.wall / ours.wall:.0f}x a new process per case ({floor.wall:.1f} s)"
        row(f"1,000 cases, {name} function", figure)


def output() -> None:
    files = {"problem.toml": PLAIN, "cases/all/0000.in": "50\n", "cases/all/0000.ans": ""}
    cases, source = write(WORK / "output/problems/bench", files) / "cases/all", SAMPLES / "flood.c"
    command = [compile_c(source)]
    with (cases / "0000.ans").open("w") as answer:
        subprocess.run(command, input=b"50", stdout=answer, check=True)
    ours, floor = graded(WORK / "output", source, 1), bare(cases, 1, command)
    against("one case that prints 50 MB", ours, peers.everyone(cases, 1, source, command), floor)


def cpp() -> None:
    text, folder = (SAMPLES / "function.cpp").read_text(), write(WORK / "cpp", {".keep": ""})
    main = "int main() { return Solution().findGameWinner(getchar()); }\n"
    (folder / "plain.cpp").write_text(f"#include <bits/stdc++.h>\nusing namespace std;\n{text}{main}")
    ours, theirs = [], []
    for _ in range(6):
        (folder / "new.cpp").write_text(f"{text}// {time.time_ns()}\n")
        command: Command = [DESKJUDGE, "grade", "new.cpp", "--problems", REPOSITORY / "problems"]
        ours.append(once(command, folder, lambda output: "100 of 100" in output))
        theirs.append(once(["g++", "-O2", "plain.cpp"], folder, lambda output: output == ""))
    grade, build = median(ours[1:]).wall, median(theirs[1:]).wall
    row("first grade of a new C++ function", f"{grade:.2f} s: {grade / build:.2f} of plain `g++ -O2` ({build:.2f} s)")


def answers() -> None:
    folder = write(WORK / "answers", {".keep": ""})
    problems: Command = ["--problems", REPOSITORY / "problems"]
    for game, solution in GAMES.items():
        right = REPOSITORY / "problems" / game / "solutions" / solution
        results = once([DESKJUDGE, "grade", right, "--format", "json", *problems], folder, lambda output: True)
        cases = json.loads(results.output)["submissions"][0]["cases"]
        sheet = folder / f"{game}.answers.toml"
        sheet.write_text("".join(f'"{case["id"]}" = {json.dumps(case["actual"])}\n' for case in cases))
        ours = typical([DESKJUDGE, "grade", sheet, *problems], folder, lambda output: "AC accepted" in output, 101)
        floor = typical([DESKJUDGE, "--version"], folder, lambda output: "deskjudge" in output, 101)
        figure = (
            f"{ours.wall * 1000:.1f} ms: {ours.wall / floor.wall:.1f} times `--version` ({floor.wall * 1000:.1f} ms)"
        )
        row(f"an answer file, {game}", figure)


def session(candidates: int) -> tuple[Timing, Timing]:
    """A first batch of files that no cache has seen, and the same batch again."""
    files, salt = {}, time.time_ns()
    for number, (game, solution) in itertools.product(range(candidates), GAMES.items()):
        text = (REPOSITORY / "problems" / game / "solutions" / solution).read_text()
        files[f"session/c{number:03}/{game}.py"] = f"{text}\nCANDIDATE = {salt + number}\n"
    folder = write(WORK / "batch", files)
    command: Command = [DESKJUDGE, "batch", "session", "--out", "out", "-j", "2", "--problems", REPOSITORY / "problems"]

    def right(_: str) -> bool:
        results = json.loads((folder / "out/results.json").read_text())
        return [result["verdict"] for result in results["submissions"]] == ["AC"] * len(files)

    return once(command, folder, right), median([once(command, folder, right) for _ in range(3)])


def batch() -> None:
    (few, _), (many, again) = session(30), session(300)
    busy, page = 50 * many.cpu / many.wall, (WORK / "batch/out/index.html").stat().st_size / 1e6
    row("300 candidates, both games", f"{many.wall:.1f} s: {many.wall / few.wall:.1f} times 30 ({few.wall:.1f} s)")
    row("", f"cores {busy:.0f}% busy; peak {many.peak_mib:.0f} MiB; index.html {page:.1f} MB")
    row("the same batch again", f"{again.wall:.2f} s: {many.wall / again.wall:.0f}x; peak {again.peak_mib:.0f} MiB")


def loading() -> None:
    def load(count: int) -> Timing:
        folder = function_problem(count)
        sample = '[[case]]\nname = "one"\ninput = "a = -1, b = 1"\nexpected = 0\n'
        (folder / "problems/bench/cases/sample.toml").write_text(sample)
        # `show` loads and validates every case, and runs nothing.
        return typical([DESKJUDGE, "show", "bench"], folder, lambda output: "a = -1, b = 1" in output)

    few, many = load(10_000), load(100_000)
    figure = f"{many.wall:.2f} s, {many.peak_mib:.0f} MiB: {many.wall / few.wall:.1f} times the time"
    row("loading 100,000 cases", f"{figure} and {many.peak_mib / few.peak_mib:.1f} times the memory of 10,000")

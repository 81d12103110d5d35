"""The other judges, each set up to do the same work as well as it can."""

from __future__ import annotations

import json
import shutil
import time
from pathlib import Path

from harness import PEERS, WORK, Command, Timing, call, typical, write

PACKAGES = {
    "oj": ["online-judge-tools==11.5.1", "setuptools"],
    "verifyproblem": ["problemtools==1.20260907"],
    "dmoj-cli": ["dmoj==4.1.0"],
}
PYTHON_FOR_PROBLEMTOOLS = """python3:
    compile: '/usr/bin/python3 -m py_compile {files}'
    run: '/usr/bin/python3 "{mainfile}"'
"""


def installed(program: str) -> Path:
    environment = PEERS / program
    if not (environment / "bin" / program).exists():
        call("python3", "-m", "venv", environment)
        call(environment / "bin" / "pip", "install", "--quiet", *PACKAGES[program])
    return environment / "bin" / program


def copy_cases(cases: Path, to: Path, answer_ending: str) -> None:
    to.mkdir(parents=True, exist_ok=True)
    for file in cases.iterdir():
        shutil.copy(file, to / file.name.replace(".ans", answer_ending))


def oj(cases: Path, count: int, command: Command) -> Timing:
    folder = write(WORK / "oj", {".keep": ""})
    copy_cases(cases, folder / "test", ".out")
    # It would otherwise look for updates.
    checked = {"time": int(time.time()), "version": "0"}
    known = json.dumps({"online-judge-tools": checked, "online-judge-api-client": checked})
    write(WORK / "cache" / "online-judge-tools", {"pypi.json": known})
    run: Command = [installed("oj"), "test", "-c", " ".join(map(str, command)), "-j", "2"]
    return typical(run, folder, lambda output: f"test success: {count} cases" in output)


def problemtools(cases: Path, source: Path) -> Timing:
    files = {
        "problem.yaml": "name: Bench\nlimits:\n  output: 64\n",
        f"submissions/accepted/{source.name}": source.read_text(),
    }
    folder = write(WORK / "package", files)
    copy_cases(cases, folder / "data" / "secret", ".ans")
    write(WORK / "config" / "problemtools", {"languages.yaml": PYTHON_FOR_PROBLEMTOOLS})
    run: Command = [installed("verifyproblem"), folder, "-p", "submissions", "-t", "2", "-j", "2"]
    return typical(run, folder, lambda output: "OK: AC" in output)


def dmoj(cases: Path, count: int, source: Path) -> Timing:
    listed = [{"in": f"{number:04}.in", "out": f"{number:04}.ans", "points": 1} for number in range(count)]
    runtime = {"gcc": "/usr/bin/gcc", "python3": "/usr/bin/python3"}
    files = {
        "judge.yml": json.dumps({"problem_storage_globs": [str(WORK / "dmoj" / "*")], "runtime": runtime}),
        "bench/init.yml": json.dumps({"output_limit_length": 64 << 20, "test_cases": listed}),
    }
    folder = write(WORK / "dmoj", files)
    copy_cases(cases, folder / "bench", ".ans")
    language = "C" if source.suffix == ".c" else "PY3"
    options = ["-c", "judge.yml", "-e", language, "--skip-self-test", "--no-ansi"]
    run: Command = [installed("dmoj-cli"), *options, "--", "submit", "-tl", "30", "bench", language, source]
    return typical(run, folder, lambda output: output.count(" AC ") == count)


def everyone(cases: Path, count: int, source: Path, command: Command) -> dict[str, Timing]:
    """oj is given the built `command`; the others build `source` themselves."""
    return {
        "oj": oj(cases, count, command),
        "problemtools": problemtools(cases, source),
        "DMOJ": dmoj(cases, count, source),
    }

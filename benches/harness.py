"""Timing whole commands, and the folder in which the benchmark works."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent
WORK = Path(os.environ.get("DESKJUDGE_BENCH", REPOSITORY / "target" / "bench"))
PEERS = Path(os.environ.get("DESKJUDGE_PEERS", WORK / "peers"))
BUILT = REPOSITORY / "target" / "release" / "deskjudge"
DESKJUDGE = Path(os.environ.get("DESKJUDGE_BINARY", BUILT)).resolve()
# Another build, with which some rows compare this one.
BASELINE = Path(os.environ["DESKJUDGE_BASELINE"]).resolve() if "DESKJUDGE_BASELINE" in os.environ else None
SAMPLES = HERE / "samples"
# The system's programs come first, so that every judge runs the same Python.
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.startswith("PYTHON")},
    "PATH": f"/usr/bin:/bin:{os.environ['PATH']}",
    "DESKJUDGE_TOOLCHAINS": "path",
    "XDG_CACHE_HOME": str(WORK / "cache"),
    "XDG_CONFIG_HOME": str(WORK / "config"),
}

Command = Sequence["str | Path"]


@dataclass(frozen=True)
class Timing:
    """One run of a whole command, with all its children."""

    wall: float
    cpu: float
    peak_mib: float
    output: str


def write(folder: Path, files: Mapping[str, str]) -> Path:
    """Replaces `folder` with one that holds these files."""
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def call(*command: str | Path) -> None:
    subprocess.run(command, check=True, env=ENVIRONMENT)


def compile_c(source: Path) -> Path:
    """Static, as deskjudge builds it, so that nobody pays for a dynamic linker."""
    program = WORK / source.stem
    call("gcc", "-O2", "-w", "-static", "-pthread", "-o", program, source)
    return program


def once(command: Command, folder: Path, right: Callable[[str], bool]) -> Timing:
    """Times `command`, and stops the benchmark unless `right` holds for what it printed."""
    figures, printed = WORK / "figures", WORK / "printed"
    with printed.open("w") as sink:
        measured = [WORK / "measure", figures, *command]
        subprocess.run(measured, cwd=folder, env=ENVIRONMENT, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink)
    output = printed.read_text(errors="replace")
    if not right(output):
        raise SystemExit(f"wrong result from {' '.join(map(str, command))}:\n{output[-3000:]}")
    wall, cpu, peak = map(float, figures.read_text().split())
    return Timing(wall, cpu, peak / 1024, output)


def median(timings: Sequence[Timing]) -> Timing:
    return sorted(timings, key=lambda timing: timing.wall)[len(timings) // 2]


def several(command: Command, folder: Path, right: Callable[[str], bool], runs: int = 7) -> list[Timing]:
    """`runs` after a warm-up. A command of over five seconds is its own warm-up, and runs once."""
    first = once(command, folder, right)
    if first.wall > 5:
        return [first]
    return [once(command, folder, right) for _ in range(runs if first.wall < 1 else 3)]


def typical(command: Command, folder: Path, right: Callable[[str], bool], runs: int = 7) -> Timing:
    return median(several(command, folder, right, runs))


def graded(folder: Path, file: str | Path, cases: int, *flags: str) -> list[Timing]:
    """Runs of `deskjudge grade`, which must accept every case. A first run fills the build cache."""
    command: Command = [DESKJUDGE, "grade", file, "--jobs", "2", *flags]

    def right(output: str) -> bool:
        return "AC accepted" in output and f" {cases} of {cases} " in output.replace(",", "")

    once(command, folder, right)
    return several(command, folder, right)


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |".replace("  ", " "), flush=True)


def seconds(time: float) -> str:
    """Three figures, which is more than a second run would repeat."""
    return f"{time * 1000:.3g} ms" if time < 0.1 else f"{time:.3g} s"

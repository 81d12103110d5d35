"""Writes each language's `newer.txt` by comparing its releases, which it installs from conda-forge.

A list from memory would have holes, and each hole scores right code 0.

usage: derive.py FOLDER [LANGUAGE ...]

FOLDER keeps the toolchains. C++ also needs `clang++-19`. To take in a new release, add it below and run this again.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
CATALOG = HERE.parent.parent / "src/language/catalog"

# By release, oldest first, the names that it has. The first is the oldest that deskjudge takes.
Releases = dict[str, set[str]]


def install(package: str, *options: str) -> Path:
    prefix = Path(sys.argv[1]).resolve() / package.replace("=", "-")
    if not prefix.exists():
        subprocess.run(
            ["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", *options, package], check=True
        )
    return prefix


def words_of(*command: str | Path) -> set[str]:
    return set(subprocess.run(command, check=True, capture_output=True, text=True).stdout.split())


PYTHON_2 = """
import __builtin__ as builtins, collections, fractions, itertools, operator, string, sys
for owner in builtins, collections, fractions, itertools, operator, string, sys, dict, str:
    for name in getattr(owner, "__all__", dir(owner)):
        if name[0] != "_": print owner.__name__.replace("__builtin__", "builtins") + "." + name
for module in "Queue", "StringIO", "cStringIO", "sets":
    print __import__(module).__name__
"""


def python() -> Releases:
    """Python 2 comes last, so that it is left with the names that no Python 3 has."""
    modules = "array bisect builtins cmath collections copy dataclasses datetime decimal enum fractions functools heapq"
    modules += " graphlib io itertools json math math.integer operator queue random re statistics string sys time"
    modules += " string.templatelib tomllib types typing"
    classes = "array Counter Decimal Fraction OrderedDict bytearray bytes date deque dict float int list set str tuple"
    releases = {}
    for release in (f"3.{minor}" for minor in range(9, 16)):
        releases[release] = words_of(install(f"python={release}") / "bin/python", HERE / "names.py", modules, classes)
    return releases | {"2": words_of(install("python=2.7") / "bin/python", "-c", PYTHON_2)}


def javascript() -> Releases:
    majors = (18, 20, 22, 24, 26)
    return {str(major): words_of(install(f"nodejs={major}") / "bin/node", HERE / "names.js") for major in majors}


def java() -> Releases:
    # Only the compiler's own classes say what is a preview.
    java = (install("openjdk=25") / "bin/java", "--add-exports=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED")
    return {str(release): words_of(*java, HERE / "Names.java", str(release)) for release in range(11, 26)}


def go() -> Releases:
    """Go lists what each release adds."""
    packages = (
        "bufio bytes cmp container/.* errors fmt io iter maps math.* os reflect regexp slices sort strconv strings"
    )
    wanted = re.compile(f"({packages} sync.* time unicode.* unique)".replace(" ", "|"))
    member = re.compile(r"pkg ([\w/]+), (?:method \(\*?(\w+).*?\) |(?:func|type|const|var) )(\w+)")
    releases: Releases = {}
    for minor in range(27):
        text = (install("go-nocgo=1.26") / f"go/api/go1{f'.{minor}' if minor else ''}.txt").read_text()
        for path, owner, name in member.findall(text):
            if wanted.fullmatch(path):
                package = path.removesuffix("/v2").rpartition("/")[2]
                listed = releases.setdefault(f"1.{max(minor, 21)}", set())
                listed |= {f'"{path}"', ".".join(filter(None, [package, owner, name]))}
    return releases


def rust() -> Releases:
    """The standard library's source says when each item, and its feature, became stable."""
    library = install("rust-src", "--no-deps") / "lib/rustlib/src/rust/library"
    stable = re.compile(r'#\[stable\(\s*feature = "(\w+)",\s*since = "1\.(\d+)')
    item = re.compile(r"^\s*(?:pub )?(?:const |unsafe )*(?:fn|struct|enum|trait|const|type|macro) (\w+)", re.MULTILINE)
    minors: dict[int, set[str]] = {}
    for file in (file for crate in ("core", "alloc", "std") for file in (library / crate / "src").rglob("*.rs")):
        if {"os", "net", "sys", "ffi", "ptr"}.isdisjoint(file.relative_to(library).parts):
            text = file.read_text()
            for found in stable.finditer(text):
                named = item.search(text, found.end(), found.end() + 600)
                is_own = named and not re.search(r"^\s*impl\b|[;{]$", text[found.end() : named.start()], re.MULTILINE)
                if named and is_own:
                    minors.setdefault(max(int(found[2]), 66), set()).update([f"#{found[1]}", named[1]])
    return {f"1.{minor}": minors[minor] for minor in sorted(minors)}


def cpp() -> Releases:
    """Clang lists what the headers of each GCC declare."""
    owners = "ranges views basic_string basic_string_view vector deque list set multiset map multimap unordered_set"
    owners += " unordered_map queue stack priority_queue optional bitset span array"
    declared = re.compile(rf"std::(?:ranges::(?=views::))?(?:({owners.replace(' ', '|')})(?:<.*>)?::)?([a-z]\w+)")
    releases: Releases = {}
    for major in range(11, 17):
        prefix = install(f"libstdcxx-devel_linux-64={major}", "--no-deps")
        headers = next(prefix.rglob("stdc++.h")).parents[2]
        folders = [f"-isystem{folder}" for folder in (headers, *headers.glob("x86_64*"))]
        command = ["clang++-19", "-std=gnu++2b", "-nostdinc++", *folders, "-fsyntax-only", "-ferror-limit=0"]
        # Clang 19 leaves this undefined, and the library would then hide `generator`.
        command += ["-D__cpp_explicit_this_parameter=202110", "-Xclang", "-ast-list", "-x", "c++", "-"]
        listed = subprocess.run(command, input="#include <bits/stdc++.h>", capture_output=True, text=True, check=False)
        lines = re.sub(r"::(__cxx11|_Cpo|__cust\w*|_V2)\b", "", listed.stdout).splitlines()
        found = filter(None, map(declared.fullmatch, lines))
        releases[str(major)] = {f"{name[1] or 'std'}::{name[2]}" for name in found}
        releases[str(major)] |= {f"<{name}>" for name in os.listdir(headers) if (headers / name).is_file()}
    return releases


def csharp() -> Releases:
    """One program, built by the oldest SDK, lists what each runtime has."""
    homes = {str(major): install(f"dotnet-sdk={major}") / "lib/dotnet" for major in (8, 9, 10)}
    compiler, program = next(homes["8"].glob("sdk/*/Roslyn/bincore/csc.dll")), Path(sys.argv[1]) / "Names.dll"
    references = [f"-r:{library}" for library in homes["8"].glob("packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll")]
    os.environ["DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"] = "1"
    words_of(homes["8"] / "dotnet", compiler, f"-out:{program}", *references, HERE / "Names.cs")
    settings = CATALOG / "csharp/driver/deskjudge.runtimeconfig.json"
    return {it: words_of(home / "dotnet", "exec", "--runtimeconfig", settings, program) for it, home in homes.items()}


LANGUAGES: dict[str, Callable[[], Releases]] = {
    it.__name__: it for it in (cpp, csharp, go, java, javascript, python, rust)
}


def lines_of(releases: Releases) -> Iterable[str]:
    yield "# Made by .ci/newer/derive.py. Each line has a release, and names that no release above it has."
    oldest, *later = releases
    known = set(releases[oldest])
    for release in later:
        added = " ".join(sorted(releases[release] - known))
        lines = textwrap.wrap(added, 115, break_long_words=False, break_on_hyphens=False)
        yield from (f"{release} {line}" for line in lines)
        known |= releases[release]


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for language in sys.argv[2:] or LANGUAGES:
        (CATALOG / language / "newer.txt").write_text("\n".join(lines_of(LANGUAGES[language]())) + "\n")


if __name__ == "__main__":
    main()

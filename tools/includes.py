#!/usr/bin/env python3
"""Checks that includes point one way."""

import argparse
import re
import sys
from pathlib import Path
from typing import Iterator

# Each room, and those whose files it may include. It may also include what they
# may. A file belongs to the deepest room that holds it, and a room may name only
# earlier ones, so there is no cycle.
ROOMS = {
    "lib/Program": "",
    "lib/System": "lib/Program",
    "lib/Launch": "lib/System",
    "lib/Standalone": "lib/Launch",
    "lib/Findings": "lib/Program",
    "lib/SPIRV": "lib/Program",
    "lib/Builtins": "lib/Program",
    "lib/Frontend": "lib/Builtins lib/SPIRV",

    "lib/Backend": "lib/Frontend",
    "lib/Backend/Passes": "lib/Backend",
    "lib/Backend/Routines": "lib/Backend/Passes",
    "lib/Backend/Native": "lib/Backend/Passes",
    "lib/Backend/Startup": "lib/Backend/Native",
    "lib/Backend/SPIRV": "lib/Backend/Startup",
    "lib/Backend/GPU": "lib/Backend/Startup",

    "lib/Backend/CPU/Base": "lib/Backend/Startup lib/Launch",
    "lib/Backend/CPU/Analysis": "lib/Backend/CPU/Base",
    "lib/Backend/CPU/Debug": "lib/Backend/CPU/Base",
    "lib/Backend/CPU/Entry": "lib/Backend/CPU/Base",
    "lib/Backend/CPU/Lower": "lib/Backend/CPU/Analysis",
    "lib/Backend/CPU/Plain": "lib/Backend/CPU/Debug lib/Backend/CPU/Entry "
                             "lib/Backend/CPU/Lower",
    "lib/Backend/CPU/Report": "lib/Backend/CPU/Lower",
    "lib/Backend/CPU/Prepare": "lib/Backend/CPU/Lower",
    "lib/Backend/CPU/Vectorize": "lib/Backend/CPU/Analysis",
    "lib/Backend/CPU/Group": "lib/Backend/CPU/Entry lib/Backend/CPU/Lower "
                             "lib/Backend/CPU/Prepare lib/Backend/CPU/Vectorize",
    "lib/Backend/CPU/Loops": "lib/Backend/CPU/Lower lib/Backend/CPU/Prepare "
                             "lib/Backend/CPU/Vectorize",
    "lib/Backend/CPU": "lib/Backend/CPU/Group lib/Backend/CPU/Loops "
                       "lib/Backend/CPU/Plain lib/Backend/CPU/Report",
    "lib/Backend/Check": "lib/Backend/CPU",
    "lib/Backend/Standalone": "lib/Backend/CPU",

    "lib/Driver": "lib/Backend/Check lib/Backend/GPU lib/Backend/Routines "
                  "lib/Backend/SPIRV lib/Backend/Standalone",

    "lib/Runtime/Profile": "",
    "lib/Runtime/Check": "lib/Findings lib/Launch",
    "lib/Runtime/Core": "lib/Runtime/Check lib/Runtime/Profile",
    "lib/Runtime/Launch": "lib/Runtime/Core",
    "lib/Runtime/Commands": "lib/Runtime/Launch",
    "lib/Runtime/Recording": "lib/Runtime/Commands",
    "lib/Runtime/API": "lib/Runtime/Recording",

    "tools": "lib/Driver lib/Findings",
    "kernels": "",
    "utests": "kernels lib/Standalone",
    "test": "lib/Runtime/API tools utests",
    "bench": "utests",
}
# Where the build looks for a header that is not beside the file.
SEARCHED = ["lib", "utests", "kernels"]
SUFFIXES = (".c", ".cl", ".cpp", ".def", ".h", ".inc")
INCLUDE = re.compile(rb'^[ \t]*#\s*include\s*["<]([^">\n]+)[">]', re.MULTILINE)


def reach_of_rooms() -> dict[str, set[str]]:
    reach: dict[str, set[str]] = {}
    for room, used in ROOMS.items():
        reach[room] = {room}.union(*(reach[other] for other in used.split()))
    return reach


def room_of(file: Path) -> str | None:
    return next((str(f) for f in file.parents if str(f) in ROOMS), None)


def includes_of(file: Path, folders: list[Path]) -> Iterator[tuple[int, Path]]:
    """The line of each include that is found beside the file or in a folder."""
    text = file.read_bytes()
    for match in INCLUDE.finditer(text):
        name = match[1].decode(errors="surrogateescape")
        paths = (folder / name for folder in [file.parent, *folders])
        if header := next((p.resolve() for p in paths if p.is_file()), None):
            yield text.count(b"\n", 0, match.start()) + 1, header


def wrong_includes(root: Path, files: list[Path]) -> Iterator[str]:
    reach = reach_of_rooms()
    for file in files:
        name = file.relative_to(root)
        room = room_of(name)
        if file.suffix not in SUFFIXES or not (room or name.parts[0] == "lib"):
            continue
        if not room:
            yield f"{name}: error: its folder is not in the table of includes.py"
            continue
        for line, header in includes_of(file, [root / f for f in SEARCHED]):
            if not header.is_relative_to(root):
                continue
            other = header.relative_to(root)
            if room_of(other) not in reach[room]:
                yield f"{name}:{line}: error: {room} may not include {other}"


def check(root: Path, files: list[Path]) -> bool:
    errors = list(wrong_includes(root, files))
    sys.stdout.writelines(error + "\n" for error in errors)
    return not errors


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="a folder like the project's")
    tree = parser.parse_args().root.resolve()
    sys.exit(not check(tree, sorted(filter(Path.is_file, tree.rglob("*")))))

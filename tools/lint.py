#!/usr/bin/env python3
"""Checks the formatting of all sources and their includes, and runs the linters.

A check that has passed is not run again while everything that it reads is the
same. That record is keyed by content, so all checkouts share it.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

import includes

ROOT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PASSED = CACHE / "oclc-lint"
# What CMake adds to a command for a precompiled header.
PRECOMPILED = re.compile(r" -Winvalid-pch| -Xclang -include\S* -Xclang \S+")


@dataclass
class Check:
    file: Path
    command: list[str]
    inputs: list[Path]
    directory: Path = ROOT


def output_of(*command: str) -> str:
    return subprocess.check_output(command, cwd=ROOT, text=True)


@functools.cache
def version_of(tool: str) -> str:
    # clang-tidy adds the name of this machine's processor.
    return output_of(tool, "--version").split("Host CPU")[0]


@functools.cache
def digest_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def project_files(paths: list[str]) -> list[Path]:
    listing = output_of(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard",
        "--", *paths)
    files = (ROOT / name for name in sorted(set(listing.split("\0"))))
    return [file for file in files if file.is_file()]


def is_script(file: Path, suffix: str, interpreter: bytes) -> bool:
    with file.open("rb") as stream:
        line = stream.readline()
    return file.suffix == suffix or (
        line.startswith(b"#!") and line.rstrip().endswith(interpreter))


def is_formatted(file: Path) -> bool:
    """The layout of a lit test is part of what it checks."""
    return (file.suffix in (".c", ".cpp", ".h")
            and not file.is_relative_to(ROOT / "test" / "lit"))


def included_files(source: Path, folders: list[Path]) -> list[Path]:
    """The source and the project's headers that it may include."""
    found = [source]
    for file in found:
        for _, header in includes.includes_of(file, folders):
            if header.is_relative_to(ROOT) and header not in found:
                found.append(header)
    return found


def tidy_checks(files: list[Path], build: Path) -> Iterator[Check]:
    database = json.loads((build / "compile_commands.json").read_text())
    entries = {Path(entry["file"]).resolve(): entry for entry in database}
    for file in filter(entries.__contains__, files):
        flags = shlex.split(entries[file]["command"])[1:]
        flags = flags[:flags.index("-o")]
        folders = [Path(flag[2:]) for flag in flags if flag.startswith("-I")]
        yield Check(
            file, ["clang-tidy-22", "--quiet", str(file), "--", *flags],
            [ROOT / ".clang-tidy", *included_files(file, folders)],
            Path(entries[file]["directory"]))


def quick_checks(files: list[Path]) -> Iterator[Check]:
    for file in files:
        name = str(file)
        if is_formatted(file):
            yield Check(file, ["clang-format-22", "--dry-run", "--Werror", name],
                        [file, ROOT / ".clang-format"])
        if is_script(file, ".bash", b"sh"):
            yield Check(file, ["shellcheck", name], [file])
        if is_script(file, ".py", b"python3"):
            yield Check(file, ["flake8", "--max-line-length=88", name], [file])
            yield Check(file, ["mypy", "--strict", "--cache-dir=/dev/null", name],
                        [file, *sorted(file.parent.glob("*.py"))])


def record_of(check: Check, build: Path) -> Path:
    command = PRECOMPILED.sub("", " ".join(check.command))
    command = command.replace(str(build), "<build>").replace(str(ROOT), "<root>")
    parts = [version_of(check.command[0]), command, *map(digest_of, check.inputs)]
    return PASSED / hashlib.sha256("\0".join(parts).encode()).hexdigest()


def run(check: Check, record: Path) -> bool:
    result = subprocess.run(check.command, cwd=check.directory, check=False,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode == 0:
        record.touch()
        return True
    print(f"{check.command[0]} fails on {check.file.relative_to(ROOT)}:\n"
          + result.stdout.decode(errors="replace"), flush=True)
    return False


def lint(files: list[Path], build: Path, jobs: int) -> bool:
    PASSED.mkdir(parents=True, exist_ok=True)
    checks = [*quick_checks(files), *tidy_checks(files, build)]
    records = [(check, record_of(check, build)) for check in checks]
    due = [(check, record) for check, record in records if not record.exists()]
    with ThreadPoolExecutor(jobs) as pool:
        results = list(pool.map(lambda item: run(*item), due))
    print(f"lint: {results.count(True)} passed, {results.count(False)} failed, "
          f"{len(checks) - len(due)} passed before and are unchanged")
    return includes.check(ROOT, files) and all(results)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", help="files or folders; all by default")
    parser.add_argument("--build", type=Path, default=ROOT / "build",
                        help="a folder in which the project has been built")
    parser.add_argument("--format", action="store_true",
                        help="format the sources in place, and check nothing")
    parser.add_argument("-j", "--jobs", type=int,
                        default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()

    files = project_files([os.path.abspath(path) for path in arguments.paths])
    if not files:
        parser.error("no file of the project is there")
    if not arguments.format:
        return 0 if lint(files, arguments.build.resolve(), arguments.jobs) else 1
    if sources := [str(file) for file in files if is_formatted(file)]:
        output_of("clang-format-22", "-i", *sources)
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Runs Strait, LLVM 22, and the real old releases that judge Strait's output."""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("STRAIT_BUILD", ROOT / "build"))
TOOLS = Path(os.environ.get("STRAIT_TOOLS", ROOT / ".tools"))
LLVM = Path("/usr/lib/llvm-22/bin")
FORMATS = ["3.7", "5", "7", "14"]
TARGETS_OWN = re.compile(r"llvm\.(x86|aarch64|arm|nvvm)\.")
KNOWN: dict[str, set[str]] = {}  # The intrinsics that each format has been seen to have.

Word = str | Path
Job = TypeVar("Job")


class Failure(Exception):
    """A tool failed, or its output was wrong."""


def attempt(*command: Word, timeout: float = 900) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=timeout,
    )


def run(*command: Word, silent: bool = False, timeout: float = 900) -> str:
    """Returns the standard output. With `silent`, a warning is a failure too."""
    result = attempt(*command, timeout=timeout)
    if result.returncode or (silent and result.stderr):
        line = " ".join(map(str, command))
        raise Failure(f"{line}: status {result.returncode}\n{result.stderr[:1000]}")
    return result.stdout


def write(source: Path, format_name: str, output: Path) -> Path:
    run(BUILD / "bin/strait", "write", source, "-o", output, f"--format={format_name}", silent=True)
    return output


@dataclass(frozen=True)
class Release:
    """The folder that holds an old release's opt and llc."""

    folder: Path

    @staticmethod
    def of(format_name: str) -> "Release":
        if format_name == "14":
            return Release(Path("/usr/lib/llvm-14/bin"))
        return Release(TOOLS / f"llvm-{format_name}/bin")

    def verify(self, bitcode: Path) -> None:
        run(self.folder / "opt", "-disable-output", bitcode, silent=True)

    def compile(self, bitcode: Path, level: int) -> Path:
        output = bitcode.with_suffix(".o")
        flags = [f"-O{level}", "-filetype=obj", "-relocation-model=pic"]
        run(self.folder / "llc", *flags, bitcode, "-o", output)
        return output


def unknown_to(release: Release, intrinsics: list[str]) -> list[str]:
    """A release objects to an absurd signature only if it knows the name."""
    text = '!llvm.module.flags = !{!0}\n!0 = !{i32 2, !"Debug Info Version", i32 3}\n'
    for index, name in enumerate(intrinsics):
        callee = f"{{i7, i7, i7}} @{name}({', '.join(['i7 %x'] * 9)})"
        text += f"declare {callee.replace(' %x', '')}\n"
        text += f"define void @f{index}(i7 %x) {{\ncall {callee}\nret void\n}}\n"
    command: list[Word] = [release.folder / "opt", "-disable-output"]
    quiet = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}  # A stack trace is slow.
    result = subprocess.run(command, input=text, capture_output=True, text=True, env=quiet)
    if result.returncode == 0:
        return intrinsics
    # Its objections may not name them all, as when its upgrade code crashes.
    rest = [name for name in intrinsics if f"@{name}\n" not in result.stderr]
    if len(intrinsics) == 1 or not rest:
        return []
    halves = rest[: len(rest) // 2], rest[len(rest) // 2 :]
    return [name for half in halves if half for name in unknown_to(release, half)]


def verify(bitcode: Path, format_name: str) -> None:
    """Fails unless the file is valid, and is in exactly this format."""
    release = Release.of(format_name)
    release.verify(bitcode)
    if format_name == "3.7":
        Release.of("14").verify(bitcode)
    names = run(BUILD / "bin/strait-records", format_name, bitcode).split()
    known = KNOWN.setdefault(format_name, set())
    new = [name for name in names if name not in known and not TARGETS_OWN.match(name)]
    if new and (unknown := unknown_to(release, new)):
        raise Failure(f"{bitcode}: format {format_name} has no {', '.join(unknown)}")
    known.update(new)


def link_and_run(objects: Iterable[Word], program: Path) -> str:
    run(LLVM / "clang++", "-fuse-ld=lld", *objects, "-o", program)
    return run(program, timeout=20)


def add_jobs_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-j", "--jobs", type=int, default=1, help="how many to run at once")


def for_each(action: Callable[[Job], object], items: Iterable[Job], jobs: int) -> None:
    """Goes on past a failure, and exits with status 1 at the end if there was one."""

    def passes(item: Job) -> bool:
        try:
            action(item)
        except (Failure, subprocess.TimeoutExpired) as failure:
            print(f"FAIL {failure}", file=sys.stderr)
            return False
        return True

    with ThreadPoolExecutor(jobs) as pool:
        results = list(pool.map(passes, items))
    if not all(results):
        sys.exit(f"{results.count(False)} of {len(results)} failed")

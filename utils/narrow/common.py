"""What the narrowing scripts share: paths, and running programs."""

from __future__ import annotations

import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
PLUGIN = ROOT / "build/lib/StraitNarrow.so"

Command = Sequence[str | Path]


class Failure(Exception):
    """A program failed, or two builds disagree."""


def run(
    command: Command,
    timeout: float = 600,
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in command]
    try:
        result = subprocess.run(
            words, capture_output=True, text=True, timeout=timeout, env=env, cwd=cwd
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(f"{shlex.join(words)}: {error}") from error
    if result.returncode != 0:
        raise Failure(
            f"{shlex.join(words)} exited with status {result.returncode}\n{result.stderr}"
        )
    return result


def plugin_flags(plugin: Path, options: str = "") -> list[str]:
    return [f"-fpass-plugin={plugin}", "-mllvm", f"-strait-narrow-options={options}"]


def record_flags(record: Path) -> list[str]:
    return [f"-foptimization-record-file={record}", "-foptimization-record-passes=strait-narrow"]


def changed_functions(record: Path) -> set[str]:
    """The functions that the remarks in the record say were narrowed."""
    passed = r"^--- !Passed\n(?:(?!---).*\n)*?Function: +(\S+)"
    return set(re.findall(passed, record.read_text(), re.MULTILINE))


def exit_with(main: Callable[[], None]) -> NoReturn:
    try:
        main()
    except Failure as error:
        sys.exit(f"error: {error}")
    sys.exit(0)

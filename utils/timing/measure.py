"""What the parts of time_all.py share: paths, and running commands under a clock."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True, order=True)
class Cost:
    milliseconds: float  # of CPU time, children included
    megabytes: float
    status: int
    errors: str


def measure(command: str) -> Cost:
    """Runs a line of shell in the current folder."""
    with tempfile.TemporaryFile("w+") as errors:
        child = subprocess.Popen(command, shell=True, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        seconds = usage.ru_utime + usage.ru_stime
        return Cost(seconds * 1000, usage.ru_maxrss / 1024, child.returncode, errors.read(500))


def run(command: str) -> Cost:
    cost = measure(command)
    if cost.status:
        raise SystemExit(f"{command}: status {cost.status}\n{cost.errors}")
    return cost


def best_of(rounds: int, commands: Sequence[str]) -> list[Cost]:
    """The commands take turns, so that a slow moment hits them alike."""
    turns = [[run(command) for command in commands] for _ in range(rounds)]
    return [min(costs) for costs in zip(*turns, strict=True)]

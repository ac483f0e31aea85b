#!/usr/bin/env python3
"""Damages files of IR, as text and as bitcode. `strait check` must not crash on any.

strait and opt must be on PATH.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

WORD = re.compile(rb"[\w.%@!]+")
BATCH = 50


def damaged(data: bytes, draw: random.Random) -> bytes:
    at = draw.randrange(len(data))
    if draw.random() < 0.1:
        return data[:at]
    if data.startswith(b"BC") or draw.random() < 0.1:
        return data[:at] + bytes([data[at] ^ 1 << draw.randrange(8)]) + data[at + 1 :]
    # A word of the same sort often leaves text that parses.
    words = list(WORD.finditer(data))
    old = draw.choice(words)
    new = draw.choice([word[0] for word in words if word[0][0] == old[0][0]])
    return data[: old.start()] + new + data[old.end() :]


def survives(paths: list[Path]) -> bool:
    run = subprocess.run(["strait", "check", "--no-backend", *paths], capture_output=True)
    return run.returncode in (0, 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    samples = [re.sub(rb";.*", b"", path.read_bytes()) for path in args.files]
    assemble = ["opt", "-disable-verify", "-disable-auto-upgrade-debug-info"]
    runs = [subprocess.run(assemble, input=text, capture_output=True) for text in samples]
    samples += [run.stdout for run in runs if run.returncode == 0]

    draw = random.Random(args.seed)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(index)) for index in range(BATCH)]
        for _ in range(0, args.count, BATCH):
            for path in paths:
                path.write_bytes(damaged(draw.choice(samples), draw))
            if not survives(paths):
                worst = next((path for path in paths if not survives([path])), paths[0])
                Path("crash.input").write_bytes(worst.read_bytes())
                print("strait check crashed; the file is saved as crash.input")
                return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Ask Alive2 to prove the pass's rewrites of the lit suite and of generated graphs."""

from __future__ import annotations

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from common import PLUGIN, ROOT, Failure, exit_with, run
from graphs import module

BATCH = 100
# Argument bits and pass parameters. Small widths let the solver finish on products.
VARIANTS = ((4, "force;min-width=2"), (8, ""), (4, "force;min-width=4"), (8, "force"))
VERDICTS = {
    "unchanged": r"\(syntactically equal\)",
    "correct": r"seems to be correct!",
    "undecided": r"ERROR: (?:Timeout|Unsupported|Could not|SMT Error|Out of memory|Couldn't prove)",
    "always undefined": r"ERROR: The source program doesn't reach a return",
}


def prove(args: argparse.Namespace, source: Path, parameters: str, scratch: Path) -> Counter[str]:
    narrowed = scratch / "narrowed.bc"
    passes = f"-passes=strait-narrow<{parameters}>"
    run(["opt-22", f"-load-pass-plugin={args.plugin}", passes, source, "-o", narrowed])
    options = [f"--smt-to={args.timeout}", "--src-unroll=3", "--tgt-unroll=3"]
    options += [] if args.undef else ["--disable-undef-input"]
    output = subprocess.run(
        [args.alive_tv, *options, source, narrowed], capture_output=True, text=True
    ).stdout
    verdicts: Counter[str] = Counter()
    for report in output.split("-" * 40 + "\n")[1:]:
        verdict = next((name for name, sign in VERDICTS.items() if re.search(sign, report)), None)
        if not verdict:
            raise Failure(f"Alive2 rejects a rewrite under <{parameters}>:\n{report}")
        verdicts[verdict] += 1
    return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("alive_tv", type=Path, help="Alive2's alive-tv, built against LLVM 22")
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0, help="of the first graph")
    parser.add_argument("--timeout", type=int, default=300, help="for each query, in ms")
    parser.add_argument("--undef", action="store_true", help="let arguments be undef; slow")
    parser.add_argument("--no-suite", action="store_true", help="leave out the lit suite")
    parser.add_argument("--plugin", type=Path, default=PLUGIN)
    args = parser.parse_args()

    suite: Counter[str] = Counter()
    graphs: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for test in [] if args.no_suite else sorted((ROOT / "test/narrow").rglob("*.ll")):
            for parameters in ("", "force"):
                suite += prove(args, test, parameters, scratch)
        print("lit suite:", dict(suite))
        end = args.seed + args.count
        for first in range(args.seed, end, BATCH):
            bits, parameters = VARIANTS[first // BATCH % len(VARIANTS)]
            source = scratch / "graphs.ll"
            source.write_text(module(range(first, min(first + BATCH, end)), bits, vectors=True))
            graphs += prove(args, source, parameters, scratch)
    print("graphs:", dict(graphs))


if __name__ == "__main__":
    exit_with(main)

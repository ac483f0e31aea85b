#!/usr/bin/env python3
"""Compare random byte-and-word loops, built with the plugin, against the stock build at -O0."""

from __future__ import annotations

import argparse
import re
import shlex
import tempfile
from pathlib import Path
from random import Random

from common import PLUGIN, Failure, changed_functions, exit_with, plugin_flags, record_flags, run
from loops import program

HERE = Path(__file__).resolve().parent
# Batches take turns: each set of flags, with and without regard to cost.
VARIANTS = (
    "-O3 -march=x86-64-v3",
    "-O2 -march=x86-64",
    "-O3 -march=x86-64-v2 -g",
    "-O2 -march=x86-64-v3 -g -flto=thin",
)
EDGE = r"\[ [^][]+, %[\w.]+ \]"  # of a phi


def narrow_scrambled(cc: list[str], source: Path, plugin: Path, mode: str, record: Path) -> Path:
    """Runs the pass by name, on raw loops without preheaders, whose phis are shuffled."""
    module, random = source.with_suffix(".ll"), Random(0)
    raw = ["-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm"]
    run([*cc, "-DTABLE=narrowed", *raw, source, "-o", module])
    simplify = (
        "-passes=inline,function(sroa,early-cse,loop(loop-rotate),simplifycfg<no-keep-loops>)"
    )
    text = run(["opt-22", "-S", simplify, module]).stdout

    def shuffled(phi: re.Match[str]) -> str:
        edges = re.findall(EDGE, phi[0])
        return ", ".join(random.sample(edges, len(edges)))

    module.write_text(re.sub(rf"{EDGE}(, {EDGE})+", shuffled, text))
    passes = f"-passes=strait-narrow<{'force;no-vectors' if mode else ''}>"
    remarks = [f"-pass-remarks-output={record}", "-pass-remarks-filter=strait"]
    run(["opt-22", f"-load-pass-plugin={plugin}", passes, *remarks, "-S", module, "-o", module])
    return module


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first loop")
    parser.add_argument("--batch", type=int, default=50, help="loops in one program")
    parser.add_argument("--plugin", type=Path, default=PLUGIN)
    parser.add_argument("--flags", action="append", help="for clang, in place of the usual ones")
    parser.add_argument("--runner", type=shlex.split, default=[], help="such as qemu-aarch64")
    parser.add_argument("--scramble", action="store_true", help="shape the IR as clang would not")
    parser.add_argument("--print", action="store_true", help="print the loops, and run nothing")
    args = parser.parse_args()
    end = args.seed + args.count
    if args.print:
        print(program(range(args.seed, end)))
        return

    variants = [(flags, mode) for flags in args.flags or VARIANTS for mode in ("", "force")]
    changed = 0
    with tempfile.TemporaryDirectory() as name:
        source, stock, narrowed, record, binary = (
            Path(name, file) for file in ("loops.c", "stock.o", "narrowed.o", "remarks", "driver")
        )
        for first in range(args.seed, end, args.batch):
            flags, mode = variants[first // args.batch % len(variants)]
            source.write_text(program(range(first, min(first + args.batch, end))))
            cc = ["clang-22", *shlex.split(flags), "-w", f"-I{HERE}"]
            remarks = [*record_flags(record), "-fverify-intermediate-code"]
            try:
                run([*cc, "-O0", "-g0", "-DTABLE=stock", "-c", source, "-o", stock])
                if args.scramble:
                    module = narrow_scrambled(cc, source, args.plugin, mode, record)
                    run([*cc, "-c", module, "-o", narrowed])
                else:
                    cc_narrow = [*cc, *plugin_flags(args.plugin, mode), *remarks]
                    run([*cc_narrow, "-DTABLE=narrowed", "-c", source, "-o", narrowed])
                driver = Path(name, f"driver{variants.index((flags, ''))}.o")
                if not driver.exists():
                    run([*cc, "-c", HERE / "loop_driver.c", "-o", driver])
                run([*cc, "-fuse-ld=lld", driver, stock, narrowed, "-o", binary])
                run([*args.runner, binary])
            except Failure as error:
                raise Failure(
                    f"in the batch from seed {first} ({flags} {mode}): {error}"
                ) from error
            changed += len(changed_functions(record))
    print(f"{args.count} loops agree; the pass changed {changed}")


if __name__ == "__main__":
    exit_with(main)

#!/usr/bin/env python3
"""Run the C and C++ kernels on other processors under qemu-user, with and without the plugin.

Compares checksums, and prints the ratio of executed instructions: an estimate of the gain.
It needs Debian's qemu-user, and libstdc++-12-dev-ARCH-cross for each processor.
"""

from __future__ import annotations

import argparse
import tempfile
from collections import Counter
from pathlib import Path
from statistics import geometric_mean

from bench import SETS, Compiler, build, verify
from common import PLUGIN, exit_with, plugin_flags, run

# Clang's flags, and the emulator.
TARGETS = {
    "aarch64": ("--target=aarch64-linux-gnu", "qemu-aarch64"),
    "arm": ("--target=arm-linux-gnueabihf -march=armv7-a -mfpu=neon", "qemu-arm"),
    "riscv64": ("--target=riscv64-linux-gnu", "qemu-riscv64"),
    "s390x": ("--target=s390x-linux-gnu -march=z14", "qemu-s390x"),
}


def instructions(program: Path, emulator: str) -> Counter[str]:
    """By kernel, with the library functions that it calls."""
    rows = [
        line.split() for line in run(["llvm-nm-22", "--defined-only", program]).stdout.splitlines()
    ]
    addresses = {name: int(address, 16) for address, _, name in rows}
    kernels = {name for name in addresses if f"run_{name}" in addresses}
    # The harness comes before the kernels, and the libraries after them.
    first, log = min(addresses[name] for name in kernels), program.with_suffix(".log")
    trace = ["-singlestep", "-d", "exec,nochain", "-dfilter", f"{first:#x}..0x7fffffff"]
    run([emulator, *trace, "-D", log, program, "--once"])
    counts: Counter[str] = Counter()
    current = ""
    with log.open() as lines:
        for line in lines:
            symbol = line.split()[-1]
            current = symbol if symbol in kernels else "" if "exit" in symbol else current
            counts[current] += 1
    del counts[""]
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"of {SETS}; all by default")
    parser.add_argument("--target", action="append", choices=TARGETS, help="all by default")
    parser.add_argument("--plugin", type=Path, default=PLUGIN)
    parser.add_argument("--no-check", action="store_true", help="only count instructions")
    args = parser.parse_args()
    for target in args.target or TARGETS:
        flags, emulator = TARGETS[target]
        cc = ["clang-22", "-O3", *flags.split(), "-static", "-fuse-ld=lld"]
        cc.append("-Wno-unused-command-line-argument")
        compilers = [Compiler(cc, None), Compiler([*cc, *plugin_flags(args.plugin)], None)]
        gains: dict[str, float] = {}
        for kernels in args.sets or SETS:
            with tempfile.TemporaryDirectory() as scratch:
                programs = build(kernels, compilers, Path(scratch))
                if not args.no_check:
                    print(f"{target}: {verify(programs, [emulator])} {kernels} kernels agree")
                stock, narrowed = (instructions(program, emulator) for program in programs)
            gains |= {name: stock[name] / narrowed[name] for name in stock}
        worst = ", ".join(
            f"{name} {gains[name]:.2f}" for name in sorted(gains, key=gains.__getitem__)[:6]
        )
        print(f"{target}: {geometric_mean(gains.values()):.2f}x fewer instructions; worst: {worst}")


if __name__ == "__main__":
    exit_with(main)

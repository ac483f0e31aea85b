#!/usr/bin/env python3
"""Compare Csmith programs, built with the plugin, against the stock build."""

from __future__ import annotations

import argparse
import re
import signal
import subprocess
import tempfile
from pathlib import Path

from common import PLUGIN, Failure, changed_functions, exit_with, plugin_flags, record_flags, run

# Small programs, with most of their variables in arrays that loops walk over.
SHAPE = ["--max-funcs", "3", "--max-block-depth", "3", "--max-array-dim", "2"]
SHAPE += ["--max-array-len-per-dim", "20", "--no-packed-struct", "--no-volatiles", "--concise"]
# Batches take turns. The pass finds little to gain in them unless it is forced to.
VARIANTS = (
    ("-O3 -march=x86-64-v3", ""),
    ("-O2 -march=x86-64-v3", "force;scalars"),
    ("-O1 -march=x86-64", "force;scalars"),
    ("-O2 -march=x86-64", "force;scalars"),
)
CPU_SECONDS = 0.05
BATCH = 20
GLOBAL_NAME = re.compile(r"\b(g_\d+|func_\d+|[SU]\d+|main|__undefined)\b")


def joined(seeds: range, scratch: Path) -> str:
    """Many programs in one, which runs the one whose seed is its argument."""
    parts = [
        GLOBAL_NAME.sub(
            rf"\1_of_{seed}", run(["csmith", "--seed", str(seed), *SHAPE], cwd=scratch).stdout
        )
        for seed in seeds
    ]
    calls = "".join(f"case {seed}: return main_of_{seed}(1, argv);\n" for seed in seeds)
    declarations = "".join(
        f"__attribute__((noinline)) int main_of_{seed}(int, char **);\n" for seed in seeds
    )
    main = f"int main(int argc, char **argv) {{ switch (atoi(argv[1])) {{ {calls} }} return 2; }}"
    return "\n".join(["int atoi(const char *);", declarations, *parts, main])


def outcome(program: Path, seed: int, seconds: float) -> tuple[int, bytes]:
    def limit() -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)

    result = subprocess.run([program, str(seed)], capture_output=True, preexec_fn=limit)
    return result.returncode, result.stdout


def judge(seeds: range, plugin: Path, scratch: Path) -> list[bool]:
    """For each program that ends, whether the pass changed it."""
    source, stock, narrowed, record = (
        scratch / name for name in ("programs.c", "stock", "narrowed", "remarks")
    )
    flags, options = VARIANTS[seeds.start // BATCH % len(VARIANTS)]
    source.write_text(joined(seeds, scratch))
    cc: list[str | Path] = ["clang-22", "-w", "-fuse-ld=lld", "-I/usr/include/csmith", source]
    run([*cc, "-O0", "-o", stock])
    run(
        [*cc, *flags.split(), *plugin_flags(plugin, options), *record_flags(record), "-o", narrowed]
    )
    changed = {name.partition("_of_")[2] for name in changed_functions(record)}
    verdicts = []
    for seed in seeds:
        wanted = outcome(stock, seed, CPU_SECONDS)
        if wanted[0] == -signal.SIGVTALRM:
            continue
        if outcome(narrowed, seed, 20 * CPU_SECONDS) != wanted or b"checksum" not in wanted[1]:
            raise Failure(f"program {seed} differs under {flags} <{options}>")
        verdicts.append(str(seed) in changed)
    return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=5000, help="the fewest programs to compare")
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument("--plugin", type=Path, default=PLUGIN)
    args = parser.parse_args()
    changed: list[bool] = []
    with tempfile.TemporaryDirectory() as scratch:
        while len(changed) < args.count:
            changed += judge(range(args.seed, args.seed + BATCH), args.plugin, Path(scratch))
            args.seed += BATCH
    print(f"{len(changed)} programs agree; the pass changed {sum(changed)}")


if __name__ == "__main__":
    exit_with(main)

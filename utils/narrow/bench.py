#!/usr/bin/env python3
"""Time sets of kernels with and without the plugin, after checking that their results agree.

Each figure is time(stock clang) / time(candidate), so above 1 is a gain.
"""

from __future__ import annotations

import argparse
import os
import shlex
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from chart import write_chart
from common import PLUGIN, Failure, exit_with, plugin_flags, run

KERNELS = Path(__file__).resolve().parent / "kernels"
SETS = ("first", "second", "third", "fourth", "fifth")
MIN_ROUNDS = 5
# Keeps a change in one kernel's size from moving the others across cache lines.
LAYOUT_FLAGS = ("-falign-functions=64",)

Key = tuple[str, int]  # kernel, size


@dataclass(frozen=True)
class Compiler:
    cc: Sequence[str]
    rustc: Sequence[str] | None  # None leaves the Rust kernels out.

    def compile(self, source: Path, out_dir: Path) -> Path:
        obj = out_dir / f"{source.stem}.o"
        if self.rustc and source.suffix == ".rs":
            options = ["--crate-type=lib", "--emit=obj", "-Cpanic=abort", "-Ccodegen-units=1"]
            options.append("-Cllvm-args=-align-all-functions=6")
            run(
                [*self.rustc, *options, source, "-o", obj],
                env={**os.environ, "RUSTC_BOOTSTRAP": "1"},
            )
        else:
            rust = ["-DWITH_RUST"] if self.rustc else []
            run([*self.cc, *LAYOUT_FLAGS, *rust, "-c", source, "-o", obj])
        return obj


def build(kernels: str, compilers: Sequence[Compiler], scratch: Path) -> list[Path]:
    """One program for each compiler. They share the harness, so only the kernels differ."""
    folder = KERNELS / kernels
    stock = compilers[0]
    shared = [stock.compile(path, scratch) for path in (KERNELS / "harness.c", folder / "cases.c")]
    suffixes = (".c", ".cpp", ".rs") if stock.rustc else (".c", ".cpp")
    sources = sorted(
        path for path in folder.iterdir() if path.suffix in suffixes and path.name != "cases.c"
    )
    programs = []
    for number, compiler in enumerate(compilers):
        out_dir = scratch / str(number)
        out_dir.mkdir()
        objects = [compiler.compile(source, out_dir) for source in sources]
        programs.append(out_dir / "bench")
        run([*stock.cc, *shared, *objects, "-o", programs[-1]])
    return programs


def report_of(command: Sequence[str | Path]) -> dict[Key, tuple[float, str]]:
    rows = [line.split() for line in run(command).stdout.splitlines()]
    return {(name, int(size)): (float(ns), checksum) for name, size, ns, checksum in rows}


def verify(programs: Sequence[Path], runner: Sequence[str] = ()) -> int:
    """Returns the number of kernels, all of which give the first program's checksums."""
    expected, *others = [report_of([*runner, program, "--check"]) for program in programs]
    wrong = {key[0] for got in others for key in expected if got.get(key) != expected[key]}
    if wrong:
        raise Failure("checksums differ: " + ", ".join(sorted(wrong)))
    return len({name for name, _ in expected})


def times(programs: Sequence[Path], seconds: float, flags: Sequence[str]) -> list[dict[Key, float]]:
    """Runs the programs in turn, and takes the lower quartile of the rounds.

    The minimum will not do: on a virtual machine, a rare sample reads far too short.
    """
    samples: list[dict[Key, list[float]]] = [{} for _ in programs]
    deadline = time.monotonic() + seconds
    rounds = 0
    while rounds < MIN_ROUNDS or time.monotonic() < deadline:
        for program, seen in zip(programs, samples, strict=True):
            for key, (ns, _) in report_of([program, "--quick", *flags]).items():
                seen.setdefault(key, []).append(ns)
        rounds += 1
    return [{key: sorted(ns)[rounds // 4] for key, ns in seen.items()} for seen in samples]


def print_table(title: str, names: Sequence[str], ratios: Sequence[dict[Key, float]]) -> None:
    sizes = sorted({size for _, size in ratios[0]}, reverse=True)
    columns = [(ratio, size) for ratio in ratios for size in sizes]
    kernels = list(dict.fromkeys(kernel for kernel, _ in ratios[0]))
    print(f"{title:<24}" + "".join(f"{f'{name} {size}':>14}" for name in names for size in sizes))
    for kernel in kernels:
        print(f"{kernel:<24}" + "".join(f"{ratio[kernel, size]:14.2f}" for ratio, size in columns))
    summaries: dict[str, Callable[[list[float]], float]] = {
        "geometric mean": geometric_mean,
        "worst": min,
    }
    for label, summary in summaries.items():
        figures = [summary([ratio[kernel, size] for kernel in kernels]) for ratio, size in columns]
        print(f"{label:<24}" + "".join(f"{figure:14.2f}" for figure in figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"of {SETS}; all by default")
    parser.add_argument("--plugin", type=Path, default=PLUGIN)
    parser.add_argument("--options", default="", help="parameters of strait-narrow, under clang")
    parser.add_argument("--march", default="x86-64-v3")
    parser.add_argument("-O", dest="level", default="3", choices=("1", "2", "3"))
    parser.add_argument("--thin-lto", action="store_true", help="with no plugin in the link")
    parser.add_argument("--rustc", help="a rustc with LLVM 22, for the Rust kernels")
    parser.add_argument("--peer", type=shlex.split, help="another C compiler, such as GCC")
    parser.add_argument("--seconds", type=float, default=8, help="of timing for each set")
    parser.add_argument("--check", action="store_true", help="compare results, and time nothing")
    parser.add_argument("--last", action="store_true", help="time the unusual parameters")
    parser.add_argument("--chart", type=Path, help="draw the speed-ups into this SVG file")
    args = parser.parse_args()
    if unknown := set(args.sets) - set(SETS):
        parser.error(f"no set named {unknown.pop()}; there are {SETS}")

    flags = [f"-O{args.level}", f"-march={args.march}"]
    if args.thin_lto:
        flags += ["-flto=thin", "-fuse-ld=lld"]
    rustc = args.rustc and [args.rustc, f"-Copt-level={args.level}", f"-Ctarget-cpu={args.march}"]
    compilers = {
        "clang": Compiler(["clang-22", *flags], rustc),
        "strait": Compiler(
            ["clang-22", *flags, *plugin_flags(args.plugin, args.options)],
            rustc and [*rustc, f"-Zllvm-plugins={args.plugin}"],
        ),
    }
    if args.peer:
        compilers["peer"] = Compiler([*args.peer, *flags], rustc)

    gains: dict[str, dict[str, float]] = {}
    for kernels in args.sets or SETS:
        with tempfile.TemporaryDirectory() as scratch:
            programs = build(kernels, list(compilers.values()), Path(scratch))
            print(f"{kernels}: the results of {verify(programs)} kernels agree")
            if args.check:
                continue
            stock, *others = times(programs, args.seconds, ["--last"] if args.last else [])
        ratios = [{key: stock[key] / other[key] for key in stock} for other in others]
        print_table(kernels, list(compilers)[1:], ratios)
        large = max(size for _, size in stock)
        gains[kernels] = {name: gain for (name, size), gain in ratios[0].items() if size == large}
    if args.chart:
        write_chart(args.chart, gains, f"Speed-up over clang-22 {shlex.join(flags)}")


if __name__ == "__main__":
    exit_with(main)

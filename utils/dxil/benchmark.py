#!/usr/bin/env python3
"""Times `strait dxil opt` beside LLVM 22 reading and writing the same bitcode.

    benchmark.py CORPUS [--files N] [--dxc-bin DIR]

The containers are repeated until there are N files. The contenders take turns, and each
one's best round counts. Build with -DSTRAIT_TESTS=ON first.
"""

import argparse
import itertools
import resource
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

Command = list[str | Path]


def measure(commands: list[Command], out: Path) -> tuple[float, float]:
    """CPU and elapsed seconds."""
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    for command in commands:
        done = subprocess.run(command, cwd=out.parent, capture_output=True, text=True)
        if done.returncode and "--passes=default<O2>" not in command:
            raise SystemExit(done.stderr)
    elapsed, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, elapsed


def dxc_round_trip(tools: Path, name: str, out: Path) -> list[Command]:
    bitcode, unsigned = out / "module.bc", out / "unsigned"
    return [
        [tools / "dxopt", f"-o={bitcode}", name],
        [tools / "dxa", bitcode, "-o", unsigned],
        [tools / "dxv", unsigned, "-o", out / name],
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--files", type=int, default=4000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--dxc-bin", type=Path, help="the folder of DXC's dxopt, dxa and dxv")
    args = parser.parse_args()
    tools = args.build.resolve() / "bin"
    sources = sorted(args.corpus.glob("*.dxil"))

    with tempfile.TemporaryDirectory() as scratch:
        out, names = Path(scratch, "out"), [f"{index}.dxil" for index in range(args.files)]
        for name, source in zip(names, itertools.cycle(sources)):
            shutil.copyfile(source, Path(scratch, name))
        strait: Command = [tools / "strait", "dxil", "opt", "-o", out]
        sample = names[:: max(1, args.files // 200)]
        contenders: dict[str, tuple[int, list[Command]]] = {
            "LLVM 22, to files": (len(names), [[tools / "dxil-baseline", out, *names]]),
            "LLVM 22, to memory": (len(names), [[tools / "dxil-baseline", "-", *names]]),
            "strait, 1 job": (len(names), [[*strait, "-j1", *names]]),
            "strait, 2 jobs": (len(names), [[*strait, "-j2", *names]]),
            "strait, default<O2>": (
                len(sample),
                [[*strait, "-j1", "--passes=default<O2>", *sample]],
            ),
            "strait, a process each": (len(sample), [[*strait, name] for name in sample]),
        }
        if args.dxc_bin:
            signing: list[Command] = [[args.dxc_bin / "dxv", n, "-o", out / n] for n in sample]
            contenders["dxv, a process each"] = (len(sample), signing)
            trips = [step for n in sample for step in dxc_round_trip(args.dxc_bin, n, out)]
            contenders["dxopt, dxa and dxv"] = (len(sample), trips)
        times: dict[str, list[tuple[float, float]]] = {name: [] for name in contenders}
        for _ in range(args.rounds):
            for name, (count, commands) in contenders.items():
                cpu, elapsed = measure(commands, out)
                times[name].append((cpu / count, elapsed / count))

    best = {
        name: [min(column) for column in zip(*rounds, strict=True)]
        for name, rounds in times.items()
    }
    print(f"{'per file':24}{'CPU us':>10}{'elapsed us':>12}{'CPU ratio':>11}")
    for name, (cpu, elapsed) in best.items():
        ratio = cpu / best["LLVM 22, to files"][0]
        print(f"{name:24}{cpu * 1e6:10.0f}{elapsed * 1e6:12.0f}{ratio:11.2f}")
    print(
        f"two jobs are {best['strait, 1 job'][1] / best['strait, 2 jobs'][1]:.2f}x as fast as one"
    )


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Checks real code: there must be no finding, and the plugin must cost little.

clang, rustc and strait must be on PATH.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "Inputs"
# Each takes at most a few seconds, so CI has time for them.
QUICK = ["xxhash.c -O2", "highway.cpp -O2", "highway.cpp -O0 -g", "coroutine.cpp -O0", "simd.rs -O"]
MORE = [
    *("xxhash.c -O0 -g", "xxhash.c -O3 -march=znver4", "xxhash.c -O2 -flto=thin"),
    *("highway.cpp -Os -g", "highway.cpp -O2 -Xclang -disable-llvm-passes"),
    *("coroutine.cpp -O2", "coroutine.cpp -O2 -Xclang -disable-llvm-passes"),
    "coroutine.cpp -O2 -flto -fwhole-program-vtables -fvisibility=hidden",
    *("stb.c -O2", "stb.c -O3 -march=x86-64-v4 -ffast-math -g", "stb.c -O1 -fsanitize=address"),
    *("stb.c -O2 -ffp-model=strict", "stb.c -O2 -fprofile-generate"),
    *("json.cpp -O2", "json.cpp -O0 -g -fsanitize=undefined"),
    *("simd.rs -g", "simd.rs -O -g -Ctarget-cpu=x86-64-v4"),
]
TIMED = ["stb.c -O2", "json.cpp -O2", "coroutine.cpp -O2", "xxhash.c -O2", "highway.cpp -O2"]


def compiler(build: str) -> list[str]:
    name, *flags = build.split()
    if name.endswith(".rs"):
        return ["rustc", "--edition=2021", "-Ccodegen-units=1", *flags, str(PROGRAMS / name)]
    standard = ["-std=c++20"] if name.endswith(".cpp") else []
    return ["clang", f"-I{PROGRAMS}", *standard, *flags, str(PROGRAMS / name)]


def silent(command: list[str]) -> bool:
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode or run.stderr:
        print(" ".join(command), run.stderr, sep="\n")
    return not (run.returncode or run.stderr)


def is_clean(build: str, plugin: str, folder: str) -> bool:
    """Runs the plugin in the compiler, and the command on what that writes."""
    bitcode = f"{folder}/module.bc"
    command = compiler(build)
    if command[0] == "rustc":
        command += ["--emit=llvm-bc"]
    else:
        command += ["-c", "-emit-llvm", f"-fpass-plugin={plugin}"]
    return silent([*command, "-o", bitcode]) and silent(["strait", "check", bitcode])


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_plugin(build: str, plugin: str, folder: str, rounds: int) -> None:
    """Whole builds differ by more than 2% from run to run, so the pass is timed too."""
    stock = [*compiler(build), "-c", "-o", f"{folder}/a.o"]
    checked = [*stock, f"-fpass-plugin={plugin}"]
    pairs = [(cpu_seconds(stock), cpu_seconds(checked)) for _ in range(rounds)]
    without, with_it = (min(times) for times in zip(*pairs, strict=True))

    passes = []
    for _ in range(rounds):
        report = subprocess.run([*checked, "-ftime-report"], capture_output=True, text=True).stderr
        # The last time on a line is the wall time, which includes the child's.
        lines = [line for line in report.splitlines() if line.endswith(" strait-check")]
        passes.append(sum(float(line.rsplit("(", 1)[0].split()[-1]) for line in lines))
    print(
        f"{build:20} clang {without * 1000:5.0f} ms, with the plugin {with_it * 1000:5.0f} ms; "
        f"in the pass {min(passes) * 1000:.0f} ms, {min(passes) / without:.1%}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["quick", "all", "time"])
    parser.add_argument("plugin", help="the path of StraitCheck.so")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if args.job == "time":
            for build in TIMED:
                time_plugin(build, args.plugin, folder, args.rounds)
            return 0
        builds = QUICK + (MORE if args.job == "all" else [])
        clean = sum(is_clean(build, args.plugin, folder) for build in builds)
    print(f"{clean} of {len(builds)} builds have no finding")
    return 0 if clean == len(builds) else 1


if __name__ == "__main__":
    sys.exit(main())

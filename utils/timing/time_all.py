#!/usr/bin/env python3
"""Times each feature through each interface, and narrowed code from each host."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from inputs import SIZES, make_modules, make_shaders
from measure import ROOT, best_of, measure, run

OPT = "opt -disable-output"
WRITE = OPT + " -load-pass-plugin=lib/StraitWriter.so -passes='strait-write<format=%s;out=out>'"
# What Strait does, and the nearest thing that stock LLVM does. {} is the size.
JOBS = {
    "narrow, clang -O2": (
        "clang -w -O2 -c {}.c -fpass-plugin=lib/StraitNarrow.so",
        "clang -w -O2 -c {}.c",
    ),
    "narrow, opt": (
        OPT + " -load-pass-plugin=lib/StraitNarrow.so -passes=strait-narrow {}.bc",
        OPT + " -passes=loop-vectorize {}.bc",
    ),
    "check, clang -O2": (
        "clang -w -O2 -c {}.c -fpass-plugin=lib/StraitCheck.so",
        "clang -w -O2 -c {}.c",
    ),
    "check, opt": (
        OPT + " -load-pass-plugin=lib/StraitCheck.so -passes=strait-check {}.bc",
        OPT + " -passes=verify {}.bc",
    ),
    "check, command": ("strait check {}.bc", OPT + " {}.bc"),
    "check, command, text": ("strait check {}.ll", OPT + " {}.ll"),
    "check, C": ("./driver check {}.bc", "./driver verify {}.bc"),
    "write, opt": (WRITE % "3.7" + " {}.bc", "opt {}.bc -o out"),
    "write, command": ("strait write {}.bc -o out", "opt {}.bc -o out"),
    "write, C": ("./driver 3.7 {}.bc", "./driver 22 {}.bc"),
    "write, C, in place": ("./driver 3.7 {}.bc in-place", "./driver 22 {}.bc"),
    "dxil, opt": (WRITE % "dxil" + " {}.shader.bc", "opt {}.shader.bc -o out"),
    "dxil, command": ("strait dxil opt {}.dxil -o out", "opt {}.shader.bc -o out"),
    "dxil, C": ("./driver dxil {}.shader.bc", "./driver 22 {}.shader.bc"),
}

# Each builds the program `a`. $plugin is empty for stock LLVM.
CLANG = "clang -O2 ${plugin:+-fpass-plugin=$plugin}"
LINK = " main.c fade.c -o a"
LLD = " -fuse-ld=lld ${plugin:+-Wl,--load-pass-plugin=$plugin}"
HOSTS = {
    "clang -O2": CLANG + LINK,
    "clang -O3": CLANG + " -O3" + LINK,
    "opt -O2": "clang -O2 -Xclang -disable-llvm-passes -c -emit-llvm fade.c -o - "
    "| opt ${plugin:+-load-pass-plugin=$plugin} -O2 "
    "| clang -O2 -Xclang -disable-llvm-passes main.c -x ir - -o a",
    "full LTO": CLANG + LLD + " -flto" + LINK,
    "ThinLTO": CLANG + LLD + " -flto=thin" + LINK,
    "distributed ThinLTO": CLANG + " -flto=thin -c fade.c && "
    "clang -fuse-ld=lld -Wl,--thinlto-index-only main.c fade.o && "
    "clang -O2 -fthinlto-index=fade.o.thinlto.bc -c -x ir fade.o -o native.o && "
    "clang -O2 main.c native.o -o a",
    "rustc -O": "RUSTC_BOOTSTRAP=1 rustc ${plugin:+-Zllvm-plugins=$plugin} --edition=2021 -O "
    "--crate-type=lib --emit=obj fade.rs && clang -O2 main.c fade.o -o a",
    "three plugins": CLANG + " ${plugin:+-fpass-plugin=lib/StraitCheck.so "
    "-fpass-plugin=lib/StraitWriter.so -mllvm -strait-output=out}" + LINK,
    "-g": CLANG + " -g" + LINK,
    "AddressSanitizer": CLANG + " -fsanitize=address" + LINK,
    "profile-guided": f"{CLANG} -fprofile-generate {LINK} && LLVM_PROFILE_FILE=raw ./a && "
    f"llvm-profdata merge raw -o profile && {CLANG} -fprofile-use=profile {LINK}",
}

# Input that is past a limit, or that claims to be huge.
HOSTILE = {
    "deep.ll": b"@g = external global " + b"{" * 1_000_000,
    "type.ll": b"@g = global " + b"[1 x " * 900 + b"i8" + b"]" * 900 + b" undef",
    "long.bc": b"BC\xc0\xde\x21\x0c\0\0" + b"\xff" * 56,
    "long.dxil": b"DXBC" + bytes(16) + b"\1\0\0\0" + b"\xff" * 8,
}
REFUSERS = [
    "strait check deep.ll",
    "strait check long.bc",
    "strait write deep.ll -o out",
    "strait write type.ll -o out",
    "strait write long.bc -o out",
    "strait dxil opt long.dxil -o out",
]


def time_interfaces(rounds: int, large: Path | None) -> None:
    make_modules(large)
    make_shaders()
    run(
        "clang -O2 -o driver driver.c -Iinclude -Llib -Wl,-rpath,lib -lStrait "
        "$(llvm-config --cflags --ldflags --libs)"
    )
    print("CPU ms and peak MB of the whole process, and its time over stock LLVM's")
    print(f"{'':22}" + "".join(f"{size:>22}" for size in SIZES))
    for name, pair in JOBS.items():
        row = f"{name:22}"
        for size in SIZES:
            if "clang" in name and size == "10x":
                break
            ours, stock = best_of(rounds, ["exec " + line.format(size) for line in pair])
            ratio = ours.milliseconds / stock.milliseconds
            row += f"{ours.milliseconds:7.0f} ms{ours.megabytes:4.0f} MB{ratio:5.2f}"
        print(row, flush=True)


def time_hosts(rounds: int) -> None:
    print("Speed-up of the narrowed program")
    for name, build in HOSTS.items():
        run(f"plugin=; {build} && mv a stock")
        run(f"plugin=lib/StraitNarrow.so; {build}")
        run('test "$(./a)" = "$(./stock)"')
        ours, stock = best_of(rounds, ["./a 100000", "./stock 100000"])
        print(f"{name:22}{stock.milliseconds / ours.milliseconds:5.1f}x", flush=True)


def time_refusals() -> None:
    print("Refusals, with 1 GB of address space")
    for name, contents in HOSTILE.items():
        Path(name).write_bytes(contents)
    for command in REFUSERS:
        cost = measure(f"exec prlimit --as=1000000000 {command}")
        if cost.status != 1:
            raise SystemExit(f"{command}: status {cost.status}\n{cost.errors}")
        print(f"{command:34}{cost.milliseconds:5.0f} ms{cost.megabytes:4.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["interfaces", "hosts", "refusals"])
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--large", type=Path, help="a C file to use as the large input")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    build, large = args.build.resolve(), args.large and args.large.resolve()
    llvm = subprocess.check_output(["llvm-config-22", "--bindir"], text=True).strip()
    os.environ["PATH"] = os.pathsep.join([str(build / "bin"), llvm, os.environ["PATH"]])

    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        # The commands then hold no path that would need quoting.
        links = [build / "lib", ROOT / "include", ROOT / "utils/timing/driver.c"]
        for path in [*links, *(ROOT / "test/hosts/Inputs").iterdir()]:
            Path(path.name).symlink_to(path)
        if args.only in (None, "interfaces"):
            time_interfaces(args.rounds, large)
        if args.only in (None, "hosts"):
            time_hosts(args.rounds)
        if args.only in (None, "refusals"):
            time_refusals()


if __name__ == "__main__":
    main()

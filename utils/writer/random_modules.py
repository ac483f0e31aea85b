#!/usr/bin/env python3
"""Writes random modules in each format. Csmith's programs must print what LLVM
22's build prints, and llvm-stress's modules must be valid or cleanly refused."""

import argparse
import collections
import subprocess
import tempfile
from pathlib import Path

from toolchain import (
    BUILD,
    FORMATS,
    LLVM,
    Failure,
    Release,
    add_jobs_option,
    attempt,
    for_each,
    link_and_run,
    run,
    verify,
    write,
)


def csmith(seed: int, formats: list[str], folder: Path) -> str:
    source, module, program = folder / "random.c", folder / "random.bc", folder / "random"
    # Csmith leaves a file in its working directory.
    command = ["csmith", "--max-funcs", "5", "--seed", str(seed), "-o", source.name]
    subprocess.run(command, cwd=folder, check=True)
    flags = [["-O0"], ["-O2"], ["-O2", "-g"], ["-O3"]][seed % 4]
    flags += ["-w", "-I/usr/include/csmith", "-c", "-emit-llvm"]
    run(LLVM / "clang", *flags, source, "-o", module)
    run(LLVM / "clang", Release(LLVM).compile(module, 0), "-fuse-ld=lld", "-o", program)
    try:
        expected = run(program, timeout=0.5)
    except (subprocess.TimeoutExpired, Failure):
        return "do not end, or crash, as LLVM 22 builds them"
    for format_name in formats:
        old = write(module, format_name, folder / "old.bc")
        verify(old, format_name)
        if seed % 8 > 4:  # The old optimiser acts on the attributes and the metadata.
            run(Release.of(format_name).folder / "opt", "-O2", old, "-o", old)
        compiled = Release.of(format_name).compile(old, 2 if seed % 4 else 0)
        if link_and_run([compiled], program) != expected:
            raise Failure(f"format {format_name} prints something else")
    return "print the same"


def stress(seed: int, formats: list[str], folder: Path) -> str:
    module, old = folder / "random.ll", folder / "old.bc"
    flags = ["-enable-scalable-vectors"] if seed % 4 == 3 else []
    run(LLVM / "llvm-stress", f"-seed={seed}", "-size=200", *flags, "-o", module)
    if seed % 4 == 2:  # The optimiser brings in intrinsics and freeze.
        run(LLVM / "opt", "-passes=instcombine<no-verify-fixpoint>", module, "-o", module)
    outcome = "are valid"
    for format_name in formats:
        old.unlink(missing_ok=True)
        result = attempt(BUILD / "bin/strait", "write", module, "-o", old, "--format", format_name)
        if result.returncode == 0:
            verify(old, format_name)
        elif result.returncode == 1 and "cannot hold" in result.stderr and not old.exists():
            outcome = "are refused in some format"
        else:
            raise Failure(f"format {format_name}: status {result.returncode}\n{result.stderr}")
    return outcome


def main() -> None:
    generators = {"csmith": csmith, "stress": stress}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("generator", choices=generators)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    add_jobs_option(parser)
    options = parser.parse_args()
    outcomes: list[str] = []

    def check(seed: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            try:
                outcomes.append(generators[options.generator](seed, options.formats, Path(folder)))
            except Failure as failure:
                raise Failure(f"seed {seed}: {failure}") from None

    for_each(check, range(options.first_seed, options.first_seed + options.count), options.jobs)
    for outcome, count in sorted(collections.Counter(outcomes).items()):
        print(count, outcome)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times the write step beside LLVM 22's own writer, and beside llvm-downgrade if
it is given. Also measures coverage, casts, size, peak memory and linearity."""

import argparse
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from corpus import MODES, PROGRAMS, build, count_casts
from toolchain import (
    BUILD,
    FORMATS,
    LLVM,
    TARGETS_OWN,
    Failure,
    Release,
    Word,
    run,
    unknown_to,
    write,
)

LARGE = 250_000  # Bytes of LLVM 22 bitcode.
PEER_FORMATS = FORMATS[1:]


def usage(*command: Word) -> tuple[float, int]:
    """Returns the CPU seconds and the peak memory of a command that may fail."""
    child = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    used = os.wait4(child.pid, 0)[2]
    return used.ru_utime + used.ru_stime, used.ru_maxrss


def write_step(step: str, module: Path) -> float:
    return float(run(BUILD / "bin/strait-write-benchmark", step, module).split()[0])


def peer_run(peer: Path, version: str, module: Path) -> float:
    return usage(peer, module, f"--bitcode-version={version}.0", "-o", os.devnull)[0]


def fastest(steps: dict[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """The steps take turns, so that a busy machine slows them alike."""
    times = [{name: step() for name, step in steps.items()} for _ in range(rounds)]
    return {name: min(one[name] for one in times) for name in steps}


def peer_output(peer: Path, module: Path, format_name: str, output: Path) -> str:
    """Says whether the peer writes nothing, a file, or one that the release can use."""
    release = Release.of(format_name)
    try:
        run(peer, module, f"--bitcode-version={format_name}.0", "-o", output)
    except Failure:
        return "none"
    try:
        release.verify(output)
        text = run(release.folder / "llvm-dis", output, "-o", "-")
    except Failure:
        return "written"
    names = re.findall(r"^declare .*?@(llvm\.[\w.]+)", text, re.MULTILINE)
    names = [name for name in names if not TARGETS_OWN.match(name)]
    return "written" if names and unknown_to(release, names) else "usable"


def row(title: str, cells: Iterable[str]) -> None:
    print(f"| {title} | {' | '.join(cells)} |")


def casts_in(files: Iterable[Path]) -> str:
    casts, accesses = map(sum, zip(*map(count_casts, files), strict=True))
    return f"{casts / accesses:.2f}"


def compare_files(modules: list[Path], peer: Path, folder: Path) -> dict[tuple[Path, str], str]:
    outcomes = {}
    for format_name in PEER_FORMATS:
        pairs = {}
        for index, module in enumerate(modules):
            theirs = folder / f"{index}.peer.bc"
            outcomes[module, format_name] = peer_output(peer, module, format_name, theirs)
            if outcomes[module, format_name] == "usable":
                pairs[module] = write(module, format_name, folder / f"{index}.bc"), theirs
        optimised = [pair for module, pair in pairs.items() if module.parent.name == "O2"]
        print(f"Format {format_name}: the peer makes {len(pairs)} of {len(modules)} usable.")
        for side, name in enumerate(["Strait", "the peer"]):
            sizes = [pair[side].stat().st_size / m.stat().st_size for m, pair in pairs.items()]
            casts = casts_in(pair[side] for pair in optimised) if optimised else "no"
            print(
                f"  On those, {name}: {casts} casts per access, size {geometric_mean(sizes):.2f}x"
            )
    return outcomes


def compare_speed(
    modules: list[Path], peer: Path | None, written: set[tuple[Path, str]], rounds: int
) -> None:
    own: dict[str, list[float]] = {name: [] for name in FORMATS}
    other: dict[str, list[float]] = {name: [] for name in FORMATS}
    row("Milliseconds", ["LLVM 22", *FORMATS])
    for module in modules:
        steps: dict[str, Callable[[], float]] = {
            s: partial(write_step, s, module) for s in ["22", *FORMATS]
        }
        theirs = [name for name in PEER_FORMATS if (module, name) in written]
        if peer:  # Given a version that it lacks, it stops after reading.
            steps |= {f"peer {v}": partial(peer_run, peer, v, module) for v in ["0", *theirs]}
        best = fastest(steps, rounds)
        row(
            f"{module.parent.name}/{module.stem}",
            (f"{best[s] * 1000:.1f}" for s in ["22", *FORMATS]),
        )
        for name in FORMATS:
            own[name].append(best["22"] / best[name])
        for name in theirs:
            other[name].append((best[f"peer {name}"] - best["peer 0"]) / best[name])
    for title, ratios in [("LLVM 22", own), ("the peer", other)]:
        means = (f"{geometric_mean(r):.2f}x (of {len(r)})" if r else "" for r in ratios.values())
        row(f"As fast as {title}", ["", *means])


def compare_memory(modules: list[Path]) -> None:
    plugin = f"-load-pass-plugin={BUILD}/lib/StraitWriter.so"
    ours = [plugin, f"-passes=strait-write<out={os.devnull}>", "-disable-output"]
    ratios = [
        usage(LLVM / "opt", module, *ours)[1] / usage(LLVM / "opt", module, "-o", os.devnull)[1]
        for module in modules
    ]
    print(f"Peak memory is at most {max(ratios):.2f}x that of opt writing its own bitcode.")


def repeated(module: Path, times: int, folder: Path) -> Path:
    """Links copies of a C module, each with its own names."""
    text = run(LLVM / "llvm-dis", module, "-o", "-")
    copies = [folder / f"copy{index}.ll" for index in range(times)]
    for copy in copies:
        name = rf"\1.{copy.stem}"
        copy.write_text(
            re.sub(
                r'(@(?!llvm\.)[\w.]+)(?=[^"\n]*(?:"[^"\n]*"[^"\n]*)*$)',
                name,
                text,
                flags=re.MULTILINE,
            )
        )
    output = folder / f"times{times}.bc"
    run(LLVM / "llvm-link", *copies, "-o", output)
    return output


def compare_sizes(module: Path, folder: Path, rounds: int) -> None:
    small, large = repeated(module, 2, folder), repeated(module, 20, folder)
    steps: dict[str, Callable[[], float]] = {
        m.stem: partial(write_step, FORMATS[0], m) for m in [small, large]
    }
    best = fastest(steps, rounds)
    print(f"Ten times the module takes {best[large.stem] / best[small.stem]:.1f} times as long.")
    compare_memory([large])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the modules, as for corpus.py")
    parser.add_argument("--peer", type=Path, help="the llvm-downgrade program")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    units = [unit for program in PROGRAMS.values() for unit in program]
    modules = [build(unit, mode, options.folder) for mode in MODES for unit in units]
    large = [module for module in modules if module.stat().st_size >= LARGE]
    with tempfile.TemporaryDirectory() as scratch:
        outcomes = compare_files(modules, options.peer, Path(scratch)) if options.peer else {}
        written = {key for key, outcome in outcomes.items() if outcome != "none"}
        compare_speed(large, options.peer, written, options.rounds)
        compare_memory(large)
        compare_sizes(build(units[0], "O2g", options.folder), Path(scratch), options.rounds)


if __name__ == "__main__":
    main()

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


def compare_with_llvm(modules: list[Path], rounds: int) -> None:
    names = ["22", *FORMATS]
    row("Milliseconds", names)
    times = []
    for module in modules:
        best = fastest({name: partial(write_step, name, module) for name in names}, rounds)
        row(f"{module.parent.name}/{module.stem}", (f"{t * 1000:.1f}" for t in best.values()))
        times.append(best)
    means = (geometric_mean(best["22"] / best[name] for best in times) for name in names)
    row(f"Speed, over {len(modules)}", (f"{mean:.2f}x" for mean in means))


def speed_beside(peer: Path, module: Path, format_name: str, rounds: int) -> float:
    """Given a version that it lacks, the peer stops after reading the module."""
    steps: dict[str, Callable[[], float]] = {
        "ours": partial(write_step, format_name, module),
        "all": partial(peer_run, peer, format_name, module),
        "reading": partial(peer_run, peer, "0", module),
    }
    best = fastest(steps, rounds)
    return (best["all"] - best["reading"]) / best["ours"]


def compare_with_peer(modules: list[Path], peer: Path, folder: Path, rounds: int) -> None:
    for format_name in PEER_FORMATS:
        theirs = {m: folder / f"{index}.peer.bc" for index, m in enumerate(modules)}
        outcomes = {m: peer_output(peer, m, format_name, theirs[m]) for m in modules}
        written = [m for m in modules if outcomes[m] != "none"]
        usable = [m for m in written if outcomes[m] == "usable"]
        speed = geometric_mean(speed_beside(peer, m, format_name, rounds) for m in written)
        print(f"Format {format_name}: of {len(modules)}, the peer makes {len(usable)} usable.")
        print(f"  On the {len(written)} that it writes, Strait is {speed:.2f}x as fast.")
        ours = {m: write(m, format_name, theirs[m].with_suffix(".ours")) for m in usable}
        for name, files in [("Strait", ours), ("The peer", theirs)]:
            size = geometric_mean(files[m].stat().st_size / m.stat().st_size for m in usable)
            casts = casts_in(files[m] for m in usable)
            print(f"  {name}, on the usable: {casts} casts per access, {size:.2f}x the size.")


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
        if options.peer:
            compare_with_peer(modules, options.peer, Path(scratch), options.rounds)
        compare_with_llvm(large, options.rounds)
        compare_memory(large)
        compare_sizes(build(units[0], "O2g", options.folder), Path(scratch), options.rounds)


if __name__ == "__main__":
    main()

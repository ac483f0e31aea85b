#!/usr/bin/env python3
"""Builds real programs from Debian's packages, writes them in each format, has
that release verify and compile them, and compares what they print."""

import argparse
import itertools
import re
from dataclasses import dataclass, field
from pathlib import Path

from toolchain import (
    FORMATS,
    LLVM,
    Failure,
    Release,
    Word,
    add_jobs_option,
    for_each,
    link_and_run,
    run,
    verify,
    write,
)

INPUTS = Path(__file__).resolve().parent / "Inputs"
GTEST = Path("/usr/src/googletest/googletest")
CRATES = Path("/usr/share/cargo/registry")
RUSTC = "/usr/bin/rustc"
MODES = ["O0", "O2", "O2g"]
MOST_CASTS_PER_ACCESS = 0.5


@dataclass(frozen=True)
class Unit:
    name: str
    source: Path
    flags: list[str] = field(default_factory=list)


def crate(name: str, edition: int, *flags: str) -> Unit:
    source = max(CRATES.glob(f"{name}-[0-9]*")) / "src/lib.rs"
    return Unit(
        name.replace("-", "_"), source, ["--crate-type=rlib", f"--edition={edition}", *flags]
    )


def rust_program(name: str, *crates: Unit) -> list[Unit]:
    uses = [f"--extern={used.name}" for used in crates]
    return [*crates, Unit(name, INPUTS / f"{name}.rs", ["--edition=2021", *uses])]


def stb(name: str) -> Unit:
    flags = ["-xc", f"-DSTB_{name.upper()}_IMPLEMENTATION"]
    return Unit(name, Path(f"/usr/include/stb/stb_{name}.h"), flags)


# A program is named after its last unit, which has its main function.
PROGRAMS = {
    units[-1].name: units
    for units in [
        [Unit("image", INPUTS / "image.c")],
        [stb("truetype"), stb("vorbis"), Unit("text", INPUTS / "text.c")],
        [Unit("json", INPUTS / "json.cpp")],
        [
            Unit("gtest", GTEST / "src/gtest-all.cc", [f"-I{GTEST}"]),
            Unit("tests", INPUTS / "tests.cpp"),
        ],
        rust_program("versions", crate("semver", 2018, '--cfg=feature="std"'), crate("ryu", 2015)),
        rust_program("patterns", crate("regex-syntax", 2018)),
    ]
}


def build(unit: Unit, mode: str, folder: Path) -> Path:
    module = folder / mode / f"{unit.name}.bc"
    if module.exists():
        return module
    module.parent.mkdir(parents=True, exist_ok=True)
    flags = ["-g"] if mode == "O2g" else []
    if mode == "O2":  # Debug info does not change the code, so one compilation serves both.
        run(LLVM / "opt", "-strip-debug", build(unit, "O2g", folder), "-o", module)
    elif unit.source.suffix == ".rs":
        emit = "llvm-bc,metadata" if "--crate-type=rlib" in unit.flags else "llvm-bc"
        flags += [f"-Copt-level={mode[1]}", "-Ccodegen-units=1", "--cap-lints=allow"]
        flags += [f"--emit={emit}", f"--crate-name={unit.name}", f"-L{module.parent}"]
        run(RUSTC, *flags, *unit.flags, unit.source, "--out-dir", module.parent)
    else:
        flags += [f"-{mode[:2]}", "-w", "-c", "-emit-llvm"]
        run(LLVM / "clang", *flags, *unit.flags, unit.source, "-o", module)
    return module


def libraries(program: str, folder: Path) -> list[Word]:
    if PROGRAMS[program][-1].source.suffix != ".rs":
        return []
    runtime = folder / f"{program}-std.a"
    if not runtime.exists():
        run(RUSTC, "--crate-type=staticlib", "--crate-name=runtime", "-", "-o", runtime)
    return [runtime]


def output_of(program: str, modules: list[Path], llc: Release, level: int, folder: Path) -> str:
    objects = [llc.compile(module, level) for module in modules]
    return link_and_run([*objects, *libraries(program, folder)], objects[-1].with_suffix(".run"))


def count_casts(bitcode: Path) -> tuple[int, int]:
    """Returns the pointer bitcasts, constant ones too, and the loads, stores and GEPs."""
    text = run(Release.of("14").folder / "llvm-dis", bitcode, "-o", "-")
    code = "\n".join(re.findall(r"^  .*", text, re.MULTILINE))
    casts = len(re.findall(r"= bitcast .*\*$|bitcast \(", code, re.MULTILINE))
    return casts, len(re.findall(r"= load |^  store |= getelementptr ", code, re.MULTILINE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the modules from one run to the next")
    parser.add_argument("--programs", nargs="+", choices=PROGRAMS, default=list(PROGRAMS))
    parser.add_argument("--run", nargs="*", choices=MODES, default=MODES, help="builds to run")
    parser.add_argument("--llc-level", type=int, choices=range(4), default=2)
    parser.add_argument("--dxc", type=Path, help="a folder with DXC's opt, to read 3.7 too")
    add_jobs_option(parser)
    options = parser.parse_args()
    folder: Path = options.folder
    counts: list[tuple[int, int]] = []

    def check(program: str) -> None:
        expected = None
        for mode, format_name in itertools.product(MODES, FORMATS):
            modules = [build(unit, mode, folder) for unit in PROGRAMS[program]]
            old_folder = folder / mode / "old"
            old_folder.mkdir(exist_ok=True)
            old = [
                write(m, format_name, old_folder / f"{m.stem}.{format_name}.bc") for m in modules
            ]
            for bitcode in old:
                verify(bitcode, format_name)
                if format_name == "3.7" and options.dxc:
                    Release(options.dxc).verify(bitcode)
                if format_name == "3.7" and mode == "O2":
                    counts.append(count_casts(bitcode))
            if mode in options.run:
                expected = expected or output_of(program, modules, Release(LLVM), 0, folder)
                level = 0 if mode == "O0" else options.llc_level
                if output_of(program, old, Release.of(format_name), level, folder) != expected:
                    raise Failure(f"{old[-1]}: the program prints something else")

    for_each(check, options.programs, options.jobs)
    casts, accesses = map(sum, zip(*counts, strict=True))
    print(f"{len(counts) * len(MODES)} modules pass in each format")
    print(f"{casts / accesses:.2f} casts per load, store or GEP at -O2")
    print(f"{max(c / a for c, a in counts):.2f} in the module with the most")
    if casts > MOST_CASTS_PER_ACCESS * accesses:
        raise SystemExit("that is too many")


if __name__ == "__main__":
    main()

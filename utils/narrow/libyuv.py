#!/usr/bin/env python3
"""Time each portable row function of libyuv with and without the plugin, and compare outputs."""

from __future__ import annotations

import argparse
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from common import PLUGIN, Failure, changed_functions, exit_with, record_flags, run

HERE = Path(__file__).resolve().parent
SOURCES = ("row_common", "scale_common")
ROUNDS = 5
# Typical values for parameters, by a pattern for their names. The first match wins.
NUMBERS = (
    ("^(dst_)?width|^count$", "Width"),
    ("tile_stride", "64"),
    ("stride", "8192"),
    ("^dx$", "49152"),
    ("^x(32)?$|^[xy]$", "0"),
    ("depth", "10"),
    ("boxheight|stepx|^area$", "4"),
    ("fraction", "77"),
    ("interval_size", "8"),
    ("^scale$", "16384"),
    ("value|dither4|selector|v32", "0x01020300"),
    ("", "3"),
)
TABLES = {"YuvConstants": "&kYuvI601Constants", "ArgbConstants": "&kArgbI601Constants"}
# These take addresses or offsets from their data, which must not be random.
UNSAFE = re.compile("Affine|Shuffle|CumulativeSumToAverage")


def argument(parameter: str, number: int) -> str:
    kind, name = re.findall(r"(.*?)(\w+)$", parameter.strip(), re.DOTALL)[0]
    if table := next((value for key, value in TABLES.items() if key in kind), None):
        return table
    if "*" in kind:
        return f"({kind})Buffers[{number}]"
    return next(value for pattern, value in NUMBERS if re.search(pattern, name))


def calls(text: str) -> dict[str, str]:
    """A call of each exported function whose name ends in _C."""
    found = re.findall(r'^(?:extern "C" )?\s*void (\w+_C)\(([^)]*)\)\s*\{', text, re.MULTILINE)
    return {
        name: f"void {name}({parameters}); {name}("
        + ", ".join(argument(each, number) for number, each in enumerate(parameters.split(",")))
        + ");"
        for name, parameters in found
        if not UNSAFE.search(name)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="of libyuv")
    parser.add_argument("--plugin", type=Path, default=PLUGIN)
    parser.add_argument("--march", default="x86-64-v3")
    args = parser.parse_args()
    flags = ["-O3", f"-march={args.march}", "-falign-functions=64", f"-I{args.checkout}/include"]
    flags += ["-DLIBYUV_DISABLE_X86", "-DNDEBUG", "-w"]

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        sources = [args.checkout / f"source/{source}.cc" for source in SOURCES]
        text = run(["clang++-22", *flags, "-E", "-P", *sources]).stdout.replace("} void", "}\nvoid")
        functions = calls(text)
        rows = "".join(f"ROW({row}, {call})\n" for row, call in functions.items())
        (scratch / "rows.inc").write_text(rows)
        changed: set[str] = set()
        for build in ("stock", "narrowed"):
            objects = [scratch / f"{source.stem}.o" for source in sources]
            for source, obj in zip(sources, objects, strict=True):
                record = scratch / "remarks"
                plugin = [f"-fpass-plugin={args.plugin}", *record_flags(record)]
                extra = plugin if build == "narrowed" else []
                run(["clang++-22", *flags, *extra, "-c", source, "-o", obj])
                changed |= changed_functions(record) if extra else set()
            link = [f"-o{scratch / build}"]
            run(["clang-22", *flags, f"-I{scratch}", HERE / "libyuv_driver.c", *objects, *link])

        times: dict[tuple[str, str], list[float]] = defaultdict(list)
        checksums: dict[str, str] = {}
        for build in ("stock", "narrowed") * ROUNDS:
            for line in run([scratch / build]).stdout.splitlines():
                row, ns, checksum = line.split()
                times[row, build].append(float(ns))
                if checksums.setdefault(row, checksum) != checksum:
                    raise Failure(f"the output of {row} differs")

    gains = {
        row: sorted(times[row, "stock"])[1] / sorted(times[row, "narrowed"])[1] for row in functions
    }
    touched = sorted((gain, row) for row, gain in gains.items() if row in changed)
    for gain, row in touched:
        print(f"{row:<40}{gain:6.2f}")
    print(f"{len(gains)} functions agree: {geometric_mean(gains.values()):.2f}x")
    print(f"{len(touched)} changed: {geometric_mean(gain for gain, _ in touched):.2f}x")


if __name__ == "__main__":
    exit_with(main)

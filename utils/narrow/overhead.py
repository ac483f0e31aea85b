#!/usr/bin/env python3
"""Measure what the plugin adds to compile time and code size on ordinary C and C++."""

from __future__ import annotations

import argparse
import resource
import tempfile
from pathlib import Path

from common import PLUGIN, ROOT, Command, exit_with, plugin_flags, run

GTEST = "/usr/src/googletest/googletest"
SOURCES = {
    "stb_image": ["-xc", "-DSTB_IMAGE_IMPLEMENTATION", "/usr/include/stb/stb_image.h"],
    "stb_truetype": ["-xc", "-DSTB_TRUETYPE_IMPLEMENTATION", "/usr/include/stb/stb_truetype.h"],
    "stb_vorbis": ["-xc", "/usr/include/stb/stb_vorbis.h"],
    "stb_sprintf": ["-xc", "-DSTB_SPRINTF_IMPLEMENTATION", "/usr/include/stb/stb_sprintf.h"],
    "xxhash": ["-xc", "-DXXH_STATIC_LINKING_ONLY", "-DXXH_IMPLEMENTATION", "/usr/include/xxhash.h"],
    "googletest": [f"-I{GTEST}", f"{GTEST}/src/gtest.cc"],
    "json": [str(ROOT / "utils/writer/Inputs/json.cpp")],
}
LOOP = "for (int i = 0; i < n; i++) a[i] = (b[i] * k + a[i] * {0}) >> 8; s += n / (k + {0}); f();\n"


def seconds(command: Command) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    run(command)
    return used() - start


def code_bytes(obj: Path) -> int:
    return int(run(["llvm-size-22", obj]).stdout.splitlines()[1].split()[0])


def growth(plugin: Path, scratch: Path) -> None:
    """Times the pass alone on a function of many loops, and on one ten times as long."""
    source, module = scratch / "long.c", scratch / "long.bc"
    for loops in (20, 200):
        body = "".join(LOOP.format(number + 3) for number in range(loops))
        source.write_text(
            "void f(void);\n"
            "int g(unsigned char *a, unsigned char *b, int n, int k) {\n"
            f"int s = 0; {body} return s; }}"
        )
        plain = ["-O2", "-fno-vectorize", "-fno-unroll-loops", "-emit-llvm"]
        run(["clang-22", *plain, "-c", source, "-o", module])
        opt = ["opt-22", f"-load-pass-plugin={plugin}", "-disable-output", str(module)]
        time = seconds([*opt, "-passes=strait-narrow"]) - seconds([*opt, "-passes=verify"])
        print(f"{loops} loops in one function: {1000 * time / loops:.1f} ms each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, default=PLUGIN)
    parser.add_argument("--flags", default="-O3 -march=x86-64-v3")
    parser.add_argument("--rounds", type=int, default=3, help="of which the fastest counts")
    args = parser.parse_args()
    rows: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as name:
        objects = [Path(name, "stock.o"), Path(name, "narrowed.o")]
        for library, source in SOURCES.items():
            cc = ["clang-22", *args.flags.split(), "-w", "-c", *source, "-o"]
            builds = [[*cc, str(objects[0])], [*cc, str(objects[1]), *plugin_flags(args.plugin)]]
            rounds = [[seconds(command) for command in builds] for _ in range(args.rounds)]
            rows[library] = [min(times[build] for times in rounds) for build in (0, 1)]
            rows[library] += map(code_bytes, objects)
        rows["all"] = [sum(column) for column in zip(*rows.values(), strict=True)]
        for library, (time, new_time, size, new_size) in rows.items():
            print(
                f"{library:<14}time {new_time / time - 1:+6.1%}   size {new_size / size - 1:+6.1%}"
            )
        growth(args.plugin, Path(name))


if __name__ == "__main__":
    exit_with(main)

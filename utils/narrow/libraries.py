#!/usr/bin/env python3
"""Run stb's libraries and xxHash on real files, with and without the plugin.

Compares the outputs, and prints time(stock clang) / time(plugin) for each job.
"""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

from bench import report_of, times
from common import PLUGIN, Failure, changed_functions, exit_with, plugin_flags, record_flags, run

HERE = Path(__file__).resolve().parent
IMAGES = Path("/usr/share/gocode/src/golang.org/x/image/testdata")
FILES = (
    IMAGES / "blue-purple-pink-large.png",
    IMAGES / "yellow_rose.png",
    IMAGES / "go-turns-two-280x360.jpeg",
    IMAGES / "video-001.bmp",
    Path("/usr/share/sounds/freedesktop/stereo/complete.oga"),
    Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"),
)
LIBRARIES = ("IMAGE", "HASH", "RESIZE", "WRITE", "VORBIS", "TRUETYPE", "DXT")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="*", metavar="LIBRARY", help=f"of {LIBRARIES}")
    parser.add_argument("--plugin", type=Path, default=PLUGIN)
    parser.add_argument("--march", default="x86-64-v3")
    parser.add_argument("--check", action="store_true", help="compare outputs, and time nothing")
    parser.add_argument("--seconds", type=float, default=10)
    args = parser.parse_args()
    cc: list[str | Path] = ["clang-22", f"-march={args.march}", "-falign-functions=64", "-w"]
    cc += [f"-DWITH_{name}" for name in args.libraries or LIBRARIES]
    cc += [HERE / "libraries_driver.c", "-lm", "-fuse-ld=lld"]

    with tempfile.TemporaryDirectory() as name:
        stock, narrowed, record = (Path(name, file) for file in ("stock", "narrowed", "remarks"))
        run([*cc, "-O0" if args.check else "-O3", "-ffp-contract=off", "-o", stock])
        plugin = [*plugin_flags(args.plugin), *record_flags(record)]
        run([*cc, "-O3", "-ffp-contract=off", *plugin, "-o", narrowed])
        wanted, got = (report_of([program, "--check", *FILES]) for program in (stock, narrowed))
        if wrong := [job for job, size in wanted if wanted[job, size] != got.get((job, size))]:
            raise Failure("outputs differ: " + ", ".join(wrong))
        print(f"{len(wanted)} outputs agree")
        print("changed:", *sorted(changed_functions(record)))
        if not args.check:
            before, after = times([stock, narrowed], args.seconds, [str(file) for file in FILES])
            for key, time in before.items():
                print(f"{key[0]:<56}{time / after[key]:6.2f}")


if __name__ == "__main__":
    exit_with(main)

#!/usr/bin/env python3
"""Writes a module in each format and has that release verify it. It leaves
PREFIX.FORMAT.bc, and PREFIX.FORMAT.ll as that release prints it."""

import argparse
from pathlib import Path

from toolchain import FORMATS, LLVM, Release, for_each, run, verify, write


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path)
    parser.add_argument("prefix", type=Path)
    parser.add_argument("formats", nargs="*", default=FORMATS)
    options = parser.parse_args()

    def check(format_name: str) -> None:
        bitcode = Path(f"{options.prefix}.{format_name}.bc")
        write(options.module, format_name, bitcode)
        verify(bitcode, format_name)
        Release(LLVM).verify(bitcode)
        run(Release.of(format_name).folder / "llvm-dis", bitcode, "-o", bitcode.with_suffix(".ll"))

    for_each(check, options.formats, jobs=1)


if __name__ == "__main__":
    main()

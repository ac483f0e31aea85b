#!/usr/bin/env python3
"""Compiles a tree of lit-style HLSL tests into a folder of validated containers.

    corpus.py --dxc DXC TESTS OUT

Each file is compiled as its first RUN line that yields a container asks. Files
that were tried before are skipped, so an interrupted run can be continued.
"""

import argparse
import contextlib
import re
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path

from containers import parts_of

RUN_LINE = re.compile(r"RUN:\s*%dxc\s+([^|>\n]*)")
# These stop before a validated container exists, or write other files.
UNUSABLE = re.compile(
    r"(^|\s)[-/](ast-dump\S*|fcgl|verify|spirv|Vd|P|M[DF]?|Odump|dumpbin|F[a-z]+)(\s|$)|%[tT]|6_x"
)


def command_lines(source: Path) -> Iterator[list[str]]:
    for line in RUN_LINE.findall(source.read_text(errors="replace")):
        if UNUSABLE.search(line) or "%s" not in line:
            continue
        with contextlib.suppress(ValueError):
            yield [
                word.replace("%s", str(source)).replace("%S", str(source.parent))
                for word in shlex.split(line.rstrip().removesuffix(" 2"))
            ]


def compile_first(dxc: list[str], source: Path, output: Path) -> None:
    for words in list(command_lines(source))[:2]:
        with contextlib.suppress(subprocess.TimeoutExpired):
            subprocess.run([*dxc, *words, "-Fo", output], capture_output=True, timeout=30)
        if output.exists() and "DXIL" in parts_of(output.read_bytes()):
            return
        output.unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dxc", type=shlex.split, required=True, help="with any more options")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth test")
    parser.add_argument("tests", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()

    args.out.mkdir(parents=True, exist_ok=True)
    journal = args.out / "tried.txt"
    tried = set(journal.read_text().splitlines()) if journal.exists() else set()
    with journal.open("a", buffering=1) as log:
        for source in sorted(args.tests.rglob("*.hlsl"))[:: args.every]:
            name = "-".join(source.relative_to(args.tests).with_suffix(".dxil").parts)
            if name not in tried:
                compile_first(args.dxc, source, args.out / name)
                print(name, file=log)
    print(len(list(args.out.glob("*.dxil"))), "containers")


if __name__ == "__main__":
    main()

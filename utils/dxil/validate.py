#!/usr/bin/env python3
"""Sends a folder of containers through Strait, and has DXC's validator judge the results.

    validate.py --dxv DXV CORPUS [--route none O2 stock count edit root]

Routes: `none` runs no pass, `O2` runs default<O2>, `stock` goes through unpack, stock
opt -O2 and the plugin, and `count` runs the counting example. `edit` makes one random edit to
the text and packs it, which often breaks a rule. `root` changes one word of each root signature.
Any other route is a pipeline.
It fails if a container that Strait has signed is invalid, or has another digest than dxv's.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from containers import changed_parts, parts_of, unsigned_container
from edits import edit, edit_root_signature


def unpack(args: argparse.Namespace, source: Path, result: Path) -> Path:
    text = result.with_suffix(".ll")
    subprocess.run([args.build / "bin/strait", "dxil", "unpack", source, "-o", text], check=True)
    return text


def run_damaged(source: Path, command: list[str | Path]) -> None:
    if subprocess.run(command, capture_output=True).returncode not in (0, 1):
        raise SystemExit(f"Strait crashes on its edit of {source.name}")


def run_edit(args: argparse.Namespace, source: Path, result: Path) -> None:
    text = unpack(args, source, result)
    edited, changes = edit(random.Random(f"{args.seed} {source.name}"), text.read_text())
    text.write_text(edited)
    result.with_suffix(".edit").write_text(changes)
    run_damaged(source, [args.build / "bin/strait", "write", "--format=dxil", text, "-o", result])


def run_root(args: argparse.Namespace, source: Path, result: Path) -> None:
    parts, edited = parts_of(source.read_bytes()), result.with_suffix(".root")
    parts["RTS0"] = edit_root_signature(random.Random(f"{args.seed} {source.name}"), parts["RTS0"])
    edited.write_bytes(unsigned_container(parts))
    run_damaged(source, [args.build / "bin/strait", "dxil", "opt", edited, "-o", result])


def run_stock(args: argparse.Namespace, source: Path, result: Path) -> None:
    text = unpack(args, source, result)
    done = subprocess.run(
        [
            args.opt,
            f"-load-pass-plugin={args.build}/lib/StraitWriter.so",
            f"-passes=default<O2>,strait-write<format=dxil;out={result}>",
            "-disable-output",
            text,
        ],
        capture_output=True,
        text=True,
    )
    if done.returncode:
        print(done.stderr, end="", file=sys.stderr)


def run_route(args: argparse.Namespace, route: str, sources: list[Path], folder: Path) -> None:
    if run := {"stock": run_stock, "edit": run_edit, "root": run_root}.get(route):
        for source in sources:
            run(args, source, folder / source.name)
        return
    routes: dict[str, list[str]] = {
        "none": [],
        "O2": ["--passes=default<O2>"],
        "count": ["--passes=count-blocks", f"--load-pass-plugin={args.build}/lib/CountBlocks.so"],
    }
    options = routes.get(route, [f"--passes={route}"])
    command = [args.build / "bin/strait", "dxil", "opt", "-j1", "-o", folder]
    subprocess.run([*command, *options, *sources])


def run_on_cpu(args: argparse.Namespace, shader: Path) -> bytes | None:
    try:
        done = subprocess.run([args.build / "bin/dxil-run", shader], capture_output=True, timeout=3)
    except subprocess.TimeoutExpired:
        return None
    return None if done.returncode else done.stdout


def judge(args: argparse.Namespace, source: Path, result: Path, compare_parts: bool) -> str:
    if not result.exists():
        return "refused"
    signed = result.with_suffix(".signed")
    verdict = subprocess.run(
        [args.dxv, result, "-o", signed], capture_output=True, text=True, errors="replace"
    )
    if verdict.returncode:
        print(f"{result.name}: INVALID\n{(verdict.stdout + verdict.stderr)[:600]}")
        if (changes := result.with_suffix(".edit")).exists():
            print(changes.read_text())
        return "invalid"
    if signed.read_bytes() != result.read_bytes():
        print(f"{result.name}: dxv gives another digest")
        return "invalid"
    if args.run and (outputs := [run_on_cpu(args, source), run_on_cpu(args, result)])[0]:
        if outputs[0] != outputs[1]:
            print(f"{result.name}: writes other values")
            return "valid, but writes other values"
        return "valid, and writes the same"
    if compare_parts and (tags := changed_parts(source.read_bytes(), result.read_bytes())):
        print(f"{result.name}: differs from DXC's in", *tags)
        return "valid, with other parts than DXC's"
    return "valid"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dxv", type=Path, required=True)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--opt", default="opt-22")
    parser.add_argument("--route", nargs="+", default=["none", "O2"])
    parser.add_argument("--every", type=int, default=1, help="take only every Nth container")
    parser.add_argument("--seed", type=int, default=0, help="for the routes `edit` and `root`")
    parser.add_argument("--run", action="store_true", help="compare both shaders on the CPU")
    parser.add_argument("corpus", type=Path)
    args = parser.parse_args()

    corpus = sorted(args.corpus.glob("*.dxil"))[:: args.every]
    invalid = 0
    for route in args.route:
        sources = [s for s in corpus if route != "root" or "RTS0" in parts_of(s.read_bytes())]
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            run_route(args, route, sources, folder)
            # Strait must also be able to read what it has written.
            again = [args.build / "bin/strait", "dxil", "opt", "-j1", "-o", folder / "again/"]
            invalid += subprocess.run([*again, *folder.glob("*.dxil")]).returncode
            verdicts = Counter(
                judge(args, source, folder / source.name, route == "none") for source in sources
            )
        print(f"{route}: of {len(sources)},", dict(verdicts), flush=True)
        invalid += verdicts["invalid"]
    return 1 if invalid or not corpus else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Draws random calls, and holds the verdict of `strait check` against llc's.

strait, strait-sample-calls and llc must be on PATH.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path


def compiles(path: Path, flags: list[str]) -> bool:
    command = ["prlimit", "--cpu=5", "--as=4000000000", "--core=0", "llc", *flags, str(path)]
    # Without this, llc takes longer to print its stack than to fail.
    command += ["-disable-symbolication", "-o", "-"]
    return subprocess.run(command, capture_output=True).returncode == 0


def advice_works(path: Path, flags: list[str], fix: str) -> bool:
    """Follows a fix that names features or a CPU."""
    cpu = re.match(r"compile (?:for |with -mcpu=)(\w+)", fix)
    features = re.search(r'add "([^"]+)"|-mattr=(\+\w+)|with (\+\w+)', fix)
    text = path.read_text()
    if cpu:
        text = re.sub(r'(?<="target-cpu"=")[^"]+', cpu[1], text)
        flags = [f"-mcpu={cpu[1]}", flags[1]]
    if attribute := re.search(r'the attribute ("\w+")', fix):
        text = text.replace('"target-cpu"', f'{attribute[1]} "target-cpu"')
    path = path.with_suffix(".fixed")
    path.write_text(text)
    if features:
        flags = [*flags, f"-mattr={features[features.lastindex or 0]}"]
    return compiles(path, flags)


def judge(path: Path, tally: Counter[str], seconds: list[float], verbose: bool) -> str | None:
    """Returns what is wrong with the verdict on one file."""
    text = path.read_text()
    flags = text.splitlines()[0].split()[1:]
    start = time.perf_counter()
    run = subprocess.run(["strait", "check", "--sarif=-", *flags, path], capture_output=True)
    elapsed = time.perf_counter() - start
    results = json.loads(run.stdout)["runs"][0]["results"]
    errors = [r for r in results if r["level"] == "error"]
    tally.update([f"{r['level']} {r['ruleId']}" for r in results] or ["no finding"])
    if verbose:
        for result in results:
            print(f"{path.name} {elapsed:.2f} s {flags[0]} {result['message']['text']}")

    if compiles(path, flags):
        return "false alarm" if errors else None
    if not errors:
        return "missed abort"
    if re.findall(r"@(llvm\.[\w.]+)", text)[0] not in errors[0]["message"]["text"]:
        return "the call is not named"
    if errors[0]["ruleId"] != "missing-feature":
        return None
    seconds.append(elapsed)
    return None if advice_works(path, flags, errors[0]["properties"]["fix"]) else "the fix fails"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="print every finding")
    args = parser.parse_args()

    tally: Counter[str] = Counter()
    seconds: list[float] = []
    wrong = 0
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["strait-sample-calls", folder, str(args.count), str(args.seed)], check=True)
        for index in range(args.count):
            path = Path(folder, f"{index}.ll")
            if fault := judge(path, tally, seconds, args.verbose):
                wrong += 1
                print(f"{fault}: {path.name}\n{path.read_text()}", flush=True)

    for name, count in sorted(tally.items()):
        print(f"{count:5} {name}")
    if seconds:
        seconds.sort()
        median = seconds[len(seconds) // 2]
        print(f"a feature is named in {median:.2f} s, at worst {seconds[-1]:.2f} s")
    print(f"{args.count - wrong} of {args.count} agree with llc")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())

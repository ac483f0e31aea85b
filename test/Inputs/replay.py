"""replay.py PAGE: each `$` command in its console blocks prints just what follows it."""

import re
import subprocess
import sys
from pathlib import Path

blocks = re.findall(r"^```console\n(.*?)^```$", Path(sys.argv[1]).read_text(), re.M | re.S)
steps = re.split(r"^\$ ", "".join(blocks), flags=re.M)[1:]
assert steps
for step in steps:
    command, _, shown = step.partition("\n")
    run = subprocess.run(command, shell=True, capture_output=True, text=True)
    printed = run.stdout + run.stderr
    assert printed == shown, f"{command} prints\n{printed}"
    assert bool(run.returncode) == ("error:" in shown), command

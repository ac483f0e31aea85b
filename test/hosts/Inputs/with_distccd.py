"""with_distccd.py COMMAND...: runs it with a distcc daemon of its own, on loopback.

The daemon may not run as root, so it gets a copy of each plugin that anyone can read.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

ADDRESS = "127.0.0.1"

with tempfile.TemporaryDirectory(dir="/tmp") as folder, socket.socket() as free:
    os.chmod(folder, 0o755)
    command = []
    for word in sys.argv[1:]:
        flag, _, plugin = word.partition("=")
        if flag == "-fpass-plugin":
            word = f"{flag}={shutil.copy(plugin, folder)}"
        command.append(word)
    compilers = Path(folder, "compilers")
    compilers.write_text(f"{shutil.which('clang')}\n")

    free.bind((ADDRESS, 0))
    port = free.getsockname()[1]
    free.close()
    options = [f"--listen={ADDRESS}", f"--allow={ADDRESS}", f"--port={port}", "--jobs=1"]
    options += ["--user=nobody"] if os.geteuid() == 0 else []
    daemon = subprocess.Popen(
        ["distccd", "--daemon", "--no-detach", "--log-stderr", "--log-level=info", *options],
        env={**os.environ, "DISTCC_CMDLIST": str(compilers), "TMPDIR": "/tmp"},
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        if not any("listening on" in line for line in daemon.stderr):
            sys.exit("distccd did not start")
        client = {"DISTCC_HOSTS": f"{ADDRESS}:{port}", "DISTCC_FALLBACK": "0", "DISTCC_DIR": folder}
        subprocess.run(command, env={**os.environ, **client}, check=True)
    finally:
        daemon.terminate()
        daemon.wait()

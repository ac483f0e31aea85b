#!/usr/bin/env bash
# Fuzzes the container code with libFuzzer and the sanitisers: fuzz.sh [SECONDS] [CORPUS]
# It needs a finished build in build/, and Debian's libclang-rt-22-dev.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The library is one object, so the instrumented files have to override their copies in it.
clang++-22 -std=c++20 -O1 -g -fno-rtti -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  -I. -Iinclude -isystem "$(llvm-config-22 --includedir)" -o "$work/fuzz" \
  utils/dxil/Fuzz.cpp writer/dxil/container/{Bytes,Container,RootSignature,RuntimeData}.cpp \
  -Wl,--allow-multiple-definition build/lib/libStrait{DXIL,Write}.a -L"$(llvm-config-22 --libdir)" -lLLVM

# The seeds are unsigned containers, since no mutation keeps a digest, and their parts.
mkdir "$work/seeds"
PYTHONPATH=utils/dxil python3 - "${2:-test/writer/dxil/Inputs}" "$work/seeds" <<'END'
import sys
from pathlib import Path
from containers import parts_of, unsigned_container
for source in Path(sys.argv[1]).glob("*.dxil"):
    parts = parts_of(source.read_bytes())
    for tag, data in {"all": unsigned_container(parts), **parts}.items():
        if tag in ("all", "RDAT", "RTS0"):
            Path(sys.argv[2], f"{source.stem}.{tag}").write_bytes(data)
END
"$work/fuzz" -max_total_time="${1:-60}" -max_len=8192 -artifact_prefix=build/ "$work/seeds"

"""check.py OLD_LLVM_BIN CONTAINER... [--same-parts-as FOLDER]

Checks containers with no code of Strait's: the digest, the hash, and, on what the real
LLVM 3.8.1 makes of each module, the rules that an optimiser is most likely to break.
"""

import argparse
import hashlib
import math
import re
import struct
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[4] / "utils/dxil"))
from containers import bitcode_of, changed_parts, parts_of  # noqa: E402

FORBIDDEN = {
    "an instruction that DXIL lacks": r"= (insertvalue|ptrtoint|inttoptr|va_arg) |^\s+fence ",
    "a byte offset": r"getelementptr (inbounds )?\(?i8,",
    "a GEP without its leading zero": r"= getelementptr [^\n]*\* [^,\n]+, i\d+ (?!0\b)",
    "an integer of an illegal width": r"^  %\S+ = (?!call|bitcast)[^\n]* i(?!(1|16|32|64)\b)\d+\b",
    "a generic intrinsic": r"@llvm\.(?!lifetime)",
    "undef in arithmetic": r"^  %\S+ = (?!call|phi|insertelement|shufflevector)[^\n]*\bundef\b",
    "a groupshared pointer in a merge": r"= (phi|select) [^\n]*addrspace\(3\)\*",
    "a handle in a merge": r"= (phi|select) [^\n]*%dx\.types\.Handle",
    "a private global": r"= private ",
    "a renamed struct": r"%dx\.types\.\w+\.\d+ =",
    "debug info": r"!dbg|!llvm\.dbg",
    "Strait's own marks": r'!strait\.|convergent|volatile|"dx\.\w+"( |$)',
    "an unknown attachment": r", !(?!(tbaa|range|noalias|alias\.scope|dx\.|llvm\.loop))[a-z]",
}


def digest(data):
    """MD5's compression, with the ending of proposal INF-0004."""
    whole, rest = data[: len(data) & ~63], data[len(data) & ~63 :] + b"\x80"
    if len(rest) > 56:
        whole, rest = whole + rest.ljust(64, b"\0"), b""
    whole += struct.pack("<I56sI", 8 * len(data), rest, 2 * len(data) + 1)
    state = [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476]
    for block in struct.iter_unpack("<16I", whole):
        a, b, c, d = state
        for i in range(64):
            mix, word, shifts = [
                (b & c | ~b & d, i, (7, 12, 17, 22)),
                (d & b | ~d & c, 5 * i + 1, (5, 9, 14, 20)),
                (b ^ c ^ d, 3 * i + 5, (4, 11, 16, 23)),
                (c ^ (b | ~d), 7 * i, (6, 10, 15, 21)),
            ][i // 16]
            x = (a + mix + int(abs(math.sin(i + 1)) * 2**32) + block[word % 16]) % 2**32
            turned = x << shifts[i % 4] | x >> 32 - shifts[i % 4]
            a, b, c, d = d, (b + turned) % 2**32, b, c
        state = [(x + y) % 2**32 for x, y in zip(state, (a, b, c, d), strict=True)]
    return struct.pack("<4I", *state)


def faults(container, tools):
    parts = parts_of(container)
    if container[4:20] != digest(container[20:]):
        yield "a wrong digest"
    if "HASH" in parts and parts["HASH"][4:] != hashlib.md5(bitcode_of(parts["DXIL"])).digest():
        yield "a wrong hash"
    for tag in sorted({"DXIL", "ILDB", "STAT"} & set(parts)):
        bitcode = bitcode_of(parts[tag])
        done = subprocess.run([tools / "opt", "-verify", "-S"], input=bitcode, capture_output=True)
        if done.returncode or done.stderr:
            yield f"{tag} that LLVM 3.8.1 rejects: {done.stderr}"
        if tag == "DXIL":
            text = done.stdout.decode()
    command = ["strait-records", "3.7", "/dev/stdin"]
    records = subprocess.run(command, input=bitcode_of(parts["DXIL"]), capture_output=True)
    if records.returncode and not args.from_dxc:
        yield f"records that LLVM 3.7 lacks: {records.stderr}"
    for fault, pattern in FORBIDDEN.items():
        if found := re.search(pattern, text, re.M):
            yield f"{fault}: {found[0]}"
    for name in re.findall(r'^declare [^@]*(@"[^"]*"|@[\w.]+)', text, re.M):
        if text.count(name + "(") == 1:
            yield f"an unused declaration: {name}"
    if "RDAT" not in parts and re.search(r"^\s+(%\S+ = [^\n]*<\d+ x|unreachable)", text, re.M):
        yield "what only a library may have"


parser = argparse.ArgumentParser()
parser.add_argument("tools", type=Path)
parser.add_argument("containers", type=Path, nargs="+")
parser.add_argument("--same-parts-as", type=Path)
parser.add_argument("--from-dxc", action="store_true", help="allow its wider choice of records")
args = parser.parse_args()
report = []
for path in args.containers:
    data = path.read_bytes()
    report += [f"{path.name} has {fault}" for fault in faults(data, args.tools)]
    if args.same_parts_as:
        changed = changed_parts((args.same_parts_as / path.name).read_bytes(), data)
        report += [f"{path.name} has another {tag} part than DXC made" for tag in changed]
sys.exit("\n".join(report) or 0)

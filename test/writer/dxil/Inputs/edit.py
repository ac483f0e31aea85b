"""edit.py IN OUT [TAG=WORD,... | TAG=]...: replaces, adds or removes parts, and leaves no digest.

With OUT as "-", prints the first TAG's words instead.
"""

import struct
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[4] / "utils/dxil"))
from containers import parts_of, unsigned_container  # noqa: E402

source, output, *changes = sys.argv[1:]
parts = parts_of(Path(source).read_bytes())
if output == "-":
    data = parts[changes[0]]
    print(*(word for (word,) in struct.iter_unpack("<i", data + bytes(-len(data) % 4))))
    sys.exit()
for change in changes:
    tag, words = change.split("=")
    parts.pop(tag, None)
    if words:
        parts[tag] = b"".join(struct.pack("<i", int(word)) for word in words.split(","))
Path(output).write_bytes(unsigned_container(parts))

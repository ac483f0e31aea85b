"""Reads and writes DXIL containers, sharing no code with Strait."""

import struct


def parts_of(container: bytes) -> dict[str, bytes]:
    (count,) = struct.unpack_from("<I", container, 28)
    parts = {}
    for offset in struct.unpack_from(f"<{count}I", container, 32):
        tag, size = struct.unpack_from("<4sI", container, offset)
        parts[tag.decode()] = container[offset + 8 : offset + 8 + size]
    return parts


def bitcode_of(program: bytes) -> bytes:
    offset, size = struct.unpack_from("<II", program, 16)
    return program[8 + offset : 8 + offset + size]


def unsigned_container(parts: dict[str, bytes]) -> bytes:
    start = 32 + 4 * len(parts)
    offsets, body = b"", b""
    for tag, data in parts.items():
        offsets += struct.pack("<I", start + len(body))
        body += struct.pack("<4sI", tag.encode(), len(data)) + data
    return struct.pack("<4s16xHHII", b"DXBC", 1, 0, start + len(body), len(parts)) + offsets + body


def changed_parts(before: bytes, after: bytes) -> list[str]:
    """The parts, other than the code and its hash, in which two containers differ."""
    old, new = parts_of(before), parts_of(after)
    return sorted(tag for tag in {*old, *new} - {"DXIL", "HASH"} if old.get(tag) != new.get(tag))

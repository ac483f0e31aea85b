#!/usr/bin/env python3
"""Makes weak the symbols of LLVM that a plugin needs as soon as it is loaded.

Another release of LLVM lacks some of them, and the loader would give up before
support/Host.cpp could say why. No linker has an option for this.
Functions that are only called are bound later, and stay as they are.
"""

import struct
import sys
from pathlib import Path

ELF64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
SECTION = struct.Struct("<I20xQQ24x")  # name, offset, size
RELOCATION = struct.Struct("<12xI8x")  # symbol
SYMBOL = struct.Struct("<IBxH16x")  # name, binding and type, section
WEAK = 2


def weaken(elf: bytearray) -> None:
    def string(at: int) -> bytes:
        return bytes(elf[at : elf.index(0, at)])

    table, count, names = struct.unpack_from("<Q12xHH", elf, 0x28)
    headers = list(SECTION.iter_unpack(elf[table : table + count * SECTION.size]))
    sections = {string(headers[names][1] + name): (at, size) for name, at, size in headers}

    start, size = sections[b".rela.dyn"]
    for (index,) in RELOCATION.iter_unpack(elf[start : start + size]):
        at = sections[b".dynsym"][0] + index * SYMBOL.size
        name, info, defined_in = SYMBOL.unpack_from(elf, at)
        symbol = string(sections[b".dynstr"][0] + name)
        # That one is there to make the load fail, in a host built with assertions.
        if not defined_in and b"4llvm" in symbol and b"ABIBreakingChecks" not in symbol:
            elf[at + 4] = WEAK << 4 | info & 0xF


if __name__ == "__main__":
    plugin = Path(sys.argv[1])
    contents = bytearray(plugin.read_bytes())
    if contents.startswith(ELF64_LITTLE_ENDIAN):
        weaken(contents)
        plugin.write_bytes(contents)

#!/usr/bin/env python3
"""Compiles format 7 bitcode to PTX with NVIDIA's libNVVM. It needs no GPU."""

import argparse
import ctypes
import sys
from pathlib import Path

from toolchain import TOOLS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bitcode", type=Path)
    parser.add_argument("--arch", default="compute_75")
    parser.add_argument("--nvvm", type=Path, default=TOOLS / "nvvm/nvvm", help="CUDA's nvvm folder")
    options = parser.parse_args()
    nvvm = ctypes.CDLL(str(options.nvvm / "lib64/libnvvm.so"))
    program = ctypes.c_void_p()

    def text(what: str) -> str:
        size = ctypes.c_size_t()
        getattr(nvvm, f"nvvmGet{what}Size")(program, ctypes.byref(size))
        buffer = ctypes.create_string_buffer(size.value + 1)
        getattr(nvvm, f"nvvmGet{what}")(program, buffer)
        return buffer.value.decode(errors="replace")

    def check(status: int) -> None:
        if status:
            sys.exit(f"libNVVM: status {status}\n{text('ProgramLog')}")

    check(nvvm.nvvmCreateProgram(ctypes.byref(program)))
    for add, path in [
        (nvvm.nvvmAddModuleToProgram, options.bitcode),
        (nvvm.nvvmLazyAddModuleToProgram, options.nvvm / "libdevice/libdevice.10.bc"),
    ]:
        data = path.read_bytes()
        check(add(program, data, ctypes.c_size_t(len(data)), path.name.encode()))
    flags = (ctypes.c_char_p * 1)(f"-arch={options.arch}".encode())
    check(nvvm.nvvmVerifyProgram(program, 1, flags))
    check(nvvm.nvvmCompileProgram(program, 1, flags))
    print(text("ProgramLog"), end="", file=sys.stderr)
    print(text("CompiledResult"), end="")


if __name__ == "__main__":
    main()

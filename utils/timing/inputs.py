"""Makes each input at four sizes, in the current folder."""

import re
from pathlib import Path

from measure import ROOT, run

SIZES = ["empty", "small", "large", "10x"]
SOURCES = {
    "empty": "",
    "small": "#define STB_PERLIN_IMPLEMENTATION\n#include <stb/stb_perlin.h>\n",
    "large": """
        #include <string.h>
        #define STB_HERRINGBONE_WANG_TILE_IMPLEMENTATION
        #define STB_HEXWAVE_IMPLEMENTATION
        #define STB_DS_IMPLEMENTATION
        #define STB_RECT_PACK_IMPLEMENTATION
        #include <stb/stb_herringbone_wang_tile.h>
        #include <stb/stb_hexwave.h>
        #include <stb/stb_ds.h>
        #include <stb/stb_rect_pack.h>
        #include <stb/stb_vorbis.h>
    """,
}
SHADER_STEPS = {"empty": 0, "small": 100, "large": 5000, "10x": 50000}


def make_modules(large: Path | None) -> None:
    """SIZE.c, and SIZE.bc and SIZE.ll, which are optimised but not vectorised."""
    for size, text in SOURCES.items():
        Path(f"{size}.c").write_text(f'#include "{large}"\n' if large and size == "large" else text)
        run(f"clang -w -O2 -fno-vectorize -fno-slp-vectorize -S -emit-llvm {size}.c")

    text = Path("large.ll").read_text()
    defined = set(re.findall(r"^(?:define .*?)?(@[\w.]+)(?:\(| = (?!external))", text, re.M))
    for copy in range(10):
        parts = re.split(r"(@[\w.]+)", text)
        renamed = (f"{part}.copy{copy}" if part in defined else part for part in parts)
        Path(f"copy{copy}.ll").write_text("".join(renamed))
    run("llvm-link -S copy?.ll -o 10x.ll")
    for size in SIZES:
        run(f"llvm-as {size}.ll")


def make_shaders() -> None:
    """SIZE.shader.bc and SIZE.dxil: the example, with a hash of so many steps."""
    example = (ROOT / "examples/squares.ll").read_text()
    for size, steps in SHADER_STEPS.items():
        lines = ["%x0 = mul i32 %id, %id"]
        lines += [f"%x{n + 1} = {('xor', 'mul')[n % 2]} i32 %x{n}, {n + 2}" for n in range(steps)]
        lines += [f"%square = add i32 %x{steps}, %id"]
        text = example.replace("%square = mul i32 %id, %id", "\n".join(lines))
        Path(f"{size}.shader.ll").write_text(text)
        run(f"llvm-as {size}.shader.ll")
        run(f"strait write {size}.shader.bc --format=dxil -o {size}.dxil")

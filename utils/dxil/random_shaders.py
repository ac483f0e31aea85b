#!/usr/bin/env python3
"""Tests the legaliser on random compute shaders that are full of what DXIL forbids.

    random_shaders.py [--count N] [--seed S] [--dxv DXV]

Each shader runs on the CPU as it was written, after packing, and after default<O2> and
packing again. All three must write the same buffer.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from pathlib import Path

WIDTHS = [3, 8, 16, 24, 32, 32, 33, 48, 64]
OPERATORS = ["add", "sub", "mul", "xor", "shl", "lshr", "ashr", "udiv", "sdiv", "srem", "icmp"]
# Each object, its size in words, and its address space.
OBJECTS = [("%flat", 8, ""), ("%grid", 12, ""), ("%mixed", 16, ""), ("%bytes", 8, "")]
SHARED = [("@left", 8, " addrspace(3)"), ("@right", 8, " addrspace(3)")]
NATIVE_LAYOUT = 'target datalayout = "e-p:32:32-i16:16-i64:32"'
HEAD = """
target triple = "dxil-ms-dx"
%dx.types.Handle = type { ptr }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%Mixed = type { i32, [3 x float], [2 x { i32, [2 x i32] }], i64, [4 x i32] }
@left = addrspace(3) global [8 x i32] undef
@right = addrspace(3) global [2 x [4 x float]] undef
@table = private constant [8 x i8] c"\\01\\20\\83\\44\\F5\\06\\77\\08"
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!2 = !{!"cs", i32 6, i32 2}
!3 = !{ptr @main, !"main", null, !0, !{i32 4, !{i32 1, i32 1, i32 1}}}
!0 = !{null, !{!1}, null, null}
!1 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
define void @main() {
entry:
  %flat = alloca [8 x i32], align 8
  %grid = alloca [3 x [4 x i32]], align 8
  %mixed = alloca %Mixed, align 8
  %bytes = alloca [32 x i8], align 8
  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
"""


class Shader:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.words: list[str] = []
        self.block = "entry"
        self.outputs = 0

    def let(self, text: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"  {name} = {text}")
        return name

    def word(self) -> str:
        return self.random.choice(self.words)

    def resize(self, value: str, old: int, new: int) -> str:
        if old == new:
            return value
        cast = "trunc" if new < old else self.random.choice(["zext", "sext"])
        return self.let(f"{cast} i{old} {value} to i{new}")

    def integer(self, width: int) -> str:
        if self.random.random() < 0.2:
            edges = [0, 1, -1, -(1 << (width - 1)), (1 << (width - 1)) - 1]
            return str(self.random.choice(edges))
        value = self.resize(self.word(), 32, width)
        return self.let(f"mul i{width} {value}, {self.random.getrandbits(width - 1) | 1}")

    def condition(self) -> str:
        return self.let(f"icmp slt i32 {self.word()}, {self.word()}")

    def output(self, value: str, width: int = 32) -> None:
        if width > 32:
            self.output(self.resize(self.let(f"lshr i{width} {value}, 32"), width, 32))
        value = self.resize(value, width, 32)
        self.lines.append(
            f"  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h, "
            f"i32 {4096 + 4 * self.outputs}, i32 undef, i32 {value}, "
            "i32 undef, i32 undef, i32 undef, i8 1)"
        )
        self.outputs += 1
        self.words.append(self.let(f"xor i32 {value}, {self.word()}"))

    def arithmetic(self) -> None:
        width = self.random.choice(WIDTHS)
        ty, left, right = f"i{width}", self.integer(width), self.integer(width)
        name = self.random.choice(OPERATORS)
        if name == "icmp":
            order = self.random.choice(["slt", "ugt", "eq", "sge"])
            test = self.let(f"icmp {order} {ty} {left}, {right}")
            return self.output(self.let(f"select i1 {test}, {ty} {left}, {ty} 1"), width)
        if name in ("shl", "lshr", "ashr"):
            right = self.let(f"urem {ty} {right}, {width}")
        elif name in ("udiv", "sdiv", "srem"):
            right = self.let(f"or {ty} {self.let(f'lshr {ty} {right}, 2')}, 1")
        self.output(self.let(f"freeze {ty} {self.let(f'{name} {ty} {left}, {right}')}"), width)

    def intrinsic(self) -> None:
        width = self.random.choice(WIDTHS)
        ty = f"i{width}"
        a, b, c = (f"{ty} {self.integer(width)}" for _ in range(3))
        calls = {
            "smin smax umin umax uadd.sat usub.sat sadd.sat ssub.sat": f"{a}, {b}",
            "ctlz cttz abs": f"{a}, i1 false",
            "ctpop bitreverse" + (" bswap" if width % 16 == 0 else ""): a,
            "fshl fshr": f"{a}, {b}, {c}",
            "uadd sadd usub ssub umul smul": "",
        }
        names, arguments = self.random.choice(list(calls.items()))
        name = self.random.choice(names.split())
        if arguments:
            return self.output(self.let(f"call {ty} @llvm.{name}.{ty}({arguments})"), width)
        pair = f"{{{ty}, i1}}"
        result = self.let(f"call {pair} @llvm.{name}.with.overflow.{ty}({a}, {b})")
        self.output(self.let(f"extractvalue {pair} {result}, 0"), width)
        self.output(self.let(f"extractvalue {pair} {result}, 1"), 1)

    def vector(self) -> None:
        lanes, width = self.random.choice([(2, 32), (4, 8), (2, 16), (8, 8), (4, 16)])
        ty, whole = f"<{lanes} x i{width}>", lanes * width
        a, b = (self.let(f"bitcast i{whole} {self.integer(whole)} to {ty}") for _ in range(2))
        suffix = f"v{lanes}i{width}"
        mixed = self.let(f"call {ty} @llvm.umax.{suffix}({ty} {a}, {ty} {b})")
        order = ", ".join(f"i32 {self.random.randrange(2 * lanes)}" for _ in range(lanes))
        mixed = self.let(f"shufflevector {ty} {mixed}, {ty} {a}, <{lanes} x i32> <{order}>")
        mixed = self.let(f"sub {ty} {mixed}, {b}")
        self.output(self.let(f"bitcast {ty} {mixed} to i{whole}"), whole)
        self.output(self.let(f"call i{width} @llvm.vector.reduce.add.{suffix}({ty} {a})"), width)
        bits = self.let(f"icmp ult {ty} {a}, {b}")
        self.output(self.let(f"bitcast <{lanes} x i1> {bits} to i{lanes}"), lanes)

    def address(self, choices: list[tuple[str, int, str]], size: int) -> str:
        """A pointer to `size` bytes, with a constant or a variable offset."""
        pointer, words, space = self.random.choice(choices)
        step = min(size, 4)
        places = (4 * words - size) // step + 1
        if self.random.random() < 0.4:
            offset = step * self.random.randrange(places)
            return self.let(f"getelementptr i8, ptr{space} {pointer}, i32 {offset}")
        index = self.let(f"urem i32 {self.word()}, {places}")
        back = self.random.randrange(3)
        index = self.let(f"mul i32 {self.let(f'sub i32 {index}, {back}')}, {step}")
        pointer = self.let(f"getelementptr i8, ptr{space} {pointer}, i32 {step * back}")
        return self.let(f"getelementptr i8, ptr{space} {pointer}, i32 {index}")

    def memory(self) -> None:
        choices = self.random.choice([OBJECTS, OBJECTS, SHARED])
        ptr = "ptr" + choices[0][2]
        kinds = [("i32", 32), ("i32", 32), ("i64", 64), ("<2 x i32>", 64)]
        ty, width = self.random.choice(kinds + [("i8", 8), ("i16", 16)] * (choices is OBJECTS))
        pointer = self.address(choices, width // 8)
        if self.random.random() < 0.4:
            other = self.address(choices, width // 8)
            pointer = self.let(f"select i1 {self.condition()}, {ptr} {other}, {ptr} {pointer}")
        alignment = min(width // 8, 4)
        if self.random.random() < 0.5:
            value = self.let(f"bitcast i{width} {self.integer(width)} to {ty}")
            self.lines.append(f"  store {ty} {value}, {ptr} {pointer}, align {alignment}")
        else:
            value = self.let(f"load {ty}, {ptr} {pointer}, align {alignment}")
            self.output(self.let(f"bitcast {ty} {value} to i{width}"), width)

    def copy(self) -> None:
        size = self.random.choice([4, 12, 20])
        to, source = self.address(OBJECTS, size), self.address(OBJECTS, size)
        length = self.random.choice([str(size), self.let(f"and i32 {self.word()}, {size}")])
        name, what = self.random.choice([("memmove.p0", f"ptr {source}"), ("memset", f"i8 {size}")])
        self.lines.append(f"  call void @llvm.{name}.p0.i32(ptr {to}, {what}, i32 {length}, i1 0)")

    def lookup(self) -> None:
        pointer = self.let(
            f"getelementptr i8, ptr @table, i32 {self.let(f'and i32 {self.word()}, 7')}"
        )
        self.output(self.let(f"load i8, ptr {pointer}"), 8)

    def loop(self) -> None:
        """Walks a pointer to the end of an object, and carries a struct along."""
        start, words, space = self.random.choice(OBJECTS[:2] + SHARED)
        end = self.let(f"getelementptr i8, ptr{space} {start}, i32 {4 * words}")
        first = self.let(f"insertvalue {{i32, i8}} {{i32 0, i8 5}}, i32 {self.word()}, 0")
        n = len(self.lines)
        self.lines += [
            f"  br label %loop{n}\nloop{n}:",
            f"  %p{n} = phi ptr{space} [{start}, %{self.block}], [%next{n}, %loop{n}]",
            f"  %s{n} = phi {{i32, i8}} [{first}, %{self.block}], [%sum{n}, %loop{n}]",
            f"  %old{n} = extractvalue {{i32, i8}} %s{n}, 0",
            f"  %x{n} = load i32, ptr{space} %p{n}",
            f"  store i32 %old{n}, ptr{space} %p{n}",
            f"  %new{n} = add i32 %old{n}, %x{n}",
            f"  %sum{n} = insertvalue {{i32, i8}} %s{n}, i32 %new{n}, 0",
            f"  %next{n} = getelementptr i8, ptr{space} %p{n}, i32 4",
            f"  %more{n} = icmp ult ptr{space} %next{n}, {end}",
            f"  br i1 %more{n}, label %loop{n}, label %after{n}\nafter{n}:",
        ]
        self.block = f"after{n}"
        self.output(self.let(f"extractvalue {{i32, i8}} %sum{n}, 1"), 8)

    def text(self) -> str:
        for index in range(4):
            loaded = self.let(
                "call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32"
                f"(i32 68, %dx.types.Handle %h, i32 {4 * index}, i32 undef)"
            )
            small = self.let(f"extractvalue %dx.types.ResRet.i32 {loaded}, 0")
            self.words.append(self.let(f"mul i32 {small}, {self.random.getrandbits(31)}"))
        slots = [
            (f"ptr{space}", self.let(f"getelementptr i32, ptr{space} {name}, i32 {index}"))
            for name, words, space in OBJECTS + SHARED
            for index in range(words)
        ]
        for ptr, slot in slots:
            self.lines.append(f"  store i32 {self.integer(32)}, {ptr} {slot}")
        steps = [self.arithmetic, self.intrinsic, self.memory] * 3
        for _ in range(24):
            self.random.choice([*steps, self.vector, self.copy, self.lookup, self.loop])()
        for ptr, slot in self.random.sample(slots, 20):
            self.output(self.let(f"load i32, {ptr} {slot}"))
        # Every third shader has native 16-bit types.
        layout = NATIVE_LAYOUT if self.random.random() < 1 / 3 else ""
        return layout + HEAD + "\n".join(self.lines) + "\n  ret void\n}\n"


def check(seed: int, folder: Path, tools: Path, dxv: Path | None) -> bool:
    source, packed, optimised = (folder / name for name in ("s.ll", "s.dxil", "o.dxil"))
    source.write_text(Shader(seed).text())
    commands: list[list[str | Path]] = [
        [tools / "strait", "write", source, "--format=dxil", "-o", packed],
        [tools / "strait", "dxil", "opt", packed, "--passes=default<O2>", "-o", optimised],
    ]
    if dxv:
        commands += [[dxv, packed], [dxv, optimised]]
    commands.append([tools / "dxil-run", source, packed, optimised])
    for command in commands:
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        if done.returncode:
            return False
    _, *results = done.stdout.split("shader\n")
    return results[0] != "" and results == results[:1] * 3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--dxv", type=Path, help="also have DXC's validator judge each container")
    parser.add_argument("--print", action="store_true", help="only print the first shader")
    args = parser.parse_args()
    if args.print:
        print(Shader(args.seed).text())
        return 0
    with tempfile.TemporaryDirectory() as folder:
        seeds = range(args.seed, args.seed + args.count)
        failed = [s for s in seeds if not check(s, Path(folder), args.build / "bin", args.dxv)]
    print(
        f"{args.count - len(failed)} of {args.count} agree", *(f"\nseed {s} fails" for s in failed)
    )
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

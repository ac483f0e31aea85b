#!/usr/bin/env python3
"""Runs each lowered operation on edge and random values. What an old release
makes of Strait's output must compute the same as LLVM 22's own back end."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from toolchain import FORMATS, LLVM, Failure, Release, for_each, link_and_run, run, verify, write

DRIVER = Path(__file__).resolve().parent / "Inputs/expansions.c"
INTEGERS = ["i8", "i13", "i32", "i64", "i128", "<4 x i16>", "<3 x i32>"]
FLOATS = ["float", "double", "<4 x float>"]
MASK = "<4 x i1>"

# A case is the type of its inputs %a, %b and %c, the type of its result %r, and
# its code, which may also use the four-lane mask %m and the 64 bytes at %memory.
Case = tuple[str, str, str]


def like(shape: str, element: str) -> str:
    return re.sub(r"\w+(?=>?$)", element, shape)


def splat(shape: str, value: object) -> str:
    return f"splat ({shape.split()[-1][:-1]} {value})" if "<" in shape else str(value)


def call(t: str, result: str, name: str, operands: str, before: str = "") -> Case:
    operands = re.sub(r"(^|, )%", rf"\1{t} %", operands)
    return t, result, f"{before}\n%r = call {result} @llvm.{name}({operands})"


def pair(t: str, second: str, name: str, operands: str) -> Iterator[Case]:
    both = f"{{{t}, {second}}}"
    for index, result in enumerate([t, second]):
        code = call(t, both, name, operands)[2].replace("%r", "%p")
        yield t, result, f"{code}\n%r = extractvalue {both} %p, {index}"


def integer_cases() -> Iterator[Case]:
    for t in INTEGERS:
        for name in [
            "smin",
            "smax",
            "umin",
            "umax",
            "sadd.sat",
            "ssub.sat",
            "uadd.sat",
            "usub.sat",
        ]:
            yield call(t, t, name, "%a, %b")
        for name in ["fshl", "fshr"]:
            for operands in ["%a, %b, %c", "%a, %a, %c", f"%a, %b, {t} {splat(t, 5)}"]:
                yield call(t, t, name, operands)
        for name in ["sshl.sat", "ushl.sat"]:
            yield call(t, t, name, "%a, %n", f"%n = and {t} %b, {splat(t, 7)}")
        for name in ["scmp", "ucmp"]:
            yield call(t, like(t, "i8"), name, "%a, %b")
        yield call(t, t, "abs", "%a, i1 false")
        yield call(t, t, "bitreverse", "%a")
        yield t, t, f"%r = freeze {t} %a"
    for name in ["smul.fix", "umul.fix", "smul.fix.sat", "umul.fix.sat"]:
        yield call("i32", "i32", name, "%a, %b, i32 9")
    yield call("i8", "i8", "clmul", "%a, %b")
    wide = "%x = sext i128 %a to i256\n%y = zext i128 %b to i256\n%p = mul i256 %x, %y\n"
    yield "i128", "i128", wide + "%h = lshr i256 %p, 100\n%r = trunc i256 %h to i128"
    for name in ["sadd", "uadd", "ssub", "usub", "smul", "umul"]:
        yield from pair("<4 x i32>", MASK, f"{name}.with.overflow", "%a, %b")


def float_cases() -> Iterator[Case]:
    for t in FLOATS:
        for name in ["minimum", "maximum", "minimumnum", "maximumnum", "atan2"]:
            yield call(t, t, name, "%a, %b")
        for name in [
            "roundeven",
            "sqrt",
            "tan",
            "asin",
            "acos",
            "atan",
            "sinh",
            "cosh",
            "tanh",
            "exp10",
        ]:
            yield call(t, t, name, "%a")
        for name in ["canonicalize", "arithmetic.fence"]:
            yield call(t, t, name, "%a")
        for name in ["fptosi.sat", "fptoui.sat"]:
            for width in [8, 32, 64]:
                yield call(t, like(t, f"i{width}"), name, "%a")
        yield t, t, f"%r = fneg {t} %a"
        yield from pair(t, t, "modf", "%a")
        yield from pair(t, t, "sincos", "%a")
    for t in [*FLOATS, "x86_fp80", "fp128"]:
        for test in [*(1 << bit for bit in range(10)), 3, 96, 264, 504, 519]:
            yield call(t, like(t, "i1"), "is.fpclass", f"%a, i32 {test}")
    for t in ["float", "double"]:
        small = f"%s = fcmp olt {t} %a, 1.0e6\n%l = fcmp ogt {t} %a, -1.0e6\n%k = and i1 %s, %l\n"
        small += f"%x = select i1 %k, {t} %a, {t} 2.5"
        for name in ["lround", "llround", "lrint", "llrint"]:
            yield call(t, "i64", name, "%x", small)
        yield call(t, t, "ldexp", "%a, i32 -140")
        yield from pair(t, "i32", "frexp", "%a")


def vector_cases() -> Iterator[Case]:
    for t in ["<8 x i16>", "<6 x i16>", "<3 x i16>"]:
        for name in ["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"]:
            yield call(t, "i16", f"vector.reduce.{name}", "%a")
    for name in ["fadd", "fmul"]:
        yield call("<4 x float>", "float", f"vector.reduce.{name}", "float 1.5, %a")
    for name in ["fminimum", "fmaximum"]:
        yield call("<4 x float>", "float", f"vector.reduce.{name}", "%a")
    t, half, mask = "<4 x i32>", "<2 x i32>", f"{MASK} %m"
    yield call(t, t, "vector.reverse", "%a")
    yield call(t, t, "vector.splice.left", "%a, %b, i32 1")
    yield call(t, t, "vector.splice.right", "%a, %b, i32 1")
    yield call(t, half, "vector.extract", "%a, i64 2")
    yield call(t, t, "vector.insert", f"%a, {half} <i32 1, i32 2>, i64 2")
    yield call(t, "<8 x i32>", "vector.interleave2", "%a, %b")
    yield call(t, t, "experimental.vector.compress", f"%a, {mask}, %b")
    yield call(t, "i32", "experimental.cttz.elts", f"{mask}, i1 false")
    yield call(t, "i32", "experimental.vector.extract.last.active", f"%a, {mask}, i32 7")
    yield call("i32", MASK, "get.active.lane.mask", "%a, %b")
    yield t, MASK, f"%r = freeze {mask}"
    sixteen = "%k = icmp slt <16 x i8> %a, %b\n"
    yield "<16 x i8>", "i16", sixteen + "%r = bitcast <16 x i1> %k to i16"
    stored = "store <16 x i1> %k, ptr %memory\n%r = load i16, ptr %memory"
    yield "<16 x i8>", "i16", sixteen + stored
    yield "i8", "<8 x i1>", "%r = bitcast i8 %a to <8 x i1>"
    yield "i8", "<8 x i1>", "%r = load <8 x i1>, ptr %memory"

    each = f"%i = and {t} %c, splat (i32 7)\n%p = getelementptr i32, ptr %memory, {t} %i"
    for load, store, address in [
        ("load", "store", "ptr align 4 %memory"),
        ("expandload", "compressstore", "ptr %memory"),
        ("gather", "scatter", "<4 x ptr> align 4 %p"),
    ]:
        stored = f"{each}\ncall void @llvm.masked.{store}({t} %b, {address}, {mask})"
        yield call(t, t, f"masked.{load}", f"{address}, {mask}, %a", each)
        yield t, t, f"{stored}\n%r = load {t}, ptr %memory, align 4"


def memory_cases() -> Iterator[Case]:
    def atomic(t: str, code: str) -> Case:
        return t, t, f"store {t} %a, ptr %memory\n{code}"

    for name in ["uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"]:
        yield atomic("i32", f"%r = atomicrmw {name} ptr %memory, i32 %b seq_cst")
    for name in ["xchg", "fadd", "fsub", "fminimum", "fmaximum"]:
        after = "%r = load atomic double, ptr %memory acquire, align 8\nstore i64 0, ptr %memory"
        yield atomic("double", f"atomicrmw {name} ptr %memory, double %b monotonic\n{after}")
    pointers = "%p = inttoptr i64 %b to ptr\n%q = inttoptr i64 %c to ptr\n"
    back = "\n%r = ptrtoint ptr %o to i64"
    for code in [
        "%o = atomicrmw xchg ptr %memory, ptr %p acq_rel",
        "%x = cmpxchg ptr %memory, ptr %p, ptr %q release acquire\n"
        "%o = extractvalue {ptr, i1} %x, 0",
        "%o = call ptr @llvm.ptrmask(ptr %p, i64 %c)",
    ]:
        yield atomic("i64", pointers + code + back)
    relative = "%o = call ptr @llvm.load.relative(ptr %memory, i32 4)\n"
    relative += "%x = ptrtoaddr ptr %o to i64\n%y = ptrtoint ptr %memory to i64"
    yield atomic("i64", relative + "\n%r = sub i64 %x, %y")
    for fill in [
        "memset.inline(ptr %memory, i8 %a, i64 13, i1 false)",
        "memcpy.inline(ptr %memory, ptr %in, i64 13, i1 false)",
        "experimental.memset.pattern(ptr %memory, i8 %a, i64 5, i1 false)",
    ]:
        yield "i8", "i8", f"call void @llvm.{fill}\n%r = load i8, ptr %memory"


def function(index: int, case: Case) -> str:
    t, result, code = case
    lines = [f"define void @case{index}(ptr %in, ptr %memory, ptr %out) {{"]
    for number, name in enumerate("abc"):
        lines.append(f"%{name}.at = getelementptr i8, ptr %in, i64 {64 * number}")
        if t == "x86_fp80":
            lines.append(f"%{name}.in = load double, ptr %{name}.at, align 1")
            lines.append(f"%{name} = fpext double %{name}.in to {t}")
        elif t == "i13":
            lines.append(f"%{name}.in = load i16, ptr %{name}.at, align 1")
            lines.append(f"%{name} = trunc i16 %{name}.in to i13")
        else:
            lines.append(f"%{name} = load {t}, ptr %{name}.at, align 1")
    lines += ["%m.in = load <4 x i32>, ptr %memory, align 1"]
    lines += ["%m = icmp slt <4 x i32> %m.in, zeroinitializer", code]
    if re.search("float|double", result):  # All NaNs are as good as each other.
        lines.append(f"%nan = fcmp uno {result} %r, %r")
        lines.append(
            f"%v = select {like(result, 'i1')} %nan, {result} {splat(result, 7.0)}, {result} %r"
        )
    elif re.search(r"i13?\b", result):
        lines.append(f"%v = zext {result} %r to {like(result, 'i32')}")
        result = like(result, "i32")
    else:
        lines.append(f"%v = bitcast {result} %r to {result}")
    return "\n".join([*lines, f"store {result} %v, ptr %out, align 1", "ret void", "}"])


def module_of(cases: list[Case]) -> str:
    def kind(t: str) -> int:
        """The bytes in a lane, negated for floating point."""
        width = re.search(r"(?:i|^fp)(\d+)", t)
        return (int(width[1]) + 7) // 8 if width else -4 if "float" in t else -8

    rows = ", ".join(f"%Case {{ptr @case{i}, i64 {kind(c[0])}}}" for i, c in enumerate(cases))
    return "\n".join(
        [
            'target triple = "x86_64-pc-linux-gnu"',
            "%Case = type {ptr, i64}",
            f"@Cases = constant [{len(cases) + 1} x %Case] [{rows}, %Case zeroinitializer]",
            *(function(index, case) for index, case in enumerate(cases)),
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    cases = [*integer_cases(), *float_cases(), *vector_cases(), *memory_cases()]
    module, driver = folder / "cases.ll", folder / "driver.o"
    module.write_text(module_of(cases))
    run(LLVM / "clang", "-O1", "-c", DRIVER, "-o", driver)

    def results(release: Release, source: Path) -> list[str]:
        return link_and_run([release.compile(source, 2), driver], folder / "run").split()

    expected = results(Release(LLVM), module)

    def check(format_name: str) -> None:
        old = write(module, format_name, folder / f"old.{format_name}.bc")
        verify(old, format_name)
        rows = zip(cases, expected, results(Release.of(format_name), old), strict=True)
        if wrong := [f"{case[0]}: {case[2]!r}" for case, want, have in rows if want != have]:
            raise Failure(f"format {format_name} gets these wrong:\n" + "\n".join(wrong))

    for_each(check, FORMATS, jobs=1)
    print(f"{len(cases)} operations agree")


if __name__ == "__main__":
    main()

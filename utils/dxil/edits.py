"""Small random edits to an unpacked shader, of the kinds that a pass or a person might make."""

import re
from random import Random

NODE = r"!\d+ = (?:distinct )?!\{(?!!\"[A-Z]{4}\")"  # Not a stored part.
CALL = r" .*@dx\.op\."
INSTRUCTION = r"  (?!br |ret |switch |unreachable|\]| )"
FIELD = r"(?<=[{ ])(?:!\d+|null|!\"[^\"]*\"|i\d+ -?\d+)"
NUMBER = r"\bi(?:8|32) (?P<it>-?\d+|undef)\b"
NUMBERS = [*"0123401234", *map(str, range(0, 40, 3)), "-1", "undef"]


def replace(chance: Random, lines: list[str], where: str, what: str, choices: list[str]) -> None:
    """In a line that starts as `where`, replaces one match of `what`, or its group `it`."""
    places = [
        (index, found.span("it" if found.groupdict() else 0))
        for index, line in enumerate(lines)
        if re.match(where, line)
        for found in re.finditer(what, line)
    ]
    if places and choices:
        index, (start, end) = chance.choice(places)
        lines[index] = lines[index][:start] + chance.choice(choices) + lines[index][end:]


def matches(lines: list[str], where: str, what: str) -> list[str]:
    return [found for line in lines if re.match(where, line) for found in re.findall(what, line)]


def change_number(chance: Random, lines: list[str]) -> None:
    replace(chance, lines, chance.choice([NODE, CALL, INSTRUCTION]), NUMBER, NUMBERS)


def change_field(chance: Random, lines: list[str]) -> None:
    replace(chance, lines, NODE, FIELD, matches(lines, NODE, FIELD))


def resize_node(chance: Random, lines: list[str]) -> None:
    if chance.random() < 0.5:
        replace(chance, lines, NODE, ", " + FIELD, [""])
    else:
        replace(chance, lines, NODE, r"\}$", [f", {f}}}" for f in matches(lines, NODE, FIELD)])


def change_named_node(chance: Random, lines: list[str]) -> None:
    if chance.random() < 0.5:
        replace(chance, lines, r"!(dx|llvm|strait)\.", ".+", [""])
    else:
        replace(chance, lines, r"!(dx|llvm)\.", r"!\d+", matches(lines, NODE, r"^!\d+"))


def change_operand(chance: Random, lines: list[str]) -> None:
    ty = chance.choice(["i32", "float", r"%dx\.types\.Handle", "ptr"])
    operand = rf"(?<=[ (]){ty} (?:[%@][\w.]+|undef|-?\d[\w.+]*)(?=[,)])"
    replace(chance, lines, INSTRUCTION, operand, matches(lines, INSTRUCTION, operand))


def change_call(chance: Random, lines: list[str]) -> None:
    """Deletes, repeats or moves a call that has no result."""
    if calls := [index for index, line in enumerate(lines) if line.startswith("  call void")]:
        index = chance.choice(calls)
        call = lines[index]
        lines[index] = chance.choice(["", call])
        if chance.random() < 0.7:
            replace(chance, lines, "  (br|ret) ", "^", [call + "\n"])


def change_global(chance: Random, lines: list[str]) -> None:
    linkages = ["", "internal ", "private ", "weak ", "linkonce_odr ", "hidden "]
    attributes = ["noinline", "noreturn", "cold", '"a"="b"', '"fp32-denorm-mode"="x"']
    where, what, choices = chance.choice(
        [
            ("define ", r"^define (?P<it>(?:internal )?)", linkages),
            ("@", r"= (?P<it>(?:internal |external )?)", [*linkages, "thread_local "]),
            ("@", r"\b(?:global|constant)\b", ["global", "constant"]),
            ("attributes ", r"\{", ["{ " + attribute for attribute in attributes]),
        ]
    )
    replace(chance, lines, where, what, choices)


def change_model(chance: Random, lines: list[str]) -> None:
    version = r'!\{(?:!"\w+", i32 6|i32 1), i32 (?P<it>\d+)\}'
    replace(chance, lines, NODE, version, [str(minor) for minor in range(11)])


def change_struct(chance: Random, lines: list[str]) -> None:
    scalars = ["i32", "float", "double", "i16", "half", "i64", "i8", "i32, i32", "[9 x float]"]
    replace(chance, lines, "%.* = type ", r"(?<=[{,] )(?:i32|float)(?=,| \})", scalars)


EDITS = [
    *[change_number] * 3,
    change_field,
    resize_node,
    change_named_node,
    change_operand,
    change_call,
    change_global,
    change_model,
    change_struct,
]


def edit(chance: Random, text: str) -> tuple[str, str]:
    """The text after one edit, and the lines that differ."""
    before = text.splitlines()
    after = before.copy()
    chance.choice(EDITS)(chance, after)
    changes = [f"- {old}\n+ {new}\n" for old, new in zip(before, after, strict=True) if old != new]
    return "\n".join(after), "".join(changes)


def edit_root_signature(chance: Random, part: bytes) -> bytes:
    """The RTS0 part with another value in one word."""
    start = 4 * chance.randrange(len(part) // 4)
    word = chance.choice([chance.randrange(10), 1 << chance.randrange(32), 2**32 - 1, 2**32 - 2])
    return part[:start] + word.to_bytes(4, "little") + part[start + 4 :]

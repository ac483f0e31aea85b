"""Draws the speed-up of each kernel as an SVG bar chart, with one panel for each set."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape
from math import log2
from pathlib import Path
from statistics import geometric_mean

PANEL, LABEL, DOUBLING, ROW, TOP = 340, 135, 28, 15, 62


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def panel(left: int, name: str, gains: Mapping[str, float]) -> list[str]:
    """Bars start at 1x on a logarithmic scale, so that a loss would point left."""
    axis, bottom = left + LABEL, TOP + ROW * len(gains)
    mean = geometric_mean(gains.values())
    parts = [text(axis, TOP - 18, f"{name} set: {mean:.1f}×", 'font-weight="bold"')]
    for power in range(7):
        x = axis + power * DOUBLING
        parts.append(f'<path d="M{x} {TOP - 2}V{bottom}" stroke="#ddd"/>')
        parts.append(text(x, bottom + 12, f"{2**power}×", 'text-anchor="middle" fill="#666"'))
    for row, (kernel, gain) in enumerate(sorted(gains.items(), key=lambda item: -item[1])):
        y, end = TOP + row * ROW, axis + log2(gain) * DOUBLING
        parts += [
            text(axis - 6, y + 10, kernel, 'text-anchor="end"'),
            f'<path d="M{axis} {y + 6}H{end:.1f}" stroke="#2a6fb0" stroke-width="11"/>',
            text(max(axis, end) + 4, y + 10, f"{gain:.1f}"),
        ]
    return parts


def write_chart(path: Path, sets: Mapping[str, Mapping[str, float]], title: str) -> None:
    width, height = PANEL * len(sets) + 20, TOP + ROW * max(map(len, sets.values())) + 24
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" font-family="sans-serif" font-size="11">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        text(12, 22, title, 'font-size="15"'),
    ]
    for number, (name, gains) in enumerate(sets.items()):
        parts += panel(number * PANEL, name, gains)
    path.write_text("\n".join([*parts, "</svg>\n"]), encoding="utf-8")

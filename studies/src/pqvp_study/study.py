"""What a study asks for, once its file has been read."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Value = str | int | float | bool | tuple[str, ...]

# Everything that defines one run: `firmware`, `args`, options, and settings like `cache.banks`.
Point = Mapping[str, Value]


@dataclass(frozen=True)
class Study:
    title: str
    folder: Path  # Relative paths start here.
    points: Sequence[Point]
    regions: Sequence[str]  # The regions to plot. If there are none, the top-level ones are.
    digests: Mapping[str, str]  # The expected output's digest, by a pattern of firmware names.


def text_of(value: Value) -> str:
    if isinstance(value, tuple):
        return shlex.join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def axes_of(points: Sequence[Point]) -> list[str]:
    """The keys whose values differ between points, with `firmware` first."""
    keys = dict.fromkeys(key for point in points for key in point)
    axes = [key for key in keys if any(point.get(key) != points[0].get(key) for point in points)]
    return sorted(axes, key=lambda key: key != "firmware")


def label_of(point: Point, axes: Sequence[str]) -> str:
    words = [
        text_of(point[axis]) if axis == "firmware" else f"{axis}={text_of(point[axis])}"
        for axis in axes
        if axis in point
    ]
    return ", ".join(words) or text_of(point["firmware"])

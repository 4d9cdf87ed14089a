"""What a study asks for, once its file has been read."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Value = str | int | float | bool | tuple[str, ...]

# Everything that defines one run: `firmware`, `args`, options, and settings like `cache.banks`.
Point = Mapping[str, Value]

# A point has exactly one of these keys: it runs firmware, or verifies a block.
SUBJECTS = ("firmware", "verify")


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


def subject_of(point: Point) -> str:
    return f"verify {point['verify']}" if "verify" in point else text_of(point["firmware"])


def axes_of(points: Sequence[Point]) -> list[str]:
    """The keys whose values differ between points, with `firmware` and `verify` first."""
    keys = dict.fromkeys(key for point in points for key in point)
    axes = [key for key in keys if any(point.get(key) != points[0].get(key) for point in points)]
    return sorted(axes, key=lambda key: (key != "firmware", key != "verify"))


def label_of(point: Point, axes: Sequence[str]) -> str:
    words = [
        subject_of(point) if axis in SUBJECTS else f"{axis}={text_of(point[axis])}"
        for axis in axes
        if axis in point
    ]
    return ", ".join(words) or subject_of(point)

"""What a study asks for, once its file has been read."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Value = str | int | float | bool | tuple[str, ...]

# Everything that defines one run: `firmware`, `args`, options, and settings like `cache.banks`.
Point = Mapping[str, Value]

# A point has exactly one of these keys: it runs firmware, or verifies a block.
SUBJECTS = ("firmware", "verify")

# The key of a point that numbers its sample, and the text that stands for that number.
SAMPLE = "sample"
PLACEHOLDER = "{sample}"


@dataclass(frozen=True)
class Study:
    title: str
    folder: Path  # Relative paths start here.
    points: Sequence[Point]
    groups: Sequence[str]  # For each point, the name of its [[group]], or "".
    regions: Sequence[str]  # Those of the total and the plots. By default, the top-level ones.
    # The expected output's digest for each sample, by a pattern of firmware names.
    digests: Mapping[str, Sequence[str]]
    question: dict[str, Any]  # As written. `question_of` reads it.


def text_of(value: Value) -> str:
    if isinstance(value, tuple):
        return shlex.join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def is_sampled(point: Point) -> bool:
    return any(PLACEHOLDER in text_of(value) for value in point.values())


def filled_in(point: Point) -> Point:
    """The point as it runs, with its sample's number in place of each PLACEHOLDER."""
    number = str(point.get(SAMPLE, 0))

    def filled(value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple(word.replace(PLACEHOLDER, number) for word in value)
        return value.replace(PLACEHOLDER, number) if isinstance(value, str) else value

    return {key: filled(value) for key, value in point.items() if key != SAMPLE}


def subject_of(point: Point) -> str:
    return f"verify {point['verify']}" if "verify" in point else text_of(point["firmware"])


def axes_of(points: Sequence[Point]) -> list[str]:
    """The keys whose values differ between points, from `firmware` and `verify` to `sample`."""
    keys = dict.fromkeys(key for point in points for key in point)
    axes = [key for key in keys if any(point.get(key) != points[0].get(key) for point in points)]
    return in_label_order(axes)


def in_label_order(axes: Iterable[str]) -> list[str]:
    return sorted(axes, key=lambda key: (key != "firmware", key != "verify", key == SAMPLE))


def label_of(point: Point, axes: Sequence[str]) -> str:
    words = [
        subject_of(point) if axis in SUBJECTS else f"{axis}={text_of(point[axis])}"
        for axis in axes
        if axis in point
    ]
    return ", ".join(words) or subject_of(point)

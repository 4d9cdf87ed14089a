"""A design is the runs of a study that differ only in their sample."""

import collections
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from pqvp_study.study import SAMPLE, Point, axes_of, label_of, text_of

_SCHEME = re.compile(r"(mceliece\d+[a-z]*|hqc-\d+|e?frodokem-\d+-(?:aes|shake))-", re.IGNORECASE)


@dataclass(eq=False)
class Design:
    point: Point  # Without its sample.
    group: str = ""  # The name of its [[group]], if that has one.
    label: str = ""  # It is unique in the study.

    @property
    def firmware(self) -> str:
        return text_of(self.point["firmware"])

    @property
    def scheme(self) -> str:
        """That of a bundled image, or of a file that is named like one. Otherwise empty."""
        named = _SCHEME.match(PurePath(self.firmware).name)
        return named[1].lower() if named else ""

    def choice(self, key: str) -> str | None:
        """Its value for a key of the study file, or its `scheme` or `group`, as text."""
        if key in ("scheme", "group"):
            return (self.scheme if key == "scheme" else self.group) or None
        if (value := self.point.get(key)) is None:
            return None
        return " ".join(value) if isinstance(value, tuple) else text_of(value)


def identity_of(point: Point) -> frozenset[object]:
    """The same for all runs of one design."""
    return frozenset(item for item in point.items() if item[0] != SAMPLE)


def designs_of(runs: Iterable[tuple[Point, str]]) -> dict[frozenset[object], Design]:
    """Takes each run's point and group, and leaves out those that verify a block."""
    designs: dict[frozenset[object], Design] = {}
    for point, group in runs:
        if "firmware" in point and (identity := identity_of(point)) not in designs:
            plain = {key: value for key, value in point.items() if key != SAMPLE}
            designs[identity] = Design(plain, group)
    for design, label in labels_among(list(designs.values())).items():
        design.label = label
    return designs


def labels_among(designs: Sequence[Design]) -> dict[Design, str]:
    """Each design's group, and what sets it apart from the other designs of that name."""
    groups = collections.defaultdict(list)
    for design in designs:
        groups[design.group].append(design)
    labels = {}
    for group, members in groups.items():
        axes = _telling_axes(members if group else designs)
        for design in members:
            is_plain = group and not any(axis in design.point for axis in axes)
            words = (group, "" if is_plain else label_of(design.point, axes))
            labels[design] = ", ".join(filter(None, words))
    return labels


def _telling_axes(designs: Sequence[Design]) -> list[str]:
    """A block that is enabled or not along with the firmware would only lengthen every label."""
    points = collections.defaultdict(list)
    for design in designs:
        points[design.firmware].append(design.point)
    varied = {axis for alike in points.values() for axis in axes_of(alike)}
    axes = axes_of([design.point for design in designs])
    return [axis for axis in axes if axis in varied or not axis.endswith(".enabled")]

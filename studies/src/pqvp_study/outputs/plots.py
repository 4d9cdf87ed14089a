"""Chooses the plots that suit a study. The report and plots/ each draw these."""

import collections
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from pqvp_study import pareto
from pqvp_study.answer import SPEEDUP, Answer, Contest
from pqvp_study.designs import Design, identity_of, labels_among
from pqvp_study.figures import GENERATOR, WHOLE_RUN, regions_of_total
from pqvp_study.metrics import TOTAL, Metric
from pqvp_study.outputs.colours import PALE, REST, STRONG, Colours, family_of
from pqvp_study.outputs.sheet import Column, Sheet
from pqvp_study.study import SAMPLE, Value, axes_of, text_of

MOST_FRONTS = 12
MOST_CURVES = 10
MOST_ROWS = 48
FLAT_PERCENT = 1

_MOST_REGIONS = 5
_MOST_PARTS = 12
_ROUNDING = 1e-9
_NOT_CURVES = ("firmware", "platform", "inputs", "timeout", SAMPLE)


@dataclass
class Curve:
    label: str
    designs: dict[Value, Design]  # By the value of the axis.
    is_flat: bool
    colour: str
    variant: int  # Tells curves of one colour apart.


@dataclass
class Sweep:
    axis: str
    curves: list[Curve]


@dataclass
class Breakdown:
    name: str  # Of its file.
    title: str
    metric: Metric
    parts: dict[str, Metric]  # In the order in which they are stacked.
    palette: Colours
    rows: dict[Design, dict[str, float]] = field(default_factory=dict)

    @property
    def colours(self) -> dict[str, str]:
        has_rest = any(REST in row for row in self.rows.values())
        return {part: self.palette[part] for part in [*self.parts, *[REST] * has_rest]}

    def add(self, answer: Answer, design: Design) -> None:
        totals = answer.values(design, self.metric)
        # A sample in which a region never ran counts as none of its cycles.
        row = {
            part: sum(values.values()) / len(totals)
            for part, metric in self.parts.items()
            if totals and (values := answer.values(design, metric))
        }
        if row:
            whole = sum(totals.values()) / len(totals)
            rest = whole - sum(row.values())
            self.rows[design] = row | ({REST: rest} if rest > _ROUNDING * whole else {})


class Plots:
    def __init__(self, answer: Answer) -> None:
        self.answer = answer
        self.sheet = sheet = Sheet(answer)
        self._colours, self._region_colours = Colours(STRONG), Colours(PALE)
        self.families = {name: self._colours[name] for name in map(family_of, answer.designs)}
        # A block has the colour of the back end or group that is named after it.
        self._colours |= {name.lower(): colour for name, colour in self.families.items()}

        chosen = [region for region in answer.results.regions if region in answer.regions]
        self.regions = [TOTAL, *(chosen or self._largest(TOTAL, _MOST_REGIONS))]
        self.goals = sheet.columns(answer.goals)
        self.contests = [contest for contest in answer.contests if len(self.placed(contest)) > 1]
        self.speedups = sheet.columns(Metric(SPEEDUP.name, region) for region in self.regions)
        self.asked = sheet.columns(answer.question.plot)

        # Cycles would hide the effect of a faster clock.
        has_clocks = len({run.clock for run in answer.results.timed}) > 1
        name = "seconds" if has_clocks else "net_cycles"
        self.panels = sheet.columns(Metric(name, region) for region in self.regions)
        axes = [axis for axis in answer.results.axes if axis not in _NOT_CURVES]
        self.sweeps = [Sweep(axis, curves) for axis in axes if (curves := self._curves(axis))]

        by_region, by_part = list(self._region_breakdowns()), list(self._part_breakdowns())
        for design, breakdown in itertools.product(sheet.designs, [*by_region, *by_part]):
            breakdown.add(answer, design)
        self.by_region = [breakdown for breakdown in by_region if breakdown.rows]
        self.by_part = [breakdown for breakdown in by_part if breakdown.rows]

    def placed(self, contest: Contest) -> list[Design]:
        """Those that have a figure for every goal, and so a place in the Pareto plot."""
        return [one for one in contest.designs if all(one in goal.estimates for goal in self.goals)]

    def edge(self, contest: Contest, x: Column, y: Column) -> list[Design]:
        """The front's designs that no other beats in these two goals alone, from the best `x`."""
        signs = {one: -1 if self.answer.is_higher_better(one.metric) else 1 for one in (x, y)}
        designs: dict[pareto.Costs, Design] = {
            tuple(signs[goal] * goal.estimates[design].mean for goal in (x, y)): design
            for design in contest.front
            if design in x.estimates and design in y.estimates
        }
        return [designs[costs] for costs in pareto.front_of(designs)]

    def _curves(self, axis: str) -> list[Curve]:
        lines: dict[object, tuple[Design, dict[Value, Design]]] = {}
        for design in self.answer.designs:
            if axis in design.point and any(design in panel.estimates for panel in self.panels):
                rest = {key: value for key, value in design.point.items() if key != axis}
                identity = identity_of(rest), design.group
                _, designs = lines.setdefault(identity, (Design(rest, design.group), {}))
                designs[design.point[axis]] = design
        kept = {common: designs for common, designs in lines.values() if len(designs) > 1}
        labels = labels_among(list(kept))
        variants: dict[str, Iterator[int]] = collections.defaultdict(itertools.count)
        curves = []
        for common, designs in kept.items():
            is_coloured_by_family = len(self.families) > 1 or len(kept) == 1
            colour = self._colours[family_of(common) if is_coloured_by_family else labels[common]]
            is_flat = all(_is_flat(panel, designs.values()) for panel in self.panels)
            curves.append(Curve(labels[common], designs, is_flat, colour, next(variants[colour])))
        return curves

    def _region_breakdowns(self) -> Iterator[Breakdown]:
        for number, parent in enumerate(self.regions):
            paths = self._largest(parent, _MOST_PARTS)
            names = {path: path.removeprefix(f"{parent}/") for path in paths}
            parts = {name: Metric("net_cycles", path) for path, name in names.items()}
            title = f"Cycles within {parent}" if parent else "Cycles by region"
            total = Metric("net_cycles", parent)
            yield Breakdown(f"regions-{number}", title, total, parts, self._region_colours)

    def _part_breakdowns(self) -> Iterator[Breakdown]:
        names = [metric.name.split(".") for metric in self.answer.metrics()]
        for total in (Metric("energy_j"), Metric("area_mm2")):
            blocks = [name[1] for name in names if name[::2] == ["blocks", total.name]]
            parts = {block: Metric(f"blocks.{block}.{total.name}") for block in blocks}
            title = f"{total.title.capitalize()} by part"
            yield Breakdown(total.title, title, total, parts, self._colours)

    def _largest(self, parent: str, count: int) -> list[str]:
        """The regions in `parent` with the greatest shares, in the order in which they ran."""
        shares: dict[str, float] = collections.defaultdict(float)
        for run in self.answer.results.timed:
            in_total = regions_of_total(run.cycles, self.answer.results.regions)
            for path in run.children(parent) if parent else in_total:
                if path != WHOLE_RUN and path.rpartition("/")[2] != GENERATOR:
                    shares[path] += run.cycles[path] / (run.cycles.get(parent or WHOLE_RUN) or 1)
        kept = set(sorted(shares, key=shares.__getitem__, reverse=True)[:count])
        return [path for path in shares if path in kept]


def tags_among(designs: Sequence[Design]) -> dict[Design, str]:
    """Labels that are short enough to stand beside a point, such as "vector, lanes=4"."""
    families = collections.defaultdict(list)
    for design in designs:
        families[family_of(design)].append(design)
    tags = {}
    for family, members in families.items():
        axes = axes_of([design.point for design in members])
        for design in members:
            keys = [key for key in axes if key in design.point]
            words = [f"{key.rpartition('.')[2]}={text_of(design.point[key])}" for key in keys]
            tags[design] = ", ".join([family, *words] if len(families) > 1 or not words else words)
    return tags


def _is_flat(column: Column, designs: Iterable[Design]) -> bool:
    means = [column.estimates[design].mean for design in designs if design in column.estimates]
    return not means or max(means) <= min(means) * (1 + FLAT_PERCENT / 100)

"""What page/charts/ draws. It names designs and columns by their places in two lists."""

import itertools
from collections.abc import Iterable
from typing import Any

from pqvp_study.answer import Contest
from pqvp_study.designs import Design
from pqvp_study.estimates import Estimate
from pqvp_study.outputs.colours import family_of
from pqvp_study.outputs.plots import (
    FLAT_PERCENT,
    MOST_CURVES,
    MOST_FRONTS,
    MOST_ROWS,
    Breakdown,
    Curve,
    Plots,
    tags_among,
)
from pqvp_study.outputs.sheet import Column
from pqvp_study.outputs.text import printable, shortened
from pqvp_study.remarks import standing_text
from pqvp_study.study import text_of

_Json = dict[str, Any]


class ChartData:
    def __init__(self, plots: Plots) -> None:
        self._plots = plots
        self._answer = answer = plots.answer
        named = answer.question.metrics
        regions = dict.fromkeys([*plots.regions, *(metric.region for metric in named)])
        metrics = [metric for region in regions for metric in answer.metrics(region)]
        columns = plots.sheet.columns([*metrics, *named])
        columns += [*plots.goals, *plots.speedups, *plots.panels]
        self._columns = {column: number for number, column in enumerate(dict.fromkeys(columns))}
        self._designs = {design: number for number, design in enumerate(plots.sheet.designs)}

    def as_json(self) -> _Json:
        plots = self._plots
        tags: dict[Design, str] = {}
        for contest in self._answer.contests:
            tags |= tags_among(contest.designs)
        sweeps = [
            {"axis": printable(sweep.axis), "curves": [self._curve(one) for one in sweep.curves]}
            for sweep in plots.sweeps
        ]
        return {
            "most": {"fronts": MOST_FRONTS, "curves": MOST_CURVES, "rows": MOST_ROWS},
            "flatPercent": FLAT_PERCENT,
            "designs": [self._design(design, tags[design]) for design in self._designs],
            "columns": [self._column(column) for column in self._columns],
            "goals": [self._columns[column] for column in plots.goals],
            "speedups": [self._columns[column] for column in plots.speedups],
            "asked": [self._columns[column] for column in plots.asked],
            "panels": [self._columns[column] for column in plots.panels],
            "fronts": [self._front(contest) for contest in plots.contests],
            "sweeps": sweeps,
            "breakdowns": [self._breakdown(one) for one in (*plots.by_region, *plots.by_part)],
        }

    def _places(self, designs: Iterable[Design]) -> list[int]:
        return [self._designs[design] for design in designs if design in self._designs]

    def _design(self, design: Design, tag: str) -> _Json:
        standing = self._answer.standings[design]
        return {
            "label": printable(design.label),
            "tag": shortened(tag, 36),
            "family": printable(family_of(design)),
            "colour": self._plots.families[family_of(design)],
            "standing": printable(standing_text(self._answer, design)),
            "isOnFront": standing.is_on_front,
            "isOutside": bool(standing.broken),
            "isInterpolated": self._plots.sheet.is_interpolated(design),
        }

    def _column(self, column: Column) -> _Json:
        metric = column.metric
        limits = [limit for limit in self._answer.question.limits if limit.metric == metric]
        return {
            "name": metric.name + printable(f" over {column.over.name}" if column.over else ""),
            "region": printable(metric.region),
            "title": printable(column.title),
            "unit": metric.unit,
            "isHigherBetter": self._answer.is_higher_better(metric),
            "limits": [end for one in limits for end in (one.min, one.max) if end is not None],
            "values": [_packed(column.estimates.get(design)) for design in self._designs],
        }

    def _front(self, contest: Contest) -> _Json:
        edges = {
            f"{self._columns[x]} {self._columns[y]}": self._places(self._plots.edge(contest, x, y))
            for x, y in itertools.permutations(self._plots.goals, 2)
        }
        designs = self._places(self._plots.placed(contest))
        return {"name": printable(contest.name), "designs": designs, "edges": edges}

    def _curve(self, curve: Curve) -> _Json:
        points = [
            [x if type(x) in (int, float) else printable(text_of(x)), self._designs[design]]
            for x, design in curve.designs.items()
            if design in self._designs
        ]
        return {
            "label": printable(curve.label),
            "points": points,
            "isFlat": curve.is_flat,
            "colour": curve.colour,
            "variant": curve.variant,
        }

    def _breakdown(self, breakdown: Breakdown) -> _Json:
        rows = [breakdown.rows.get(design, {}) for design in self._designs]
        parts = [
            {"label": printable(name), "colour": colour, "values": [row.get(name) for row in rows]}
            for name, colour in breakdown.colours.items()
        ]
        return {"title": printable(breakdown.title), "unit": breakdown.metric.unit, "parts": parts}


def _packed(found: Estimate | None) -> float | list[float] | None:
    """The mean alone if the samples agree. Otherwise with its margin, the worst and the count."""
    if found is None:
        return None
    if found.high is None or found.best == found.worst:
        return _rounded(found.mean)
    return [*map(_rounded, (found.mean, found.high - found.mean, found.worst)), found.count]


def _rounded(value: float) -> float:
    return value if isinstance(value, int) else float(f"{value:.7g}")

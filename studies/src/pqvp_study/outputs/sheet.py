"""The designs that the report shows, and a column of estimates for each metric that it needs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from pqvp_study.answer import SPEEDUP, Answer
from pqvp_study.baselines import Baseline
from pqvp_study.designs import Design
from pqvp_study.estimates import Estimate
from pqvp_study.metrics import Metric

MOST_DESIGNS = 2000  # A browser sorts and filters this many without a pause.


@dataclass(eq=False)
class Column:
    metric: Metric
    over: Baseline | None  # For a speed-up.
    estimates: dict[Design, Estimate] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.metric.title + (f" over {self.over.name}" if self.over else "")


class Sheet:
    def __init__(self, answer: Answer) -> None:
        self.answer = answer
        ranked = [one for each in answer.contests for one in sorted(each.designs, key=self._rank)]
        kept = set(sorted(ranked, key=lambda design: self._rank(design)[0])[:MOST_DESIGNS])
        self.designs = [design for design in ranked if design in kept]
        self._columns: dict[tuple[Metric, int], Column] = {}

    def columns(self, metrics: Iterable[Metric]) -> list[Column]:
        """One for each metric that a design has, and for a speed-up, one for each baseline."""
        keys, new = [], []
        for metric in dict.fromkeys(metrics):
            baselines = self.answer.baselines if metric.name == SPEEDUP.name else [None]
            for number, over in enumerate(baselines):
                keys.append(key := (metric, number))
                if key not in self._columns:
                    new.append(self._columns.setdefault(key, Column(metric, over)))
        for design in self.designs:  # In this order, each record is read once.
            for column in new:
                if found := self.answer.estimate(design, column.metric, column.over):
                    column.estimates[design] = found
        return [self._columns[key] for key in keys if self._columns[key].estimates]

    def is_interpolated(self, design: Design) -> bool:
        return any(run.interpolated for run in self.answer.runs[design])

    def _rank(self, design: Design) -> tuple[bool, bool, float]:
        """The front comes first, and the designs outside the limits last."""
        standing, goal = self.answer.standings[design], self.answer.goals[0]
        found = self.answer.estimate(design, goal)
        sign = -1 if self.answer.is_higher_better(goal) else 1
        cost = sign * found.mean if found else math.inf
        return not standing.is_on_front, bool(standing.broken), cost

"""The report's table of designs."""

import re
from dataclasses import dataclass

from pqvp_study.answer import SPEEDUP, USUAL_GOALS
from pqvp_study.designs import Design
from pqvp_study.metrics import Metric
from pqvp_study.outputs.sheet import Column, Sheet
from pqvp_study.remarks import standing_text
from pqvp_study.study import label_of

COLUMNS_IN_VIEW = 9  # Of numbers, in one line at 1,280 pixels.

_EXTRAS = ("net_cycles", "memory.ram_bytes", "code_bytes", "max_clock_hz")
_COST = re.compile(r"(blocks\.\w+\.)?(energy_j|area_mm2|power_w|max_clock_hz)")


@dataclass
class Cell:
    value: float  # To sort by.
    text: str
    interval: str
    worst: str
    is_outside: bool  # A limit.


@dataclass
class Row:
    design: Design
    label: str
    settings: str
    contest: str
    kind: str  # front, beaten, outside or unknown.
    standing: str
    cells: list[Cell | None]


class Table:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        answer = sheet.answer
        limited = [limit.metric for limit in answer.question.limits]
        needed = [*answer.goals, SPEEDUP, *limited]
        wanted = [*needed, *answer.question.plot, *USUAL_GOALS, *map(Metric, _EXTRAS)]
        self.columns = sheet.columns(wanted)[: max(COLUMNS_IN_VIEW, len(sheet.columns(needed)))]
        # A baseline's name can be long, so a title has it only to tell two apart.
        has_two = len(answer.baselines) > 1
        self.titles = [column.title if has_two else column.metric.title for column in self.columns]
        self._alike = {column for column in self.columns if _has_lookalikes(column)}
        self.rows = [self._row(design) for design in sheet.designs]

    def _row(self, design: Design) -> Row:
        answer = self._sheet.answer
        standing, contest = answer.standings[design], answer.contest_of[design]
        kinds = {
            "front": standing.is_on_front,
            "outside": standing.broken,
            "beaten": standing.beaten_by,
        }
        return Row(
            design,
            contest.labels[design],
            label_of(design.point, list(design.point)),
            contest.name,
            next((kind for kind, holds in kinds.items() if holds), "unknown"),
            standing_text(answer, design),
            [self._cell(design, column) for column in self.columns],
        )

    def _cell(self, design: Design, column: Column) -> Cell | None:
        if not (found := column.estimates.get(design)):
            return None
        metric = column.metric
        is_rough = _COST.fullmatch(metric.name) and self._sheet.is_interpolated(design)
        varies = found.best != found.worst
        broken = self._sheet.answer.standings[design].broken
        mean = f"{found.mean:,.3f} mm²" if column in self._alike else _text(metric, found.mean)
        return Cell(
            found.mean,
            "≈ " * bool(is_rough) + mean,
            _interval(metric, found.mean, found.high) if varies and found.high else "",
            f"worst {_text(metric, found.worst)}" if varies else "",
            any(limit.metric == metric for limit in broken),
        )


def _interval(metric: Metric, mean: float, high: float) -> str:
    """Code of constant time varies by a few cycles, whose digits would only distract."""
    return "± <0.01%" if high - mean < 1e-4 * mean else f"± {_text(metric, high - mean)}"


def _text(metric: Metric, value: float) -> str:
    return metric.text(value).removesuffix(" cycles")


def _has_lookalikes(column: Column) -> bool:
    """Whether areas need more digits. Beside a large memory, a block vanishes in the rounding."""
    means = {found.mean for found in column.estimates.values() if found.mean >= 1}
    return column.metric.unit == "mm²" and len(set(map(column.metric.text, means))) < len(means)

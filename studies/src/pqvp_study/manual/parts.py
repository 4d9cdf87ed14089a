"""The types and helpers from which the manual's tables are built."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pqvp_study.estimates import Estimate
from pqvp_study.results import Results, Run, figures_of
from pqvp_study.study import text_of

OPERATIONS = ("keypair", "encaps", "decaps")
TOLERANCE = 0.15


@dataclass(frozen=True)
class Pair:
    """A published figure and ours. With their ratio, they take three columns."""

    published: float
    ours: float

    @property
    def misses(self) -> bool:
        return abs(self.ours - self.published) > TOLERANCE * self.published


Cell = str | float | Pair


@dataclass(frozen=True)
class Table:
    name: str  # As in a page's `<!-- table: NAME -->`.
    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    has_figures: bool = True  # If so, every column but the first is aligned to the right.

    def markdown(self) -> str:
        rows = [[text for cell in row for text in _columns(cell)] for row in self.rows]
        head, *body = (_line(row) for row in (self.head, *rows))
        rule = "|---|" + ("--:|" if self.has_figures else "---|") * (len(self.head) - 1) + "\n"
        return "".join([head, rule, *body])


@dataclass(frozen=True)
class Picture:
    name: str
    svg: str


def compared(names: Iterable[str]) -> list[str]:
    """The three column headings for each named Pair."""
    return [head for name in names for head in (f"{name}, paper", "pqvp", "Ratio")]


def spread_text(found: Estimate, unit: str = "") -> str:
    """The mean to three digits. If the worst is over 1% off, also the 95% interval and that."""
    decimals = max(0, 2 - math.floor(math.log10(found.mean)))
    mean, margin, worst = (
        f"{value:,.{decimals}f}"
        for value in (found.mean, (found.high or found.mean) - found.mean, found.worst)
    )
    if math.isclose(found.worst, found.mean, rel_tol=0.01):
        return mean + unit
    return f"{mean}{unit} ± {margin} ({worst}{unit})"


def _line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


def _columns(cell: Cell) -> list[str]:
    if isinstance(cell, str):
        return [cell]
    if not isinstance(cell, Pair):
        return [f"{cell:,}" if isinstance(cell, int) else f"{cell:,.2f}"]
    ratio = f"{cell.ours / cell.published:,.2f}" if cell.published else ""
    shown = f"**{ratio}**" if ratio and cell.misses else ratio
    return [*_columns(cell.published), *_columns(cell.ours), shown]


class Measured:
    def __init__(self, results: Results) -> None:
        self.results = results

    def run(self, firmware: str, **choices: object) -> Run:
        """The one run that matches. A setting goes by its key alone, and None means not set."""

        def matches(run: Run) -> bool:
            point = {key.rpartition(".")[2]: text_of(value) for key, value in run.point.items()}
            return all(str(point.get(key)) == str(value) for key, value in choices.items())

        (run,) = (run for run in self.results.runs if run.firmware == firmware and matches(run))
        return run

    def regions(self, run: Run) -> dict[str, dict[str, Any]]:
        return figures_of(self.results.record(run))

"""results.csv: a row for each run and region."""

import csv
from collections.abc import Iterable, Iterator
from typing import Any

from pqvp_study.answer import Answer, answer_of
from pqvp_study.figures import WHOLE_RUN
from pqvp_study.metrics import TOTAL
from pqvp_study.outputs.text import for_spreadsheet
from pqvp_study.results import Results, Run
from pqvp_study.study import SAMPLE, Point, text_of

NAME = "results.csv"

_FIGURES = ("cycles", "calls", "last_cycles", "instructions")
_ANSWERS = (
    SAMPLE,
    "net_cycles",
    "speedup",
    "seconds",
    "energy_j",
    "area_mm2",
    "pareto",
    "within_limits",
    "max_clock_hz",
    "interpolated",
    "design",
    "contest",
)


def write_csv(results: Results) -> None:
    write_rows(results, NAME, table_of(results))


def write_rows(results: Results, name: str, rows: Iterable[list[Any]]) -> None:
    with results.store.files.replacing(results.store.folder / name) as file:
        csv.writer(file).writerows(map(_cell, row) for row in rows)


def cells_of(point: Point, axes: Iterable[str]) -> list[Any]:
    return [text_of(value) if isinstance(value, tuple) else value for value in map(point.get, axes)]


def table_of(results: Results) -> Iterator[list[Any]]:
    """The names of the columns, and then each row. What is absent is None."""
    answer = answer_of(results)
    axes = [axis for axis in results.columns if axis != SAMPLE]
    details: dict[str, None] = {}
    costs: dict[str, None] = {}
    for run in results.runs:
        figures = answer.figures(run)
        details |= dict.fromkeys(_details(figures.regions.get(WHOLE_RUN, {})))
        costs |= dict.fromkeys(name for name in figures.of() if name.startswith("blocks."))
    # Records from before pqvp estimated cost still give exactly the table that they gave then.
    measured = [run for run in results.runs if run.cycles]
    is_old = measured and not results.asks and not any(run.is_costed for run in measured)
    answers = [] if is_old or not answer.designs else [*_ANSWERS, *sorted(costs)]

    yield [*axes, "region", *_FIGURES, "status", "code_bytes", *details, *answers]
    for run in results.runs:
        point, verdicts = cells_of(run.point, axes), _verdicts(answer, run)
        for region, stats in (answer.figures(run).regions or {WHOLE_RUN: {}}).items():
            row = [*point, region, *map(stats.get, _FIGURES), run.status, run.code_bytes]
            row += map(_details(stats).get, details)
            found: dict[str, Any] = {}
            if answers and verdicts:
                part = TOTAL if region == WHOLE_RUN else region
                found = answer.figures(run).of(part) | {"speedup": answer.speedup(run, part)}
            yield [*row, *map((found | verdicts).get, answers)]


def _verdicts(answer: Answer, run: Run) -> dict[str, Any]:
    """The cells that all rows of a run share. A run that verifies a block has none."""
    if (design := answer.design_of(run)) is None:
        return {}
    standing = answer.standings[design]
    return {
        SAMPLE: run.sample,
        "pareto": standing.is_on_front,
        "within_limits": standing.within_limits,
        "interpolated": bool(run.interpolated) if run.is_costed else None,
        "design": design.label,
        "contest": answer.contest_of[design].name or None,
    }


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return for_spreadsheet(value) if isinstance(value, str) else text_of(value)


def _details(figures: dict[str, Any]) -> dict[str, int | None]:
    details = {f"memory.{name}": value for name, value in figures.get("memory", {}).items()}
    for block, counters in figures.get("counters", {}).items():
        details |= {f"counters.{block}.{name}": value for name, value in counters.items()}
    for block, coverage in figures.get("coverage", {}).items():
        details |= {f"coverage.{block}.{name}": coverage[name] for name in ("hit", "total")}
    return details

"""results.csv: a row for each run and region."""

import csv
from collections.abc import Iterator
from typing import Any

from pqvp_study.outputs.text import for_spreadsheet
from pqvp_study.results import WHOLE_RUN, Results, figures_of
from pqvp_study.study import text_of

NAME = "results.csv"

_FIGURES = ("cycles", "calls", "last_cycles", "instructions")


def write_csv(results: Results) -> None:
    with results.store.files.replacing(results.store.folder / NAME) as file:
        writer, rows = csv.writer(file), table_of(results)
        writer.writerow(next(rows))
        writer.writerows(map(_cell, row) for row in rows)


def table_of(results: Results) -> Iterator[list[Any]]:
    """The names of the columns, and then each row. What is absent is None."""
    axes = results.columns
    details: dict[str, None] = {}
    for run in results.runs:
        details |= dict.fromkeys(_details(figures_of(results.record(run)).get(WHOLE_RUN, {})))

    yield [*axes, "region", *_FIGURES, "status", "code_bytes", *details]
    for run in results.runs:
        point = [text_of(v) if isinstance(v, tuple) else v for v in map(run.point.get, axes)]
        for region, figures in (figures_of(results.record(run)) or {WHOLE_RUN: {}}).items():
            row = [*point, region, *map(figures.get, _FIGURES), run.status]
            yield [*row, run.code_bytes, *map(_details(figures).get, details)]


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

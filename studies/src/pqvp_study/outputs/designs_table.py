"""designs.csv: a row for each design, with what its samples say together."""

from collections.abc import Iterator
from typing import Any

from pqvp_study.answer import SPEEDUP, USUAL_GOALS, answer_of
from pqvp_study.metrics import Metric
from pqvp_study.outputs.csv_table import cells_of, write_rows
from pqvp_study.remarks import standing_text
from pqvp_study.results import Results
from pqvp_study.study import SAMPLE

NAME = "designs.csv"

_VERDICTS = ("contest", "baseline", "samples", "passed", "pareto", "within_limits", "standing")
_ESTIMATES = ("mean", "low", "high", "best", "worst")


def write_designs(results: Results) -> None:
    write_rows(results, NAME, table_of(results))


def table_of(results: Results) -> Iterator[list[Any]]:
    """The names of the columns, and then each row. What is absent is None."""
    answer = answer_of(results)
    points = [design.point for design in answer.designs]
    axes = [key for key in results.columns if key != SAMPLE and any(key in one for one in points)]
    usual = [Metric("net_cycles"), SPEEDUP, *USUAL_GOALS]
    metrics = list(dict.fromkeys([*usual, *answer.question.metrics]))
    figures = [f"{metric}.{part}" for metric in metrics for part in _ESTIMATES]
    yield ["design", *axes, *_VERDICTS, *figures]
    for design in answer.designs:
        standing, samples = answer.standings[design], len(answer.runs[design])
        baseline = answer.baselines[0].of.get(design) if answer.baselines else None
        estimates = [answer.estimate(design, metric) for metric in metrics]
        yield [
            design.label,
            *cells_of(design.point, axes),
            answer.contest_of[design].name or None,
            baseline and baseline.label,
            samples,
            samples - len(standing.unfinished),
            standing.is_on_front,
            standing.within_limits,
            standing_text(answer, design),
            *(found and getattr(found, part) for found in estimates for part in _ESTIMATES),
        ]

"""Draws a study's plots as SVG, for plots/ and for the manual."""

from collections.abc import Callable, Iterator, Sequence

from pqvp_study.answer import Contest
from pqvp_study.designs import Design
from pqvp_study.metrics import TOTAL, Metric
from pqvp_study.outputs import charts, pareto_chart
from pqvp_study.outputs.colours import family_of
from pqvp_study.outputs.plots import (
    FLAT_PERCENT,
    MOST_CURVES,
    MOST_FRONTS,
    MOST_ROWS,
    Plots,
    Sweep,
    tags_among,
)
from pqvp_study.outputs.sheet import Column


def draw_plots(plots: Plots) -> dict[str, str]:
    """By the name of the file, without its suffix."""
    return dict(_drawn(plots))


def pareto_svg(
    plots: Plots,
    x: Metric,
    y: Metric,
    contests: Sequence[Contest] | None = None,
    label: Callable[[Design], str] | None = None,
    columns: int | None = None,
) -> str:
    """A panel for each contest. A design whose `label` is empty gets none."""
    across, up = (plots.sheet.columns([metric])[0] for metric in (x, y))
    contests = plots.contests if contests is None else contests
    panels = []
    for contest in contests[:MOST_FRONTS]:
        tags = tags_among(contest.designs)
        dots = {
            design: pareto_chart.Dot(
                label(design) if label else tags[design],
                across.estimates[design],
                up.estimates[design],
                plots.families[family_of(design)],
                is_on_front=plots.answer.standings[design].is_on_front,
                is_outside=bool(plots.answer.standings[design].broken),
                is_interpolated=plots.sheet.is_interpolated(design),
            )
            for design in contest.designs
            if design in across.estimates and design in up.estimates
        }
        edge = [dots[design] for design in plots.edge(contest, across, up)]
        panels.append(pareto_chart.Panel(contest.name, list(dots.values()), edge))
    note = _cut_note(len(contests), MOST_FRONTS, "fronts")
    return pareto_chart.draw(x, y, panels, columns, note)


def _drawn(plots: Plots) -> Iterator[tuple[str, str]]:
    for sweep in plots.sweeps:
        yield f"sweep-{sweep.axis}", _curves(plots, sweep)
    if plots.contests and len(plots.goals) > 1:
        yield "pareto", pareto_svg(plots, plots.goals[-1].metric, plots.goals[0].metric)
    speedups = [column for column in plots.speedups if column.metric.region == TOTAL]
    if speedups:
        yield "speed-ups", _bars(plots, speedups)
    for number, column in enumerate(plots.asked):
        yield f"metric-{number}", _bars(plots, [column])
    for breakdown in (*plots.by_region, *plots.by_part):
        rows = {design.label: row for design, row in list(breakdown.rows.items())[:MOST_ROWS]}
        note = _cut_note(len(breakdown.rows), MOST_ROWS, "designs")
        yield breakdown.name, charts.stacks(breakdown.metric, rows, breakdown.colours, note)


def _bars(plots: Plots, columns: Sequence[Column]) -> str:
    designs = plots.sheet.designs
    rows = {design.label: plots.families[family_of(design)] for design in designs[:MOST_ROWS]}
    panels = {
        column.title: {design.label: found for design, found in column.estimates.items()}
        for column in columns
    }
    note = _cut_note(len(designs), MOST_ROWS, "designs")
    return charts.estimates(columns[0].metric, rows, panels, note)


def _curves(plots: Plots, sweep: Sweep) -> str:
    curves = [curve for curve in sweep.curves if not curve.is_flat] or sweep.curves
    notes = [_cut_note(len(curves), MOST_CURVES, "curves")]
    if flat := len(sweep.curves) - len(curves):
        notes.append(f"Curves that vary by under {FLAT_PERCENT}% are left out: {flat:,}.")
    panels = {}
    for column in plots.panels:
        found = column.estimates
        panel = {
            curve.label: {x: found[one].mean for x, one in curve.designs.items() if one in found}
            for curve in curves[:MOST_CURVES]
        }
        if panel := {label: points for label, points in panel.items() if points}:
            panels[column.metric.region or "total"] = panel
    styles = {curve.label: (curve.colour, curve.variant) for curve in curves}
    unit = plots.panels[0].metric.unit
    return charts.curves(sweep.axis, panels, styles=styles, unit=unit, note=" ".join(notes).strip())


def _cut_note(count: int, most: int, what: str) -> str:
    return f"The first {most} of {count:,} {what}; results.csv has all." if count > most else ""

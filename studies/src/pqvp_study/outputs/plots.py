"""Chooses the plots that suit a study."""

import collections
from collections.abc import Iterator, Mapping, Sequence

from pqvp_study.outputs import charts
from pqvp_study.outputs.plot_files import Plot
from pqvp_study.outputs.speedups import speedups
from pqvp_study.results import WHOLE_RUN, Results, Run
from pqvp_study.study import Value, label_of

_MOST_PANELS = 6
_MOST_SERIES = 10
_MOST_ROWS = 48
_MOST_PARTS = 12
_NOT_CURVES = ("firmware", "platform", "inputs", "timeout")
_REST = "(the rest)"


def draw_plots(results: Results) -> list[Plot]:
    return [*_sweep_plots(results), *_speedup_plots(results), *_breakdown_plots(results)]


def _sweep_plots(results: Results) -> Iterator[Plot]:
    regions = results.regions or [WHOLE_RUN, *_largest(results.timed, WHOLE_RUN, _MOST_PANELS - 1)]
    for axis in results.axes:
        if axis in _NOT_CURVES:
            continue
        others = [other for other in results.axes if other != axis]
        series: dict[str, dict[Value, Run]] = collections.defaultdict(dict)
        for run in results.timed:
            if axis in run.point:
                series[label_of(run.point, others)][run.point[axis]] = run
        series = {name: runs for name, runs in series.items() if len(runs) > 1}
        shown = dict(list(series.items())[:_MOST_SERIES])
        panels = {region: panel for region in regions if (panel := _panel(shown, region))}
        if panels:
            note = _cut_note(len(series), _MOST_SERIES, "curves")
            yield Plot(f"sweep-{axis}", f"Cycles by {axis}", charts.curves(axis, panels), note)


def _speedup_plots(results: Results) -> Iterator[Plot]:
    ratios = speedups(results)
    runs = [run for run in results.timed if any(id(run) in of for of in ratios.values())]
    series = {
        f"over {name}": {
            results.label(run): of[id(run)] for run in runs[:_MOST_ROWS] if id(run) in of
        }
        for name, of in ratios.items()
    }
    if len(runs) > 1:
        note = _cut_note(len(runs), _MOST_ROWS, "runs")
        yield Plot("speed-ups", "Speed-ups", charts.bars("speed-up", series), note)


def _breakdown_plots(results: Results) -> Iterator[Plot]:
    parents = [WHOLE_RUN, *(results.regions or _largest(results.timed, WHOLE_RUN, _MOST_PANELS))]
    for number, parent in enumerate(dict.fromkeys(parents)):
        runs = [run for run in results.timed if parent in run.cycles and run.children(parent)]
        if not runs:
            continue
        names = _largest(runs[:_MOST_ROWS], parent, _MOST_PARTS)
        rows = {}
        for run in runs[:_MOST_ROWS]:
            parts = {name.rpartition("/")[2]: run.cycles.get(name, 0) for name in names}
            rows[results.label(run)] = parts | {_REST: run.cycles[parent] - sum(parts.values())}
        title = "Cycles by region" if parent == WHOLE_RUN else f"Cycles within {parent}"
        note = _cut_note(len(runs), _MOST_ROWS, "runs")
        yield Plot(f"regions-{number}", title, charts.stacks(rows), note)


def _panel(series: Mapping[str, Mapping[Value, Run]], region: str) -> dict[str, charts.Curve]:
    panel = {
        name: {x: run.cycles[region] for x, run in runs.items() if region in run.cycles}
        for name, runs in series.items()
    }
    return {name: curve for name, curve in panel.items() if curve}


def _largest(runs: Sequence[Run], parent: str, count: int) -> list[str]:
    """The children with the greatest shares, in the order in which they ran."""
    shares: dict[str, float] = collections.defaultdict(float)
    for run in runs:
        for path, cycles in run.children(parent).items():
            shares[path] += cycles / (run.cycles.get(parent) or 1)
    kept = set(sorted(shares, key=shares.__getitem__, reverse=True)[:count])
    return [path for path in shares if path in kept]


def _cut_note(count: int, most: int, what: str) -> str:
    return f"The first {most} of {count:,} {what}; results.csv has all." if count > most else ""

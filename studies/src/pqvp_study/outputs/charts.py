"""Draws the three kinds of chart, as SVG."""

import contextlib
import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, NullFormatter, PercentFormatter

from pqvp_study.outputs.text import ratio_text, shortened
from pqvp_study.study import Value, text_of

Curve = Mapping[Value, float]

_STYLE: Any = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.axisbelow": True,
    "font.size": 9,
    "grid.color": "#e4e4e4",
    "svg.fonttype": "none",
    "svg.hashsalt": "pqvp",  # With no date either, the same data gives the same file.
    "text.parse_math": False,
}
_WIDTH = 9
_LABEL_LETTERS = 72
_MOST_TICKS = 16
_MARKERS = "os^Dv"


def curves(axis: str, panels: Mapping[str, Mapping[str, Curve]], kin: int = 1) -> str:
    """A panel for each region, a curve for each series. Each `kin` series in a row share a hue."""
    names = list(dict.fromkeys(name for panel in panels.values() for name in panel))
    columns = min(len(panels), 2)
    rows = -(-len(panels) // columns)
    across = 3 if max(map(len, names)) < 40 else 1
    with _figure(2.8 * rows + 0.22 * len(names) / across + 0.5) as figure:
        handles = {}
        for number, (title, panel) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(rows, columns, number)
            places = _place_values(axes, [value for curve in panel.values() for value in curve])
            for name, curve in panel.items():
                xs, ys = zip(*sorted((places[x], y) for x, y in curve.items()), strict=True)
                family, member = divmod(names.index(name), kin)
                marker = _MARKERS[family % len(_MARKERS)] if len(xs) <= 4 * _MOST_TICKS else ""
                style = f"C{family % 10}" + (":x" if member else f"-{marker}")
                (handles[name],) = axes.plot(xs, ys, style, markersize=7 if member else 4)
            heights = [y for curve in panel.values() for y in curve.values()]
            if 0 < 30 * min(heights) < max(heights):
                axes.set_yscale("log")
                axes.yaxis.set_minor_formatter(NullFormatter())
            else:
                axes.set_ylim(0, 1.05 * max(heights) or 1)
            axes.yaxis.set_major_formatter(EngFormatter())
            axes.set(
                title=shortened(title, 100 // columns), xlabel=shortened(axis, 50), ylabel="cycles"
            )
            axes.grid()
        _add_legend(figure, handles, across)
        return _svg_of(figure)


def bars(unit: str, series: Mapping[str, Mapping[str, float]]) -> str:
    """Ratios, as bars from 1 on a logarithmic scale. Each series has values by row."""
    rows = list(dict.fromkeys(row for values in series.values() for row in values))
    thickness = 0.8 / len(series)
    with _figure(0.16 * len(rows) * (len(series) + 0.5) + 1.2) as figure:
        axes = _add_rows(figure, rows)
        handles = {}
        for number, (name, values) in enumerate(series.items()):
            places = [rows.index(row) - 0.4 + (number + 0.5) * thickness for row in values]
            lengths = [value - 1 for value in values.values()]
            handles[name] = axes.barh(places, lengths, thickness, left=1)
            for place, value in zip(places, values.values(), strict=True):
                axes.text(max(value, 1), place, f" {ratio_text(value)}", va="center", size=8)
        axes.set(xscale="log", xlabel=unit)
        ratios = [1, *(value for values in series.values() for value in values.values())]
        spread = max(max(ratios) / min(ratios), 2)
        axes.set_xlim(min(ratios) / spread**0.02, min(ratios) * spread**1.15)
        axes.xaxis.set_major_formatter("{x:g}×")
        axes.xaxis.set_minor_formatter("{x:g}×" if spread < 8 else NullFormatter())
        axes.axvline(1, color="black", linewidth=0.8)
        axes.grid(axis="x")
        _add_legend(figure, handles, 2)
        return _svg_of(figure)


def stacks(parts: Mapping[str, Mapping[str, int]]) -> str:
    """Each row's cycles by part, as shares, with the total beside them."""
    names = list(dict.fromkeys(name for row in parts.values() for name in row))
    totals = [sum(row.values()) for row in parts.values()]
    with _figure(0.24 * len(parts) + 0.2 * (len(names) // 4) + 1.2) as figure:
        axes = _add_rows(figure, list(parts))
        handles = {}
        starts = [0.0] * len(parts)
        for number, name in enumerate(names):
            cycles = [row.get(name, 0) for row in parts.values()]
            shares = [part / (total or 1) for part, total in zip(cycles, totals, strict=True)]
            colour = matplotlib.colormaps["tab20"](2 * number % 20 + number // 10 % 2)
            handles[name] = axes.barh(range(len(parts)), shares, 0.75, left=starts, color=colour)
            starts = [start + share for start, share in zip(starts, shares, strict=True)]
        for row, total in enumerate(totals):
            axes.text(1.01, row, EngFormatter(places=1 if total > 999 else 0)(total), va="center")
        axes.set(xlim=(0, 1), xlabel="share of the cycles, and their total")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        _add_legend(figure, handles, 7 if max(map(len, names)) < 13 else 4)
        return _svg_of(figure)


@contextlib.contextmanager
def _figure(height: float) -> Iterator[Figure]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns of missing glyphs, which a browser supplies.
        yield Figure((_WIDTH, height), layout="constrained")


def _svg_of(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _place_values(axes: Axes, values: Sequence[Value]) -> dict[Value, float]:
    distinct = list(dict.fromkeys(values))
    places: dict[Value, float] = {x: x for x in distinct if isinstance(x, int | float)}
    is_numeric = len(places) == len(distinct)
    if not is_numeric:
        places = {value: number for number, value in enumerate(distinct)}
    elif 0 < 8 * min(places.values()) <= max(places.values()) and len(places) <= _MOST_TICKS:
        axes.set_xscale("log", base=2)
    if len(places) <= _MOST_TICKS or not is_numeric:
        shown = distinct[:: -(-len(distinct) // _MOST_TICKS)]
        labels = [shortened(text_of(value), 24) for value in shown]
        slant = {"rotation": 30, "ha": "right"} if len("".join(labels)) > 48 else {}
        axes.set_xticks([places[value] for value in shown], labels, minor=False, **slant)
    return places


def _add_rows(figure: Figure, rows: Sequence[str]) -> Axes:
    axes = figure.add_subplot()
    axes.set_yticks(range(len(rows)), [shortened(row, _LABEL_LETTERS) for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    return axes


def _add_legend(figure: Figure, handles: Mapping[str, Any], columns: int) -> None:
    labels = [shortened(name, 2 * _LABEL_LETTERS // max(columns, 1)) for name in handles]
    figure.legend(
        list(handles.values()), labels, loc="outside lower center", ncols=columns, frameon=False
    )

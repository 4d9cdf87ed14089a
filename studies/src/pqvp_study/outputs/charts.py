"""Draws curves, bars and stacked bars, as SVG."""

import contextlib
import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, NullFormatter, PercentFormatter

from pqvp_study.estimates import Estimate
from pqvp_study.metrics import Metric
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
_GAP = "\N{NO-BREAK SPACE}" * 2  # A browser drops plain spaces before a label.
_MARKERS = "os^Dv"
_DASHES = ("-", "--", ":", "-.")


def curves(
    axis: str,
    panels: Mapping[str, Mapping[str, Curve]],
    kin: int = 1,
    *,
    styles: Mapping[str, tuple[str, int]] | None = None,
    unit: str = "cycles",
    note: str = "",
) -> str:
    """A panel for each region, a curve for each series.

    `styles` has each one's colour and variant. Without it, each `kin` series in a row share a hue.
    """
    names = list(dict.fromkeys(name for panel in panels.values() for name in panel))
    columns = min(len(panels), 2)
    rows = -(-len(panels) // columns)
    across = 3 if max(map(len, names)) < 40 else 1
    with figure_of(2.8 * rows + 0.22 * len(names) / across + 0.5, note) as figure:
        handles = {}
        for number, (title, panel) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(rows, columns, number)
            places = _place_values(axes, [value for curve in panel.values() for value in curve])
            for name, curve in panel.items():
                xs, ys = zip(*sorted((places[x], y) for x, y in curve.items()), strict=True)
                family, member = divmod(names.index(name), kin)
                colour, shape = styles[name] if styles else (f"C{family % 10}", family)
                marker = _MARKERS[shape % len(_MARKERS)] if len(xs) <= 4 * _MOST_TICKS else ""
                dashes = _DASHES[shape % len(_DASHES)] if styles else "-"
                style, size = (":x", 7) if member else (dashes + marker, 4)
                (handles[name],) = axes.plot(xs, ys, style, color=colour, markersize=size)
            heights = [y for curve in panel.values() for y in curve.values()]
            if 0 < 30 * min(heights) < max(heights):
                axes.set_yscale("log")
                axes.yaxis.set_minor_formatter(NullFormatter())
            else:
                axes.set_ylim(0, 1.05 * max(heights) or 1)
            axes.yaxis.set_major_formatter(EngFormatter())
            axes.set(
                title=shortened(title, 100 // columns), xlabel=shortened(axis, 50), ylabel=unit
            )
            axes.grid()
        add_legend(figure, handles, across)
        return svg_of(figure)


def bars(unit: str, series: Mapping[str, Mapping[str, float]]) -> str:
    """Ratios, as bars from 1 on a logarithmic scale. Each series has values by row."""
    rows = list(dict.fromkeys(row for values in series.values() for row in values))
    thickness = 0.8 / len(series)
    with figure_of(0.16 * len(rows) * (len(series) + 0.5) + 1.2) as figure:
        axes = _add_rows(figure, rows)
        handles = {}
        for number, (name, values) in enumerate(series.items()):
            places = [rows.index(row) - 0.4 + (number + 0.5) * thickness for row in values]
            lengths = [value - 1 for value in values.values()]
            handles[name] = axes.barh(places, lengths, thickness, left=1)
            for place, value in zip(places, values.values(), strict=True):
                axes.text(max(value, 1), place, f" {ratio_text(value)}", va="center", size=8)
        _scale_ratios(axes, [value for values in series.values() for value in values.values()])
        axes.set_xlabel(unit)
        axes.grid(axis="x")
        add_legend(figure, handles, 2)
        return svg_of(figure)


def estimates(
    metric: Metric, rows: Mapping[str, str], panels: Mapping[str, Mapping[str, Estimate]], note: str
) -> str:
    """Means as bars, with their intervals and worst samples. `rows` has each row's colour."""
    is_ratio = metric.unit == "×"
    with figure_of(len(panels) * (0.24 * len(rows) + 0.8), note) as figure:
        for number, (title, panel) in enumerate(panels.items(), 1):
            axes = _add_rows(figure, list(rows), len(panels), number)
            for place, (row, colour) in enumerate(rows.items()):
                if not (found := panel.get(row)):
                    axes.text(
                        0.01, place, "none", va="center", transform=axes.get_yaxis_transform()
                    )
                    continue
                axes.barh(place, found.mean - is_ratio, 0.7, left=int(is_ratio), color=colour)
                high, text = found.high or found.mean, metric.text(found.mean)
                if found.best != found.worst:
                    axes.errorbar(
                        found.mean, place, xerr=high - found.mean, color="black", capsize=2
                    )
                    axes.plot(found.worst, place, "v", color="black", markersize=4)
                    text += f", worst {metric.text(found.worst)}"
                axes.text(max(high, found.worst, is_ratio), place, _GAP + text, va="center", size=8)
            if is_ratio:
                _scale_ratios(axes, [found.mean for row, found in panel.items() if row in rows])
            else:
                axes.xaxis.set_major_locator(round_ticks())
                axes.xaxis.set_major_formatter(lambda value, _: tick_text(metric, value))
            axes.set_xlabel(shortened(title, _LABEL_LETTERS))
            axes.grid(axis="x")
        return svg_of(figure)


def stacks(
    total: Metric, parts: Mapping[str, Mapping[str, float]], colours: Mapping[str, str], note: str
) -> str:
    """Each row's parts as shares, with the total beside them."""
    totals = [sum(row.values()) for row in parts.values()]
    with figure_of(0.24 * len(parts) + 0.2 * (len(colours) // 4) + 1.2, note) as figure:
        axes = _add_rows(figure, list(parts))
        handles = {}
        starts = [0.0] * len(parts)
        for name, colour in colours.items():
            sizes = [row.get(name, 0) for row in parts.values()]
            shares = [size / (whole or 1) for size, whole in zip(sizes, totals, strict=True)]
            handles[name] = axes.barh(range(len(parts)), shares, 0.75, left=starts, color=colour)
            starts = [start + share for start, share in zip(starts, shares, strict=True)]
        for row, whole in enumerate(totals):
            axes.text(1.01, row, total.text(whole), va="center")
        axes.set(xlim=(0, 1), xlabel=f"share of the {shortened(total.title, 40)}, and the total")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        add_legend(figure, handles, 7 if max(map(len, colours)) < 13 else 4)
        return svg_of(figure)


def round_ticks() -> MaxNLocator:
    return MaxNLocator(5, steps=[1, 2, 5, 10])


def tick_text(metric: Metric, value: float) -> str:
    """With as many digits as it takes to tell close ticks apart."""
    if metric.unit in ("mm²", "×"):
        return f"{value:g} {metric.unit}".replace(" ×", "×")
    return EngFormatter(metric.unit.replace("cycles", ""))(value)


@contextlib.contextmanager
def figure_of(height: float, note: str = "", width: float = _WIDTH) -> Iterator[Figure]:
    """Its background is white and not clear, so that it can be read on a dark page too."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns of missing glyphs, which a browser supplies.
        figure = Figure((width, height + 0.3 * bool(note)), layout="constrained")
        if note:
            figure.suptitle(note, size=9, color="#5c5c5c")
        yield figure


def svg_of(figure: Figure) -> str:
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


def _scale_ratios(axes: Axes, ratios: Sequence[float]) -> None:
    least, most = min([1, *ratios]), max([1, *ratios])
    spread = max(most / least, 2)
    axes.set(xscale="log", xlim=(least / spread**0.02, least * spread**1.15))
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.xaxis.set_minor_formatter("{x:g}×" if spread < 8 else NullFormatter())
    axes.axvline(1, color="black", linewidth=0.8)


def _add_rows(figure: Figure, rows: Sequence[str], panels: int = 1, number: int = 1) -> Axes:
    axes = figure.add_subplot(panels, 1, number)
    axes.set_yticks(range(len(rows)), [shortened(row, _LABEL_LETTERS) for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    return axes


def add_legend(figure: Figure, handles: Mapping[str, Any], columns: int) -> None:
    labels = [shortened(name, 2 * _LABEL_LETTERS // max(columns, 1)) for name in handles]
    figure.legend(
        list(handles.values()), labels, loc="outside lower center", ncols=columns, frameon=False
    )

"""Draws Pareto fronts with labelled points, as SVG."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator
from matplotlib.transforms import Bbox

from pqvp_study.estimates import Estimate
from pqvp_study.metrics import Metric
from pqvp_study.outputs.charts import add_legend, figure_of, round_ticks, svg_of, tick_text
from pqvp_study.outputs.text import shortened

_MOST_LABELS = 24
_INK, _FAINT = "#1c2024", "#666d75"
_DOT_RADIUS = 5  # Like all lengths here, in points.
_DISTANCES = (8, 16, 28, 42, 58)
_DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 0), (1, -1), (0, -1), (-1, -1), (-1, 1))


@dataclass(eq=False)
class Dot:
    label: str
    x: Estimate
    y: Estimate
    colour: str
    is_on_front: bool
    is_outside: bool  # The limits.
    is_interpolated: bool


@dataclass
class Panel:
    title: str
    dots: list[Dot]
    edge: list[Dot]  # The steps of the front join these.


def draw(x: Metric, y: Metric, panels: Sequence[Panel], columns: int | None, note: str) -> str:
    columns = columns or (3 if len(panels) % 3 == 0 else min(len(panels), 2))
    rows = -(-len(panels) // columns)
    with figure_of(3.7 * rows + 0.4, note, width=max(7, 3.5 * columns + 1)) as figure:
        for number, panel in enumerate(panels, 1):
            _draw_panel(figure.add_subplot(rows, columns, number), x, y, panel)
        add_legend(figure, _key([dot for panel in panels for dot in panel.dots]), 5)
        # Labels are placed in the final layout, and must not change it.
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        for axes, panel in zip(figure.axes, panels, strict=True):
            _label(axes, panel)
        return svg_of(figure)


def _draw_panel(axes: Axes, x: Metric, y: Metric, panel: Panel) -> None:
    steps = [dot.x.mean for dot in panel.edge], [dot.y.mean for dot in panel.edge]
    axes.plot(*steps, drawstyle="steps-post", color=_FAINT, linewidth=1)
    for dot in panel.dots:
        if dot.x.low != dot.x.high or dot.y.low != dot.y.high:
            xerr, yerr = ((one.high or one.mean) - one.mean for one in (dot.x, dot.y))
            axes.errorbar(dot.x.mean, dot.y.mean, yerr, xerr, color=dot.colour, linewidth=1)
        style = _style(dot.colour, dot.is_on_front, dot.is_interpolated)
        axes.add_line(Line2D([dot.x.mean], [dot.y.mean], zorder=3 + dot.is_on_front, **style))
        if dot.is_outside:
            axes.plot(dot.x.mean, dot.y.mean, "x", color=_INK, markersize=8, zorder=5)
    _scale(axes, "x", x, [dot.x.mean for dot in panel.dots])
    _scale(axes, "y", y, [dot.y.mean for dot in panel.dots])
    axes.margins(0.14)
    axes.set_title(shortened(panel.title, 38), size=10, weight="bold")
    axes.grid()


def _scale(axes: Axes, name: Literal["x", "y"], metric: Metric, means: Sequence[float]) -> None:
    axis = axes.xaxis if name == "x" else axes.yaxis
    is_log = bool(means) and 0 < 5 * min(means) < max(means)
    if is_log:
        axes.set(**{f"{name}scale": "log"})
        decades = math.log10(max(means) / min(means))
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if decades < 1.7 else (1,)))
        axis.set_minor_locator(NullLocator())
    else:
        axis.set_major_locator(round_ticks())
    axis.set_major_formatter(FuncFormatter(lambda value, _: tick_text(metric, value)))
    axis.set_label_text(shortened(metric.title, 40) + " (log scale)" * is_log)


def _style(colour: str, is_on_front: bool, is_interpolated: bool) -> dict[str, Any]:
    return {
        "linestyle": "",
        "marker": "D" if is_interpolated else "o",
        "markersize": (8 if is_on_front else 6) - is_interpolated,
        "markerfacecolor": colour if is_on_front else "white",
        "markeredgecolor": _INK if is_on_front else colour,
        "markeredgewidth": 0.8 if is_on_front else 1.4,
    }


def _key(dots: Sequence[Dot]) -> dict[str, Line2D]:
    key = {"on the front": Line2D([], [], **_style(_FAINT, True, False))}
    if not all(dot.is_on_front for dot in dots):
        key["off the front"] = Line2D([], [], **_style(_FAINT, False, False))
    if any(dot.is_outside for dot in dots):
        key["outside the limits"] = Line2D([], [], linestyle="", marker="x", color=_INK)
    if any(dot.is_interpolated for dot in dots):
        key["interpolated cost"] = Line2D([], [], **_style(_FAINT, False, True))
    if any(dot.x.low != dot.x.high or dot.y.low != dot.y.high for dot in dots):
        key["95% interval"] = Line2D([], [], linestyle="", marker="|", markersize=11, color=_FAINT)
    return key


def _label(axes: Axes, panel: Panel) -> None:
    """Puts each label in the nearest free place. The front has first choice."""
    scale = 72 / axes.figure.dpi
    frame = Bbox(axes.bbox.get_points() * scale)
    places = {dot: axes.transData.transform((dot.x.mean, dot.y.mean)) * scale for dot in panel.dots}
    taken = [Bbox([place - _DOT_RADIUS, place + _DOT_RADIUS]) for place in places.values()]
    for start, end in itertools.pairwise(places[dot] for dot in panel.edge):
        corner = end[0], start[1]
        taken += [Bbox([start, corner]), Bbox([corner, end])]
    labelled = [(dot, place) for dot, place in places.items() if dot.label]
    for dot, (x, y) in sorted(labelled, key=lambda pair: not pair[0].is_on_front)[:_MOST_LABELS]:
        text = axes.annotate(
            shortened(dot.label, 36),
            (dot.x.mean, dot.y.mean),
            (0, 0),
            textcoords="offset points",
            ha="center",
            va="center",
            color=_INK if dot.is_on_front else _FAINT,
            arrowprops={"arrowstyle": "-", "color": _FAINT, "lw": 0.5, "shrinkA": 1, "shrinkB": 4},
        )
        font = text.get_fontproperties()
        width = text_to_path.get_text_width_height_descent(text.get_text(), font, False)[0] + 2
        box = _free_box(x, y, width, font.get_size_in_points() + 2, frame, taken)
        if box is None:
            text.remove()
        else:
            taken.append(box)
            text.set_position(((box.x0 + box.x1) / 2 - x, (box.y0 + box.y1) / 2 - y))


def _free_box(
    x: float, y: float, width: float, height: float, frame: Bbox, taken: Sequence[Bbox]
) -> Bbox | None:
    for distance in _DISTANCES:
        for right, up in _DIRECTIONS:
            step = distance / math.hypot(right, up)
            left = x + right * (step + width / 2) - width / 2
            left = left if right else min(max(left, frame.x0), frame.x1 - width)
            bottom = y + up * (step + height / 2) - height / 2
            box = Bbox.from_bounds(left, bottom, width, height)
            is_inside = frame.contains(box.x0, box.y0) and frame.contains(box.x1, box.y1)
            if is_inside and not box.count_overlaps(taken):
                return box
    return None

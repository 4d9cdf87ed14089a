// A metric against an axis of the study.

import { data, estimateOf, figureLines } from "./figures.js";
import {
  AXIS,
  axisFor,
  axisTitle,
  errorBars,
  escaped,
  plot,
  spansWidely,
  tooltip,
} from "./plotting.js";
import { firstOf, legend, note, panelsIn } from "./widgets.js";

const SYMBOLS = {
  circle: "●",
  square: "■",
  "triangle-up": "▲",
  diamond: "◆",
  "triangle-down": "▼",
};
const DASHES = ["solid", "dash", "dot", "dashdot"];

function symbolOf(curve) {
  return Object.entries(SYMBOLS)[curve.variant % Object.keys(SYMBOLS).length];
}

// Returns the axis, and the place on it of each of the sweep's values.
function sweptAxis(values, pixels) {
  const distinct = [...new Set(values)];
  const isNumeric = distinct.every((value) => typeof value === "number");
  const most = Math.floor(pixels / 45);
  if (isNumeric && distinct.length > most) {
    return [
      axisFor(distinct, "", 80, pixels, { isLog: spansWidely(distinct, 100), margin: 0.04 }).layout,
      (x) => x,
    ];
  }
  const placeOf = (value) => (isNumeric ? value : distinct.indexOf(value));
  const ticks = distinct.filter((_, n) => n % Math.ceil(distinct.length / most) === 0);
  const layout = {
    ...AXIS,
    type: isNumeric && spansWidely(distinct, 7.9) ? "log" : "linear",
    tickvals: ticks.map(placeOf),
    ticktext: ticks.map((value) =>
      escaped(String(value).replace(/^(.{11}).{2,}(.{12})$/u, "$1…$2")),
    ),
  };
  return [layout, placeOf];
}

export function drawCurves(parent, axis, all, columns) {
  const curves = firstOf(parent, all, data.most.curves, "curves");
  legend(
    parent,
    curves.map((curve) => [symbolOf(curve)[1], curve.colour, curve.label]),
  );
  const pointsOf = (curve, column) =>
    curve.points.filter(([, design]) => column.values[design] !== null);
  const longest = (column) => Math.max(...curves.map((curve) => pointsOf(curve, column).length));
  // A lone point is worth a panel only if no panel has a curve.
  const fewest = columns.some((column) => longest(column) > 1) ? 2 : 1;
  const drawn = columns.filter((column) => longest(column) >= fewest);
  if (!drawn.length) note(parent, "None of these designs has that figure.");
  panelsIn(
    parent,
    drawn.map((column) => column.title),
  ).forEach((element, panel) => {
    const column = drawn[panel];
    const points = curves.flatMap((curve) => pointsOf(curve, column));
    const [xaxis, placeOf] = sweptAxis(
      points.map(([x]) => x),
      element.clientWidth - 70,
    );
    const traces = curves.map((curve) => {
      const sorted = pointsOf(curve, column).toSorted(([a], [b]) => placeOf(a) - placeOf(b));
      const estimates = sorted.map(([, design]) => estimateOf(column, design));
      return {
        mode: sorted.length > 64 ? "lines" : "lines+markers",
        x: sorted.map(([x]) => placeOf(x)),
        y: estimates.map((found) => found.mean),
        error_y: errorBars(estimates, curve.colour),
        line: { color: curve.colour, dash: DASHES[curve.variant % DASHES.length] },
        marker: { symbol: symbolOf(curve)[0], size: 8 },
        cliponaxis: false,
        hovertext: sorted.map(([, design]) =>
          tooltip(data.designs[design].label, ...figureLines(column, design)),
        ),
      };
    });
    const estimates = points.map(([, design]) => estimateOf(column, design));
    const isLog = spansWidely(
      estimates.map((found) => found.mean),
      30,
    );
    const ends = estimates.flatMap((found) => [
      isLog ? found.mean / 1.2 : 0,
      (found.mean + found.margin) * 1.08,
    ]);
    const y = axisFor(ends, column.unit, 40, 220, { isLog });
    plot(element, traces, {
      height: 280,
      margin: { l: 56, r: 12, t: 8, b: 44 },
      xaxis: { ...xaxis, title: axisTitle(axis), automargin: true, showline: true },
      yaxis: { ...y.layout, title: axisTitle("", isLog), automargin: true },
    });
  });
}

// The curves that have a design in the table, in the table's order.
export function curvesAmong(sweep, shown) {
  const ranks = new Map(shown.map((design, rank) => [design, rank]));
  const rankOf = (curve) => Math.min(...curve.points.map(([, design]) => ranks.get(design)));
  return sweep.curves
    .map((curve) => ({ ...curve, points: curve.points.filter(([, design]) => ranks.has(design)) }))
    .filter((curve) => curve.points.length)
    .toSorted((one, other) => rankOf(one) - rankOf(other));
}

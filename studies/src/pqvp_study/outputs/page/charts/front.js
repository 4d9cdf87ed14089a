// The Pareto fronts, in two of the goals.

import { data, estimateOf, figureLines } from "./figures.js";
import {
  axisFor,
  axisTitle,
  errorBars,
  escaped,
  FONT,
  INK,
  plot,
  spansWidely,
  tooltip,
} from "./plotting.js";
import { firstOf, legend, note, panelsIn } from "./widgets.js";

// Gives each point the first side on which its label covers nothing, or no label.
function labelSides(points, width, height) {
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${FONT.size}px ${FONT.family}`;
  const taken = points.map(({ x, y }) => [x - 5, y - 5, x + 5, y + 5]);
  const sides = [
    "top right",
    "middle right",
    "top center",
    "middle left",
    "bottom right",
    "bottom center",
    "top left",
    "bottom left",
  ];
  return points.map(({ x, y, text }) => {
    const length = ruler.measureText(text).width;
    return sides.find((side) => {
      const [up, across] = side.split(" ");
      const left = x + { right: 6, center: -length / 2, left: -length - 6 }[across];
      const top = y + { top: -21, middle: -7, bottom: 7 }[up];
      const [right, bottom] = [left + length, top + 14];
      const isInside = left >= 0 && right <= width && top >= 0 && bottom <= height;
      const isFree =
        isInside &&
        !taken.some((box) => left < box[2] && box[0] < right && top < box[3] && box[1] < bottom);
      return isFree && taken.push([left, top, right, bottom]);
    });
  });
}

// In a crowd, a label's hue tells whose it is. It is darker than its point, so that it can be read.
const darkened = (colour) =>
  `rgb(${colour.match(/\w\w/g).map((level) => Math.round(0.7 * Number.parseInt(level, 16)))})`;

function markerOf({ colour, isOnFront, isOutside, isInterpolated }) {
  const shape = (isInterpolated ? "diamond" : "circle") + (isOutside ? "-x" : "");
  return {
    symbol: isOnFront ? shape : `${shape}-open`,
    size: isOnFront ? 12 : 9,
    color: colour,
    line: { color: isOnFront ? INK : colour, width: isOnFront ? 1 : 1.6 },
  };
}

function drawFront(element, designs, edge, columns) {
  const margin = { l: 78, r: 20, t: 8, b: 46 };
  const height = 360;
  const inner = [element.clientWidth - margin.l - margin.r, height - margin.t - margin.b];
  const meansOf = (some) =>
    columns.map((column) => some.map((design) => estimateOf(column, design).mean));
  const [x, y] = columns.map((column, n) => {
    const estimates = designs.map((design) => estimateOf(column, design));
    const isLog = spansWidely(meansOf(designs)[n], 5);
    const ends = estimates.flatMap(({ mean, margin }) => [
      Math.max(mean - margin, mean / 2),
      mean + margin,
    ]);
    const axis = axisFor(ends, column.unit, n ? 45 : 80, inner[n], { isLog, margin: 0.1 });
    return {
      ...axis,
      layout: { ...axis.layout, title: axisTitle(column.title, isLog), showline: true },
    };
  });
  const line = ([xs, ys], style) => ({ mode: "lines", x: xs, y: ys, line: style });
  const extent = ({ layout }) =>
    layout.range.map((end) => (layout.type === "log" ? 10 ** end : end));
  const limitStyle = { color: "#b3261e", dash: "dash", width: 1 };
  const traces = [
    line(meansOf(edge), { shape: "hv", color: "#8b939c", width: 1.5 }),
    ...columns[0].limits.map((limit) => line([[limit, limit], extent(y)], limitStyle)),
    ...columns[1].limits.map((limit) => line([extent(x), [limit, limit]], limitStyle)),
  ];

  const [xs, ys] = meansOf(designs);
  const points = designs.map((design, n) => ({
    x: x.share(xs[n]) * inner[0],
    y: (1 - y.share(ys[n])) * inner[1],
    text: `\u00a0${data.designs[design].tag}\u00a0`,
  }));
  const sides = labelSides(points, ...inner);
  // Designs that look alike share a trace, and the front is drawn last, on top.
  const looks = Map.groupBy([...designs.keys()].reverse(), (n) =>
    JSON.stringify(markerOf(data.designs[designs[n]])),
  );
  for (const [look, members] of looks) {
    const first = data.designs[designs[members[0]]];
    const [error_x, error_y] = columns.map((column) =>
      errorBars(
        members.map((n) => estimateOf(column, designs[n])),
        first.colour,
      ),
    );
    traces.push({
      mode: "markers+text",
      x: members.map((n) => xs[n]),
      y: members.map((n) => ys[n]),
      error_x,
      error_y,
      marker: JSON.parse(look),
      text: members.map((n) => (sides[n] ? escaped(points[n].text) : "")),
      textposition: members.map((n) => sides[n] ?? "top center"),
      textfont: { color: darkened(first.colour) },
      hovertext: members.map((n) => {
        const { label, standing, isInterpolated } = data.designs[designs[n]];
        const figures = data.goals.flatMap((goal) => figureLines(data.columns[goal], designs[n]));
        return tooltip(
          label,
          ...figures,
          standing,
          isInterpolated ? "its cost is interpolated" : "",
        );
      }),
    });
  }
  plot(element, traces, {
    height,
    margin,
    xaxis: { ...x.layout, tickangle: "auto", autotickangles: [0, 30], automargin: true },
    yaxis: y.layout,
  });
}

export function drawFronts(parent, x, y, shown) {
  const chosen = new Set(shown);
  const isShown = (design) => chosen.has(design);
  const all = data.fronts.filter((front) => front.designs.some(isShown));
  const left = shown.length - all.flatMap((front) => front.designs.filter(isShown)).length;
  if (left)
    note(
      parent,
      `Not plotted, for lack of a figure or of a rival: ${left} of ${shown.length} designs.`,
    );
  if (!all.length) return;
  const fronts = firstOf(parent, all, data.most.fronts, "fronts");
  const designs = fronts.flatMap((front) =>
    front.designs.filter(isShown).map((design) => data.designs[design]),
  );
  const families = new Map(designs.map((design) => [design.family, design.colour]));
  if (families.size > 1)
    legend(
      parent,
      [...families].map(([family, colour]) => ["■", colour, family]),
    );
  const columns = [data.columns[x], data.columns[y]];
  panelsIn(
    parent,
    fronts.map((front) => front.name),
  ).forEach((element, n) => {
    // The front has the first choice of places for its labels.
    const members = fronts[n].designs
      .filter(isShown)
      .toSorted((a, b) => data.designs[b].isOnFront - data.designs[a].isOnFront);
    drawFront(element, members, (fronts[n].edges[`${x} ${y}`] ?? []).filter(isShown), columns);
  });
  const key = [
    ["●", INK, "on the front", true],
    ["○", INK, "off the front", true],
    ["⊗", INK, "outside the limits", designs.some((design) => design.isOutside)],
    ["◇", INK, "interpolated cost", designs.some((design) => design.isInterpolated)],
    ["⊢⊣", INK, "95% interval", columns.some((column) => column.values.some(Array.isArray))],
    ["╌", "#b3261e", "a limit", columns.some((column) => column.limits.length)],
  ];
  legend(
    parent,
    key.filter((entry) => entry[3]),
  );
  const corner = `${columns[1].isHigherBetter ? "up" : "down"} and to the ${columns[0].isHigherBetter ? "right" : "left"}`;
  const others =
    data.goals.length > 2 ? " A design on the front but off the line wins in another goal." : "";
  note(parent, `Better is ${corner}.${others} Point at a design for its figures.`);
}

// Bars and stacked bars, with a row for each design.

import { amount, data, estimateOf, figureLines } from "./figures.js";
import { axisFor, errorBars, INK, plot, spansWidely, tooltip } from "./plotting.js";
import { add, firstOf, legend, note } from "./widgets.js";

const BAR_PIXELS = 16;

// Lays out the labels, and returns the place for the chart and each row's height in it.
function rowsIn(parent, designs) {
  const box = add(parent, "div", { className: "rows" });
  const labels = designs.map((design) =>
    add(box, "p", { textContent: data.designs[design].label }),
  );
  const isAbove = getComputedStyle(labels[0]).maxWidth === "none";
  const left = isAbove ? 0 : Math.max(...labels.map((label) => label.offsetWidth));
  const element = add(box, "div");
  element.style.width = `${box.clientWidth - left}px`;
  const bottom = labels.at(-1).offsetTop + labels.at(-1).offsetHeight;
  return {
    element,
    ys: labels.map(
      (one) => one.offsetTop + (isAbove ? one.offsetHeight - 12 : one.offsetHeight / 2),
    ),
    layout: {
      height: box.clientHeight,
      margin: { l: isAbove ? 10 : 20, r: 78, t: 0, b: box.clientHeight - bottom },
      yaxis: { range: [bottom, 0], visible: false, fixedrange: true },
    },
    // Grid lines would cross labels that stand above their bars.
    axis: { showgrid: !isAbove, showline: true, ticks: "outside" },
  };
}

function textsAfter(x, y, texts) {
  const text = texts.map((one) => `\u00a0\u00a0${one}`);
  return { mode: "text", x, y, text, textposition: "middle right", cliponaxis: false };
}

export function drawBars(parent, column, shown, most = data.most.rows) {
  const designs = firstOf(parent, shown, most, "designs");
  const { element, ys, layout, axis } = rowsIn(parent, designs);
  const rows = designs.map((design, n) => ({ design, y: ys[n], ...estimateOf(column, design) }));
  const known = rows.filter((row) => "mean" in row);
  const varying = known.filter((row) => row.margin);
  // A ratio's bar starts at 1. Other figures of very different sizes get dots, on a log scale too.
  const isRatio = column.unit === "×";
  const sizes = known.flatMap((row) => [row.mean, row.worst]);
  const hasDots = !isRatio && known.length > 0 && spansWidely(sizes, 50);
  const isLog = isRatio || hasDots;
  const start = hasDots ? Math.min(...sizes) / 1.5 : Number(isRatio);
  const endOf = (row) =>
    "mean" in row ? Math.max(start, row.mean + row.margin, row.worst) : start;
  const ends = [start, ...(isRatio ? [2] : []), ...sizes, ...known.map(endOf)];
  const x = axisFor(ends, column.unit, 90, element.clientWidth, { isLog });
  const hovertext = known.map(({ design }) =>
    tooltip(data.designs[design].label, ...figureLines(column, design)),
  );
  const means = { x: known.map((row) => row.mean), y: known.map((row) => row.y), hovertext };
  const color = known.map((row) => data.designs[row.design].colour);
  const traces = [
    {
      ...means,
      type: "bar",
      orientation: "h",
      width: BAR_PIXELS,
      base: start,
      visible: !hasDots,
      x: means.x.map((mean) => mean - start),
      marker: { color },
    },
    // This keeps a bar of no length visible, and gives it something to point at.
    {
      ...means,
      mode: "markers",
      error_x: errorBars(known, INK),
      cliponaxis: false,
      marker: {
        symbol: hasDots ? "circle" : "line-ns-open",
        size: 11,
        color,
        line: { width: hasDots ? 0 : 2 },
      },
    },
    {
      mode: "markers",
      x: varying.map((row) => row.worst),
      y: varying.map((row) => row.y - BAR_PIXELS / 2 + 1),
      marker: { symbol: "triangle-down", size: 8, color: INK },
      cliponaxis: false,
    },
    textsAfter(
      rows.map(endOf),
      ys,
      rows.map((row) => ("mean" in row ? amount(row.mean, column.unit) : "none")),
    ),
  ];
  plot(element, traces, { ...layout, xaxis: { ...x.layout, ...axis } });
  if (varying.length)
    legend(parent, [
      ["⊢⊣", INK, "95% interval of the mean"],
      ["▼", INK, "worst sample"],
    ]);
  if (isLog) note(parent, "The scale is logarithmic.");
  if (isRatio && known.length < rows.length) note(parent, "The remarks say why a design has none.");
}

export function drawStacks(parent, { parts, unit }, shown, isToScale) {
  const designs = firstOf(parent, shown, data.most.rows, "designs");
  const present = parts.filter((part) => designs.some((design) => part.values[design]));
  legend(
    parent,
    present.map((part) => ["■", part.colour, part.label]),
  );
  const { element, ys, layout, axis } = rowsIn(parent, designs);
  const totals = designs.map((design) =>
    present.reduce((sum, part) => sum + part.values[design], 0),
  );
  const traces = present.map((part) => {
    const sizes = designs.map((design) => part.values[design] ?? 0);
    const shares = sizes.map((size, n) => (100 * size) / (totals[n] || 1));
    const line = (n) => `${part.label}: ${amount(sizes[n], unit, 4)} (${shares[n].toFixed(1)}%)`;
    return {
      type: "bar",
      orientation: "h",
      width: BAR_PIXELS,
      x: isToScale ? sizes : shares,
      y: ys,
      marker: { color: part.colour },
      hovertext: designs.map((design, n) => tooltip(data.designs[design].label, line(n))),
    };
  });
  const ends = totals.map((total) => (isToScale ? total : total && 100));
  traces.push(
    textsAfter(
      ends,
      ys,
      totals.map((total) => (total ? amount(total, unit) : "none")),
    ),
  );
  const x = axisFor([0, ...ends], isToScale ? unit : "%", 90, element.clientWidth, {});
  plot(element, traces, { ...layout, barmode: "stack", xaxis: { ...x.layout, ...axis } });
}

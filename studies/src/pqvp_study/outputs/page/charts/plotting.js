// What all charts share: axes, tooltips and the call of Plotly.

import { amount } from "./figures.js";

export const INK = "#1c2024";
const FAINT = "#5a626b";
export const FONT = { family: "system-ui, sans-serif", size: 12, color: INK };
export const AXIS = {
  gridcolor: "#e8ebee",
  linecolor: "#a9b0b8",
  zeroline: false,
  fixedrange: true,
  ticklabeloverflow: "allow",
  ticklabelstandoff: 3,
};

// Plotly reads a few HTML tags in every string, and one of them makes a link.
export const escaped = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// Plotly does not wrap a tooltip, so a long line would leave a phone's screen.
export const tooltip = (...lines) =>
  lines
    .flatMap((line) => line.match(/.{1,40}(?:\s|$)|.{1,40}/gu) ?? [])
    .map(escaped)
    .join("<br>");

function roundTicks(low, high, most) {
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = [1, 2, 5, 10].map((n) => n * power).find((size) => (high - low) / size <= most);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => (first + n) * step);
}

function logTicks(low, high, most) {
  const decades = Array.from({ length: 40 }, (_, n) => 10 ** (n - 20));
  const within = (ticks) => ticks.filter((tick) => low <= tick && tick <= high);
  const sets = [
    [1, 1.5, 2, 3, 5, 7],
    [1, 2, 5],
    [1, 3],
  ].map((steps) => within(decades.flatMap((decade) => steps.map((step) => step * decade))));
  const every = Math.ceil(within(decades).length / most);
  return (
    sets.find((ticks) => ticks.length <= most) ?? within(decades).filter((_, n) => n % every === 0)
  );
}

// An axis with round ticks that shows these values. `share` tells how far along it a value lies.
export function axisFor(values, unit, pixelsPerTick, pixels, { isLog, margin = 0.001 }) {
  const scaled = isLog ? Math.log10 : (value) => value;
  // Figures that are all 0 still need an axis of some length.
  const [least, most] = [Math.min(...values), Math.max(...values) || 1].map(scaled);
  const span = most - least || Math.abs(most);
  const range = [least - margin * span, most + margin * span];
  const count = Math.min(Math.max(3, pixels / pixelsPerTick), 8);
  const byte = unit === "B" ? 1024 ** Math.floor(Math.log2(Math.max(most, 1)) / 10) : 1;
  const tickvals = isLog
    ? logTicks(10 ** range[0], 10 ** range[1], count)
    : roundTicks(Math.max(range[0], 0) / byte, range[1] / byte, count).map((tick) => tick * byte);
  const ticktext = tickvals.map((tick) => (tick ? amount(tick, unit, 7) : "0"));
  return {
    layout: { ...AXIS, type: isLog ? "log" : "linear", range, tickvals, ticktext, tickangle: 0 },
    share: (value) => (scaled(value) - range[0]) / (range[1] - range[0]),
  };
}

export const spansWidely = (values, ratio) =>
  Math.min(...values) > 0 && Math.max(...values) > ratio * Math.min(...values);

export function axisTitle(text, isLog) {
  return { text: escaped(text) + (isLog ? " (log scale)" : ""), font: FONT, standoff: 8 };
}

export function plot(element, traces, layout) {
  Plotly.newPlot(
    element,
    traces.map((trace) => ({ hoverinfo: trace.hovertext ? "text" : "skip", ...trace })),
    {
      font: FONT,
      showlegend: false,
      hovermode: "closest",
      hoverlabel: { bgcolor: "white", bordercolor: FAINT, font: FONT, align: "left" },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      width: element.clientWidth,
      dragmode: false, // On a touch screen, dragging must scroll the page. The filter zooms instead.
      ...layout,
    },
    { displayModeBar: false, showSendToCloud: false, showTips: false },
  );
}

export function errorBars(estimates, color) {
  const array = estimates.map((found) => found.margin);
  return { array, color, thickness: 1.2, width: 3, visible: array.some(Boolean) };
}

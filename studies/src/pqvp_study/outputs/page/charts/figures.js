// The figures that report_data.py gives the page, and their text.

export const data = JSON.parse(document.querySelector("#data").textContent);

function scalesOf(unit) {
  const small = { p: 1e-12, n: 1e-9, µ: 1e-6, m: 1e-3, "": 1 };
  const large = { "": 1, k: 1e3, M: 1e6, G: 1e9 };
  if (unit === "B") return { "": 1, Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30 };
  if (["s", "J", "W"].includes(unit)) return small;
  return ["mm²", "×"].includes(unit) ? { "": 1 } : large;
}

export function amount(value, unit, digits = 3) {
  const fitting = Object.entries(scalesOf(unit)).findLast(([, scale]) => scale * 0.9995 <= value);
  const [prefix, scale] = fitting ?? ["", 1];
  const number = (value / scale).toLocaleString("en", { maximumSignificantDigits: digits });
  return unit === "×" ? `${number}×` : `${number} ${prefix}${unit.replace("cycles", "")}`.trim();
}

export function estimateOf(column, design) {
  const packed = column.values[design];
  if (packed === null) return null;
  const [mean, margin = 0, worst = mean, count = 1] = [packed].flat();
  return { mean, margin, worst, count };
}

export function figureLines(column, design) {
  const { mean, margin, worst, count } = estimateOf(column, design);
  const isCount = ["", "cycles"].includes(column.unit);
  const text = (value) =>
    isCount
      ? value.toLocaleString("en", { maximumFractionDigits: value < 1000 ? 2 : 0 })
      : amount(value, column.unit, 4);
  const spread = `  ± ${text(margin)}; worst of ${count}: ${text(worst)}`;
  return [`${column.title}: ${text(mean)}`, ...(margin ? [spread] : [])];
}

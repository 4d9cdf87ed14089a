// The page's own elements around a chart. Names go in as text, never as HTML.

import { data } from "./figures.js";

export function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export function note(parent, textContent) {
  add(parent, "p", { className: "note", textContent });
}

export function firstOf(parent, items, most, what) {
  if (items.length > most) {
    note(
      parent,
      `The first ${most} of ${items.length} ${what}. Filter or sort the table for others.`,
    );
  }
  return items.slice(0, most);
}

// Each entry is a glyph, a colour and a label.
export function legend(parent, entries) {
  const line = add(parent, "div", { className: "legend" });
  for (const [glyph, colour, label] of entries) {
    const entry = add(line, "span");
    add(entry, "i", { textContent: glyph }).style.color = colour;
    entry.append(label);
  }
}

export function choice(controls, label, options, value) {
  const select = add(add(controls, "label", { textContent: `${label} ` }), "select", {
    name: label,
  });
  select.append(...options.map(([text, key]) => new Option(text, key, false, key === value)));
  select.parentElement.hidden = options.length < 2;
  return select;
}

export function checkbox(controls, text) {
  const label = add(controls, "label");
  const input = add(label, "input", { type: "checkbox" });
  label.append(` ${text}`);
  return input;
}

export const columnOptions = (places) => places.map((place) => [data.columns[place].title, place]);

export function panelsIn(parent, titles) {
  const grid = add(parent, "div", { className: "panels" });
  grid.classList.toggle("pairs", titles.length === 4);
  return titles.map((textContent) => {
    const panel = add(grid, "div");
    if (textContent) add(panel, "h3", { textContent });
    return add(panel, "div");
  });
}

// Adds a section for each chart, and draws it for the designs that the table shows.

import { curvesAmong, drawCurves } from "./curves.js";
import { data } from "./figures.js";
import { drawFronts } from "./front.js";
import { drawBars, drawStacks } from "./rows.js";
import { add, checkbox, choice, columnOptions, note } from "./widgets.js";

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

const MOST_RANKED = 12; // More would push the table out of sight.

const sections = [];

// `setUp` adds the controls, and returns a function that draws.
function section(where, title, setUp) {
  const element = add(document.querySelector(where), "section", { ariaLabel: title });
  add(element, "h2", { textContent: title });
  const controls = add(element, "div", { className: "controls" });
  const draw = setUp(controls);
  const body = add(element, "div");
  const redraw = () => {
    const rows = document.querySelectorAll("#designs [data-design]:not([hidden])");
    const shown = [...rows].map((row) => Number(row.dataset.design));
    body.style.minHeight = `${body.offsetHeight}px`; // Or else the page would jump while it is empty.
    for (const old of body.querySelectorAll(".js-plotly-plot")) Plotly.purge(old);
    body.replaceChildren();
    if (shown.length) draw(body, shown);
    else note(body, "No design passes the filter.");
    body.style.minHeight = "";
  };
  controls.addEventListener("change", redraw);
  sections.push(redraw);
}

function addFront() {
  if (data.goals.length === 1) {
    const goal = data.columns[data.goals[0]];
    section(
      "#front",
      capitalised(goal.title),
      () => (body, shown) => drawBars(body, goal, shown, MOST_RANKED),
    );
    return;
  }
  section("#front", "Pareto front", (controls) => {
    const y = choice(controls, "Plot", columnOptions(data.goals), data.goals[0]);
    const x = choice(controls, "against", columnOptions(data.goals), data.goals.at(-1));
    // Choosing the other axis's goal swaps the two.
    let before = [x.value, y.value];
    controls.addEventListener("change", () => {
      if (x.value === y.value) [y.value, x.value] = before;
      before = [x.value, y.value];
    });
    return (body, shown) => drawFronts(body, x.value, y.value, shown);
  });
}

function addSpeedups() {
  section("#charts", "Speed-ups", (controls) => {
    const which = choice(controls, "Show", columnOptions(data.speedups));
    which.parentElement.hidden = false;
    return (body, shown) => drawBars(body, data.columns[which.value], shown);
  });
}

function addSweep(sweep) {
  const panels = data.panels.map((place) => data.columns[place]);
  const what = panels[0].unit === "s" ? "Time" : "Cycles";
  section("#charts", `${what} by ${sweep.axis}`, (controls) => {
    const unfold = checkbox(controls, "Show flat curves");
    unfold.parentElement.hidden = !sweep.curves.some((curve) => curve.isFlat);
    return (body, shown) => {
      const curves = curvesAmong(sweep, shown);
      const flat = curves.filter((curve) => curve.isFlat && !unfold.checked);
      const rest = curves.filter((curve) => !flat.includes(curve));
      if (rest.length) drawCurves(body, sweep.axis, rest, panels);
      else if (!flat.length) note(body, "No design that passes the filter sets this.");
      if (flat.length) {
        const labels = flat.slice(0, 6).map((curve) => curve.label);
        if (flat.length > 6) labels.push(`and ${flat.length - 6} more`);
        note(
          body,
          `Flat to within ${data.flatPercent}%, and so folded away: ${labels.join("; ")}.`,
        );
      }
    };
  });
}

function addBreakdowns(breakdowns) {
  section("#charts", breakdowns[0].title, (controls) => {
    const which = choice(
      controls,
      "Show",
      breakdowns.map((one, place) => [one.title, place]),
    );
    const toScale = checkbox(controls, "To scale");
    toScale.checked = breakdowns[0].unit === "mm²";
    return (body, shown) => drawStacks(body, breakdowns[which.value], shown, toScale.checked);
  });
}

function addPicker(title, first) {
  section("#charts", title, (controls) => {
    const distinct = (key) => [...new Set(data.columns.map((column) => column[key]))];
    const name = choice(
      controls,
      "Plot",
      distinct("name").map((one) => [one, one]),
      first.name,
    );
    const region = choice(
      controls,
      "of",
      distinct("region").map((one) => [one || "the total", one]),
      first.region,
    );
    const axes = data.sweeps.map((sweep, place) => [sweep.axis, place]);
    const by = choice(controls, "by", [["design", ""], ...axes]);
    return (body, shown) => {
      const column = data.columns.find(
        (one) => one.name === name.value && one.region === region.value,
      );
      const sweep = data.sweeps[by.value];
      if (!column) note(body, `No design has ${name.value} for ${region.value || "the total"}.`);
      else if (sweep) drawCurves(body, sweep.axis, curvesAmong(sweep, shown), [column]);
      else drawBars(body, column, shown);
      note(body, "For a region that is not listed, name it in the study file's `plot`.");
    };
  });
}

// One section at a time, so that typing in the filter stays quick.
let timer;
function redrawFrom(place) {
  clearTimeout(timer);
  document.body.ariaBusy = place < sections.length;
  if (place === sections.length) return;
  timer = setTimeout(
    () => {
      redrawFrom(place + 1);
      sections[place]();
    },
    place ? 0 : 100,
  );
}

if (data.fronts.length && data.goals.length) addFront();
if (data.speedups.length) addSpeedups();
data.sweeps.forEach(addSweep);
for (const same of Map.groupBy(data.breakdowns, (one) => one.unit).values()) addBreakdowns(same);
for (const place of data.asked) addPicker("Any metric or counter", data.columns[place]);
if (!data.asked.length) {
  addPicker(
    "Any metric or counter",
    data.columns.find((one) => one.name === "instructions") ?? data.columns[0],
  );
}

let width = document.body.clientWidth;
addEventListener("resize", () => {
  if (width !== document.body.clientWidth) redrawFrom(0);
  width = document.body.clientWidth;
});
document.addEventListener("designschange", () => redrawFrom(0));
redrawFrom(0);

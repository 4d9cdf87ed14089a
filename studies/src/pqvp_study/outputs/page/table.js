// Sorts and filters the table of designs. The charts show the rows that it shows, in its order.

const table = document.querySelector("#designs");
const filter = document.querySelector("#filter");
const rows = [...table.tBodies[0].rows];
const heads = [...table.tHead.rows[0].cells];
const natural = new Intl.Collator("en", { numeric: true });

function announce() {
  document.dispatchEvent(new Event("designschange"));
}

function compare(one, other, column, sign) {
  if (column === 0)
    return sign * natural.compare(one.cells[0].textContent, other.cells[0].textContent);
  const [a, b] = [one, other].map((row) => Number(row.cells[column].dataset.value));
  // A design without the figure comes last in either direction.
  return Number.isNaN(a) - Number.isNaN(b) || sign * (a - b) || 0;
}

// Goes from ascending to descending, and then back to the first order.
function sortBy(head) {
  const order = { ascending: "descending", descending: null, null: "ascending" }[head.ariaSort];
  for (const other of heads) other.ariaSort = other === head ? order : null;
  const sign = order === "descending" ? -1 : 1;
  const sorted = order ? rows.toSorted((a, b) => compare(a, b, head.cellIndex, sign)) : rows;
  table.tBodies[0].append(...sorted);
  announce();
}

function matches(row, word) {
  const text = `${row.querySelector(".label").textContent} ${row.cells[0].title} ${row.dataset.contest} `;
  // "lanes=1" is not to find lanes=16.
  const whole = /=\d+$/.test(word) ? `${word} ` : word;
  return text.toLowerCase().replaceAll(",", " ").includes(whole);
}

function applyFilter() {
  const chosen = (name) => filter.querySelector(`[name=${name}]`)?.value ?? "";
  const [contest, kinds] = [chosen("contest"), chosen("kinds")];
  const words = chosen("words")
    .toLowerCase()
    .split(/[\s,]+/)
    .filter((word) => /[^-]/.test(word));
  for (const row of rows) {
    row.hidden = !(
      (!contest || row.dataset.contest === contest) &&
      (!kinds || kinds.includes(row.dataset.kind)) &&
      words.every((word) => (word[0] === "-" ? !matches(row, word.slice(1)) : matches(row, word)))
    );
  }
  for (const run of document.querySelectorAll("#runs [data-design]")) {
    run.hidden = rows[run.dataset.design].hidden;
  }
  const count = rows.filter((row) => !row.hidden).length;
  filter.querySelector("output").value = `${count} of ${rows.length} designs`;
  announce();
}

const isAlwaysFolded = table.classList.contains("folded");

function foldToFit() {
  table.classList.remove("folded");
  const isTooWide = innerWidth < 900 || table.offsetWidth > table.parentElement.clientWidth;
  table.classList.toggle("folded", isAlwaysFolded || isTooWide);
}

if (filter) {
  for (const head of heads) {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    head.addEventListener("click", () => sortBy(head));
  }
  filter.hidden = false;
  filter.addEventListener("input", applyFilter);
  applyFilter();
}
addEventListener("resize", foldToFit);
foldToFit();

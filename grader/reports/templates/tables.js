// Sorting, searching and shortening for each table that has `data-shown`. Without scripts, every row is shown.
"use strict";

const FEW = 4;
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const made = (tag, fields) => Object.assign(document.createElement(tag), fields);

// A cell with no value comes last in either direction.
function compared(first, second, column, direction) {
  const [a, b] = [first, second].map((row) => row.cells[column].dataset.value ?? row.cells[column].textContent.trim());
  if (a === "" || b === "") return (a === "") - (b === "");
  return direction * (column ? a - b : collator.compare(a, b));
}

function enliven(table) {
  const body = table.tBodies[0], headings = [...table.tHead.rows[0].cells];
  const { shown, noun } = table.dataset;
  const search = made("input", { type: "search", placeholder: "Search" });
  const count = made("span"), more = made("button", { type: "button" });
  search.setAttribute("aria-label", `Search the ${noun}`);
  count.setAttribute("role", "status");
  let isWhole = false;

  function refresh() {
    const words = folded(search.value).split(/\s+/);
    let found = 0;
    for (const row of body.rows) {
      const text = folded(`${row.cells[0].textContent} ${row.dataset.words ?? ""}`);
      row.hidden = !words.every((word) => text.includes(word));
      row.classList.toggle("beyond", !row.hidden && ++found > shown && !isWhole);
    }
    count.textContent = `${isWhole ? found : Math.min(found, shown)} of ${body.rows.length} ${noun}`;
    more.hidden = found <= shown;
    more.textContent = isWhole ? "Show fewer" : `Show all ${found}`;
  }

  headings.forEach((heading, column) => {
    const button = made("button", { type: "button" });
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const before = heading.getAttribute("aria-sort");
      const ascends = before ? before === "descending" : column === 0;
      headings.forEach((each) => each.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", ascends ? "ascending" : "descending");
      body.append(...[...body.rows].sort((first, second) => compared(first, second, column, ascends ? 1 : -1)));
      refresh();
    });
  });
  search.addEventListener("input", refresh);
  more.addEventListener("click", () => {
    isWhole = !isWhole;
    refresh();
  });
  if (body.rows.length > FEW) {
    const tools = made("div", { className: "tools quiet" });
    tools.append(search, count, more);
    table.parentElement.before(tools);
  }
  refresh();
}

// Not every browser opens a fold for a link that leads into it.
function unfold() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const fold = target?.closest("details");
  if (fold && !fold.open) {
    fold.open = true;
    target.scrollIntoView();
  }
}

document.querySelectorAll("table[data-shown]").forEach(enliven);
addEventListener("hashchange", unfold);
unfold();

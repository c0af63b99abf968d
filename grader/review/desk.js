// The pages work without this. It adds the keys, and sums the rubric as it is ticked.
const one = (selector) => document.querySelector(selector);
const points = one("#points");
const items = [...document.querySelectorAll(".rubric input")];

function sum() {
  points.value = +items.reduce((total, item) => total + Number(item.value), 0).toFixed(4);
}

function give(share) {
  for (const item of items) item.value = Number(share(item));
  sum();
}

// An item's key adds a point to it, and goes round to nothing.
function step(item) {
  const most = Number(item.max);
  item.value = Number(item.value) >= most ? 0 : Math.min(Number(item.value) + 1, most);
  sum();
}

const keys = {
  f: () => (items.length ? give((item) => item.max) : (points.value = points.dataset.most)),
  0: () => give(() => 0),
  a: () => items.length && give((item) => item.dataset.suggested),
  p: () => points.select(),
  c: () => one("#comment").focus(),
  e: () => one("#correction")?.focus(),
  Enter: () => one("#save").click(),
};

for (const item of items) item.addEventListener("input", sum);
one("#settings").addEventListener("change", (event) => event.currentTarget.requestSubmit());
one("#settings [name=back]").value = location.pathname + location.search;

document.addEventListener("keydown", (event) => {
  const target = event.target;
  if (event.key === "Escape") return target.blur();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && points) {
    return one(target.id === "correction" ? "#recheck" : "#save").click();
  }
  const isTyping = target.matches("textarea, input:not([type=checkbox])");
  const isPressing = event.key === "Enter" && target.matches("a, button, summary");
  if (isTyping || isPressing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const control = one(`[data-key="${CSS.escape(event.key)}"]`);
  if (control) control.click();
  else if (points && Object.hasOwn(keys, event.key)) keys[event.key]();
  else if (items[event.key - 1]) step(items[event.key - 1]);
  else return;
  event.preventDefault();
});

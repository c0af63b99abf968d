// The pages work without this. It adds the keys and the rubric's sum, and keeps each tab's name and drafts.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const { base, here } = one("header.desk").dataset;
const form = one("#marking");
const points = one("#points");
const items = all(".rubric input[type=number]");

// A page that answered a form is found again at its own address, so Back and reloading send nothing twice.
history.replaceState(null, "", base + here);
addEventListener("pageshow", (event) => event.persisted && location.reload());

// The marker's name belongs to the tab, and each of its forms carries it.
const name = one("#settings [name=marker]");
const setCookie = (key, rest) => (document.cookie = `${key}=${encodeURIComponent(nameNow())}; samesite=lax; ${rest}`);
const nameNow = () => name.value.trim() || name.defaultValue;

function takeName() {
  sessionStorage.setItem(`marker at ${base}`, nameNow());
  for (const field of all("input[type=hidden][name=marker]")) field.value = nameNow();
}

name.value = sessionStorage.getItem(`marker at ${base}`) ?? sessionStorage.getItem("marker") ?? name.value;
takeName();
name.addEventListener("input", () => {
  takeName();
  // A name that was typed outlasts the desk's address, which is new at each start.
  sessionStorage.setItem("marker", nameNow());
  setCookie("marker", `path=/; max-age=${365 * 24 * 3600}`);
  setCookie("tab", `path=${base}`);
});
// So the desk knows whose tab asks for the next page.
addEventListener("beforeunload", () => setCookie("tab", `path=${base}`));
one("#settings [name=names]").addEventListener("change", (event) => event.target.form.submit());
one("#settings").addEventListener("submit", (event) => {
  event.preventDefault();
  name.blur();
});

// The second click of a double-click may land on the next page, whose button is in the same place.
addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.preventDefault(), true);

// A scan opens where it was left, since the next part's answer is near the last one's.
for (const pane of all(".pane")) {
  const key = `place in ${pane.dataset.script}`;
  pane.scrollTop = sessionStorage.getItem(key);
  pane.addEventListener("scroll", () => sessionStorage.setItem(key, pane.scrollTop));
}

const rounded = (number) => +number.toFixed(4);
const earned = () => items.reduce((total, item) => total + Number(item.value), 0);
const worth = (item) => Number(item.dataset.worth);
const most = Number(points?.dataset.most);

function sum() {
  const total = earned() + Number(form.adjustment.value);
  points.value = form.shown.value = rounded(Math.min(Math.max(total, 0), most));
  changed();
}

function give(share, total) {
  for (const item of items) item.value = share(item) || "";
  form.adjustment.value = rounded(Math.max((total ?? 0) - earned(), 0));
  sum();
}

function fullMarks() {
  const own = items.filter((item) => "authored" in item.dataset).reduce((total, item) => total + worth(item), 0);
  give((item) => ("authored" in item.dataset || (own && own < most) ? Math.max(worth(item), 0) : 0), most);
}

// With nothing to earn points by, a deduction is from full marks.
function applied() {
  if (!points.value && !items.some((item) => worth(item) > 0)) form.adjustment.value = most;
  sum();
}

// An item's key adds a point to it, and goes round to nothing. A deduction is on or off.
function step(item) {
  const now = Number(item.value);
  item.value = now === worth(item) ? "" : Math.min(worth(item) < 0 ? 0 : now + 1, worth(item));
  applied();
}

function typedPoints() {
  form.shown.value = "";
  form.adjustment.value = points.value.trim() ? rounded(Number(points.value.replace(",", ".")) - earned()) || 0 : 0;
}

function reuse(button) {
  const paragraphs = form.comment.value.trim().split("\n\n").filter(Boolean);
  if (!paragraphs.includes(button.value)) form.comment.value = [...paragraphs, button.value].join("\n\n");
  button.blur();
  changed();
}

// A draft is kept for the scripts that are ticked, until it is saved.
const ticked = () => all("[name=script]:checked").map((box) => box.value);
const fields = () => [...form.querySelectorAll("[data-draft]")];
const draftKey = () => `draft ${form.dataset.assignment} ${form.dataset.part} ${ticked()[0]}`;
let lastKey = null;

function showState() {
  const aside = Number(form.adjustment.value);
  one("#aside").textContent = aside && items.some((item) => Number(item.value)) ? `${aside} of them beside the rubric.` : "";
  for (const label of all(".for")) label.textContent = all("[name=script]").length > 1 ? ` for ${ticked().length}` : "";
}

function changed(isSent = false) {
  showState();
  if (lastKey) sessionStorage.removeItem(lastKey);
  const values = Object.fromEntries(fields().map((field) => [field.name, field.value]));
  const draft = { values, rubric: form.dataset.rubric, sentAfter: isSent ? form.dataset.latest : null };
  sessionStorage.setItem((lastKey = draftKey()), JSON.stringify(draft));
}

function restoreDraft() {
  const draft = JSON.parse(sessionStorage.getItem((lastKey = draftKey())));
  if (!draft || (draft.sentAfter !== null && draft.sentAfter !== form.dataset.latest)) {
    return sessionStorage.removeItem(lastKey);
  }
  // Points by other weights mean something else.
  const fits = (field) => field.matches("textarea") || draft.rubric === form.dataset.rubric.slice(0, draft.rubric.length);
  for (const field of fields().filter((each) => each.name in draft.values && fits(each))) {
    if (field.value !== draft.values[field.name] && field.type !== "hidden") one("#draft").hidden = false;
    field.value = draft.values[field.name];
  }
}

function discardDraft() {
  sessionStorage.removeItem(lastKey);
}

// So that Back comes to the scripts that were ticked, whoever else stands with them by then.
function nameTheTicked() {
  const aliases = ticked().map((version) => version.split(":")[0]);
  if (!aliases.length) return;
  const address = new URL(location);
  address.searchParams.set("only", aliases.join("."));
  history.replaceState(null, "", address);
  one("#settings [name=back]").value = address.pathname + address.search;
}

function open(field) {
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
}

const keys = {
  f: fullMarks,
  0: () => give(() => 0),
  a: () => one(".rubric [data-suggested]") && give((item) => Number(item.dataset.suggested ?? 0)),
  p: () => (points.focus(), points.select()),
  c: () => open(one("#comment")),
  r: () => open(one(".comments button")),
  i: () => open(one("[name=criterion-new]")),
  e: () => open(one("#correction")),
  Enter: () => one("#save").click(),
};

if (form) {
  if ("posted" in form.dataset) changed();
  else restoreDraft();
  showState();
  for (const item of items) item.addEventListener("input", applied);
  for (const button of all(".comments button")) button.addEventListener("click", () => reuse(button));
  for (const link of all("[data-discards]")) link.addEventListener("click", discardDraft);
  for (const button of all("[data-tick]")) {
    button.addEventListener("click", () => {
      all("[name=script]").forEach((box, at) => (box.checked = button.dataset.tick === "all" || !at));
      button.blur();
      nameTheTicked();
      changed();
    });
  }
  points.addEventListener("input", typedPoints);
  form.addEventListener("input", (event) => (event.target.name === "script" && nameTheTicked(), changed()));
  form.addEventListener("submit", (event) => (event.submitter?.id === "spare" ? discardDraft() : changed(true)));
}

document.addEventListener("keydown", (event) => {
  const target = event.target;
  if (event.key === "Escape") return target.blur();
  if (event.key === "Enter" && form && target.closest("#new-item input")) {
    event.preventDefault();
    return one("#add").click();
  }
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && form) {
    event.preventDefault();
    return one(target.id === "correction" ? "#recheck" : "#save").click();
  }
  const isTyping = target.matches("textarea, input:not([type=checkbox])");
  const isPressing = event.key === "Enter" && target.matches("a, button, summary");
  if (isTyping || isPressing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const control = one(`[data-key="${CSS.escape(event.key)}"]`);
  if (control) control.matches("[type=search]") ? control.select() : control.click();
  else if (form && Object.hasOwn(keys, event.key)) keys[event.key]();
  else if (items[event.key - 1]) step(items[event.key - 1]);
  else return;
  event.preventDefault();
});

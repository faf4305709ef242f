// Ties the address, the search box, the charts, the table and the board together.
const KINDS = { optimal: "proven", feasible: data.objectives.length ? "unproven" : "achievable", infeasible: "impossible", unknown: "undecided" };
const records = data.records.map((record) => {
  const [p, q = 1] = record.target.split("/").map(Number);
  const rows = record.fen?.split("/") ?? [""];
  return { ...record, kind: KINDS[record.status], number: p / q, denominator: q, rows: rows.length, columns: expandRow(rows[0]).length };
});
const byTarget = new Map(records.map((record) => [record.target, record]));
const opening = (records.find((record) => record.fen && record.number >= 7) ?? records[0])?.target ?? "";
// What was asked for, as text; the target that it spells, if any; and its record, if any.
let asked, target, selected;
// A run of keystrokes makes one step of the history.
let isTyping = false;

function say(heading, details, kind = "") {
  Object.assign(byId("selected"), { textContent: heading, className: kind });
  byId("details").textContent = details;
}

function sayRecord(edited) {
  if (!edited) return say(describe(selected), [selected.reason, selected.method].filter(Boolean).join(" · "));
  const counts = ["obstacles", "squares"].filter((name) => name === "obstacles" || data.objectives.includes(name));
  say(`Edited: ${counts.map((name) => `${name} ${edited[name]}`).join(", ")}`, `Reset brings back the board for ${selected.target}.`, "edited");
}

function isShown(record) {
  return ["", record.kind].includes(byId("filter").value);
}

function drawCharts() {
  drawMap(selected, pick);
  if (data.objectives.length) drawPlot(selected, pick);
}

function drawSteps() {
  const side = (record) => {
    const [p, q = 1n] = record.target.split("/").map(BigInt);
    return p * target.q - target.p * q;
  };
  const near = target ? records.filter(isShown) : [];
  const steps = { lower: near.findLast((record) => side(record) < 0), higher: near.find((record) => side(record) > 0) };
  for (const [id, record] of Object.entries(steps)) {
    const title = `${id === "lower" ? "Previous" : "Next"} value${record ? `: ${record.target}` : ""}`;
    Object.assign(byId(id), { disabled: !record, title, ariaLabel: title, onclick: () => pick(record) });
  }
}

function show(text) {
  [asked, target, selected] = [text];
  try {
    target = readTarget(text);
  } catch (error) {
    say(text ? "That cannot be read as a fraction" : "There are no records", text && `${error.message[0].toUpperCase()}${error.message.slice(1)}.`);
  }
  selected = byTarget.get(target?.text);
  const why = target && whyImpossible(target);
  if (selected) sayRecord(null);
  else if (why) say(`${target.text}: impossible`, why);
  else if (target) say(`${target.text}: not surveyed`, "These results do not cover it, so it may be achievable or not.");
  byId("editor").hidden = !selected?.fen;
  if (selected?.fen) showBoard(selected, sayRecord);
  drawCharts();
  drawSteps();
}

function redrawTable(isFollowing = false) {
  const matches = (record) => record.target.startsWith(view.typed) || record === selected;
  drawTable(records.filter((record) => isShown(record) && matches(record)), selected, pickRow, isFollowing);
}

function remember(isKeystroke = false) {
  const kind = byId("filter").value;
  const address = `#target=${encodeURIComponent(target?.text ?? asked).replace("%2F", "/")}${kind && `&show=${kind}`}`;
  // In a notebook's frame, the page has no address of its own.
  if (address === location.hash || location.protocol === "about:") return;
  history[isKeystroke && isTyping ? "replaceState" : "pushState"](null, "", address);
  isTyping = isKeystroke;
}

// The table stays as it is under the pointer.
function pickRow(record) {
  show((byId("search").value = record.target));
  markRow(record);
  remember();
  // Beside the charts, the board is always in view.
  if (getComputedStyle(byId("viewer")).position !== "sticky") byId("viewer").scrollIntoView({ block: "nearest" });
}

function pick(record) {
  if (!isShown(record)) byId("filter").value = "";
  pickRow(record);
  view.typed = "";
  redrawTable(true);
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  byId("filter").value = address.get("show") ?? "";
  byId("filter").value ||= "";
  [view.typed, isTyping] = ["", false];
  show((byId("search").value = address.get("target") || opening));
  redrawTable(true);
}

function turnTo(page) {
  view.page = page;
  redrawTable();
}

byId("search").oninput = () => {
  view.typed = byId("search").value.trim();
  if (view.typed) show(view.typed);
  redrawTable(true);
  remember(true);
};
byId("search").onchange = () => (isTyping = false);
byId("filter").onchange = () => {
  view.typed = "";
  drawSteps();
  redrawTable(true);
  remember();
};
byId("previous").onclick = () => turnTo(view.page - 1);
byId("next").onclick = () => turnTo(view.page + 1);
byId("reset").onclick = () => show(asked);
byId("log").onchange = drawCharts;
window.onresize = () => [drawCharts(), fitBoard()];
window.onhashchange = followAddress;

const counts = Object.values(KINDS).map((kind) => [records.filter((record) => record.kind === kind).length, kind]);
const meanings = { area: "area", side: "longer side", obstacles: "number of obstacles", squares: "number of reachable squares" };
document.title = byId("title").textContent = data.title;
byId("intro").textContent =
  `The ${data.piece} moves at random among the open squares, and on average first returns to its start after 2E/d moves, where E counts the pairs of reachable squares that are a move apart, and d the moves from the start. ` +
  `For each fraction, this page shows a board with that expected return time${data.objectives.length ? `, and “proven” means that none has a smaller ${meanings[data.objectives[0]]}` : ", or that none exists"}.`;
byId("summary").textContent = `${records.length} expected return times: ${counts.filter(([count]) => count).map((count) => count.join(" ")).join(", ")}`;
byId("warnings").append(...data.warnings.map((warning) => element("li", warning)));
byId("plot-title").textContent = `Least ${data.objectives[0]}`;
byId("optimum").hidden = !data.objectives.length;
[...byId("filter").options].filter(({ value }) => value && !counts.some(([count, kind]) => count && kind === value)).forEach((option) => option.remove());
// A short last page must not shorten the document, which would scroll it.
byId("table").style.setProperty("--rows", Math.min(records.length, PAGE_ROWS) + 1);
buildHead(redrawTable);
followAddress();

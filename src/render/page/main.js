// Ties the search box, the charts, the table and the board together.
const KINDS = { optimal: "proven", feasible: data.objectives.length ? "unproven" : "achievable", infeasible: "impossible", unknown: "undecided" };
const records = data.records.map((record) => {
  const [p, q = 1] = record.target.split("/").map(Number);
  const rows = record.fen?.split("/") ?? [""];
  const columns = rows[0].replace(/\d+/g, (run) => ".".repeat(run)).length;
  return { ...record, kind: KINDS[record.status], number: p / q, denominator: q, rows: rows.length, columns };
});
let selected;

// The typed fraction in lowest terms, as records spell it.
function typedTarget() {
  const text = byId("search").value.trim();
  const [, p, q] = /^(\d+)\s*[\/⁄ ]\s*(\d+)$/.exec(text) ?? [];
  if (q > 0) return fraction(BigInt(p), BigInt(q));
  const [, whole, decimals = ""] = /^(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  return whole ? fraction(BigInt(whole + decimals), 10n ** BigInt(decimals.length)) : text;
}

function drawCharts() {
  drawMap(selected, pick);
  if (data.objectives.length) drawPlot(selected, pick);
}

function show(record) {
  selected = record;
  const bounds = record?.objectives.map((bound) => `, ${bound.name} ${describeBound(bound)}`).join("");
  byId("selected").textContent = record ? `${record.target}: ${record.kind}${bounds}` : "No record of that fraction";
  byId("details").textContent = [record?.reason, record?.method].filter(Boolean).join(" · ");
  byId("editor").hidden = !record?.fen;
  if (record?.fen) showBoard(record.fen);
  markRow(record);
  drawCharts();
}

function pick(record) {
  show(record);
  byId("viewer").scrollIntoView({ block: "nearest" });
}

function redrawTable() {
  const [text, target, kind] = [byId("search").value.trim(), typedTarget(), byId("filter").value];
  drawTable(records.filter((record) => (!kind || record.kind === kind) && (record.target === target || record.target.startsWith(text))), selected, pick);
}

function turnTo(page) {
  view.page = page;
  redrawTable();
}

byId("search").oninput = () => {
  const target = typedTarget();
  if (target) show(records.find((record) => record.target === target));
  turnTo(0);
};
byId("filter").onchange = () => turnTo(0);
byId("previous").onclick = () => turnTo(view.page - 1);
byId("next").onclick = () => turnTo(view.page + 1);
byId("reset").onclick = () => show(selected);
byId("log").onchange = window.onresize = drawCharts;

const counts = Object.values(KINDS).map((kind) => [records.filter((record) => record.kind === kind).length, kind]);
document.title = byId("title").textContent = data.title;
byId("summary").textContent = `${records.length} expected return times: ${counts.filter(([count]) => count).map((count) => count.join(" ")).join(", ")}`;
byId("warnings").append(...data.warnings.map((warning) => element("li", warning)));
byId("plot-title").textContent = `Least ${data.objectives[0]}`;
byId("optimum").hidden = !data.objectives.length;
[...byId("filter").options].filter(({ value }) => value && !counts.some(([count, kind]) => count && kind === value)).forEach((option) => option.remove());
buildHead(redrawTable);
redrawTable();
show(records.find((record) => record.fen && record.number >= 7) ?? records[0]);

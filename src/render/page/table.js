// The table: filtered, sorted, and shown a page at a time.
const PAGE_ROWS = 25;
const view = { column: 0, direction: 1, page: 0, typed: "" };

function describeBound({ value, lower_bound }) {
  return value === lower_bound ? `${value}` : value === null ? `≥ ${lower_bound}` : `${lower_bound} to ${value}`;
}

function describe({ target, kind, objectives, count }) {
  const boards = count ? [`boards ${count.complete ? "" : "≥ "}${count.boards}`] : [];
  return [`${target}: ${kind}`, ...objectives.map((bound) => `${bound.name} ${describeBound(bound)}`), ...boards].join(", ");
}

// A key of null is a blank, which comes last in either direction.
const COLUMNS = [
  { name: "target", key: (record) => record.number, text: (record) => record.target },
  { name: "status", key: (record) => record.kind, text: (record) => record.kind },
  ...data.objectives.map((name, index) => ({
    name,
    key: (record) => record.objectives[index]?.value ?? null,
    text: (record) => (record.objectives[index] ? describeBound(record.objectives[index]) : ""),
  })),
  { name: "board", key: (record) => (record.fen ? record.rows * record.columns : null), text: (record) => (record.fen ? `${record.rows}×${record.columns}` : "") },
];

function buildHead(redraw) {
  COLUMNS.forEach(({ name }, column) => {
    const button = byId("head").appendChild(element("th")).appendChild(element("button", name));
    button.onclick = () => {
      Object.assign(view, { direction: view.column === column ? -view.direction : 1, column, page: 0 });
      redraw();
    };
  });
}

// With `isFollowing`, it turns to the page that has the selected record.
function drawTable(matches, selected, onPick, isFollowing) {
  const { key } = COLUMNS[view.column];
  const compare = (a, b) => (a === null) - (b === null) || view.direction * ((a > b) - (a < b));
  const sorted = [...matches].sort((a, b) => compare(key(a), key(b)));
  if (isFollowing) view.page = Math.floor(Math.max(sorted.indexOf(selected), 0) / PAGE_ROWS);
  const first = view.page * PAGE_ROWS;
  const rows = sorted.slice(first, first + PAGE_ROWS).map((record) => {
    const row = element("tr");
    const button = row.appendChild(element("td")).appendChild(element("button", record.target));
    button.onclick = () => onPick(record);
    row.append(...COLUMNS.slice(1).map(({ name, text }) => element("td", text(record), name === "status" ? record.kind : "")));
    row.record = record;
    return row;
  });
  byId("rows").replaceChildren(...rows);
  markRow(selected);
  [...byId("head").children].forEach((head, column) => {
    head.ariaSort = column !== view.column ? null : view.direction > 0 ? "ascending" : "descending";
  });
  byId("count").textContent = (rows.length ? `${first + 1}–${first + rows.length} of ${sorted.length}` : "none") + (view.typed && ` that match “${view.typed}”`);
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE_ROWS >= sorted.length;
}

function markRow(selected) {
  for (const row of byId("rows").children) row.ariaCurrent = row.record === selected ? "true" : null;
}

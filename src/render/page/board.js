// The board that can be edited, and its exact value.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const MOST_DRAWN_SQUARES = 10000;

// Text only ever enters the page through textContent.
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function fraction(p, q) {
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  const divisor = gcd(p, q);
  return q === divisor ? `${p / divisor}` : `${p / divisor}/${q / divisor}`;
}

function parseFen(fen) {
  const rows = fen.split("/").map((row) => row.replace(/\d+/g, (run) => ".".repeat(run)).replaceAll("*", "#"));
  return { rows: rows.length, columns: rows[0].length, marks: [...rows.join("")] };
}

function evaluate({ rows, columns, marks }) {
  const wrap = (place, side) => (data.torus ? ((place % side) + side) % side : place);
  const moves = (square) => {
    const found = new Set();
    for (const [down, right] of data.jumps) {
      const row = wrap(Math.floor(square / columns) + down, rows);
      const column = wrap((square % columns) + right, columns);
      if (row >= 0 && row < rows && column >= 0 && column < columns) found.add(row * columns + column);
    }
    return [...found].filter((other) => other !== square && marks[other] !== "#");
  };
  const start = marks.indexOf("N");
  const reached = new Set([start]);
  let degreeSum = 0;
  for (const square of reached) {
    for (const other of moves(square)) {
      reached.add(other);
      degreeSum += 1;
    }
  }
  return { reached, edges: degreeSum / 2, degree: moves(start).length };
}

function knightIcon() {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [icon, path] = [make("svg"), make("path")];
  icon.setAttribute("viewBox", "0 0 100 100");
  path.setAttribute("d", data.knight);
  icon.append(path);
  return icon;
}

function showBoard(fen) {
  const board = parseFen(fen);
  const { rows, columns, marks } = board;
  const fileName = (column) => (column >= 26 ? fileName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(97 + (column % 26));
  const cells = marks.length > MOST_DRAWN_SQUARES ? [] : marks.map(() => element("button"));
  const refresh = () => {
    const { reached, edges, degree } = evaluate(board);
    cells.forEach((cell, square) => {
      const kind = marks[square] === "#" ? "blocked" : reached.has(square) ? "reached" : "unreachable";
      cell.className = kind;
      cell.ariaLabel = `${fileName(square % columns)}${rows - Math.floor(square / columns)}, ${marks[square] === "N" ? "start" : kind}`;
    });
    byId("value").textContent = degree ? `2·${edges}/${degree} = ${fraction(2 * edges, degree)}` : "no move = 0";
    byId("text").value = marks.join("").match(new RegExp(`.{${columns}}`, "g")).join("\n");
    byId("copied").textContent = "";
  };
  // One square at a time is a tab stop; the arrow keys move it.
  let stop = marks.indexOf("N");
  cells[stop]?.append(knightIcon());
  cells.forEach((cell, square) => {
    cell.tabIndex = square === stop ? 0 : -1;
    cell.onfocus = () => {
      cells[stop].tabIndex = -1;
      cells[(stop = square)].tabIndex = 0;
    };
    cell.onclick = () => {
      marks[square] = { ".": "#", "#": ".", N: "N" }[marks[square]];
      refresh();
    };
    cell.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
      if (!step) return;
      event.preventDefault();
      cells[square + step]?.focus();
    };
  });
  byId("board").style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
  byId("board").style.maxWidth = `${columns * Math.min(48, 480 / rows)}px`;
  byId("board").replaceChildren(...cells);
  refresh();
}

byId("copy").onclick = async () => {
  byId("text").select();
  const copied = await navigator.clipboard?.writeText(byId("text").value).then(() => true, () => false);
  byId("copied").textContent = copied || document.execCommand("copy") ? "Copied" : "Selected: press Ctrl+C";
};

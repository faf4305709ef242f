// The board that can be edited, and its exact value.
const MOST_DRAWN_SQUARES = 10000;

// Text only ever enters the page through textContent.
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function expandRow(row) {
  return row.replace(/\d+/g, (run) => ".".repeat(run)).replaceAll("*", "#");
}

function evaluate({ rows, columns, marks }) {
  const wrap = (axis, place, side) => (data.wraps[axis] ? ((place % side) + side) % side : place);
  const moves = (square) => {
    const found = new Set();
    for (const [down, right] of data.jumps) {
      const row = wrap(0, Math.floor(square / columns) + down, rows);
      const column = wrap(1, (square % columns) + right, columns);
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

function pieceIcon() {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [icon, dark, light] = ["svg", "path", "path"].map(make);
  icon.setAttribute("viewBox", "0 0 100 100");
  dark.setAttribute("d", data.glyph[0]);
  light.setAttribute("d", data.glyph[1]);
  light.style.fill = "#fff";
  icon.append(dark, light);
  return icon;
}

function fileName(column) {
  return (column >= 26 ? fileName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(97 + (column % 26));
}

// Sizes the squares to the room beside and below the controls. Small ones get a label only now and then.
function fitBoard() {
  const [ranks, files] = [byId("ranks").children, byId("files").children];
  const viewer = byId("viewer");
  const above = byId("frame").getBoundingClientRect().top - viewer.getBoundingClientRect().top + viewer.scrollTop;
  const side = Math.max(10, Math.floor(Math.min(48, (viewer.clientWidth - 52) / files.length, (innerHeight - above - 64) / ranks.length)));
  byId("frame").style.setProperty("--side", `${side}px`);
  const thin = (labels, room) => labels.forEach((label, index) => (label.style.visibility = index % Math.ceil(room / side) ? "hidden" : ""));
  thin([...ranks].reverse(), 13);
  thin([...files], files.length > 26 ? 18 : 10);
}

// Calls `onChange` with the board's counts whenever it differs from the record's, and else with null.
function showBoard({ fen, target }, onChange) {
  const lines = fen.split("/").map(expandRow);
  const [rows, columns, original] = [lines.length, lines[0].length, lines.join("")];
  const isDrawn = original.length <= MOST_DRAWN_SQUARES;
  byId("frame").hidden = byId("how").hidden = byId("reset").hidden = !isDrawn;
  byId("undrawn").textContent = isDrawn ? "" : `This ${rows}×${columns} board is too large to draw: the limit is ${MOST_DRAWN_SQUARES} squares. Its text is below.`;
  byId("copied").textContent = "";
  if (!isDrawn) {
    byId("value").textContent = `= ${target}`;
    byId("text").value = lines.join("\n");
    return;
  }
  const marks = [...original];
  const cells = marks.map(() => element("button"));
  const refresh = () => {
    const { reached, edges, degree } = evaluate({ rows, columns, marks });
    cells.forEach((cell, square) => {
      const kind = marks[square] === "#" ? "blocked" : reached.has(square) ? "reached" : "unreachable";
      cell.className = kind;
      cell.title = cell.ariaLabel = `${fileName(square % columns)}${rows - Math.floor(square / columns)}, ${marks[square] === "N" ? "start" : kind}`;
    });
    const now = marks.join("");
    byId("value").textContent = degree ? `2·${edges}/${degree} = ${fraction(2 * edges, degree).text}` : "no move = 0";
    byId("text").value = now.match(new RegExp(`.{${columns}}`, "g")).join("\n");
    byId("copied").textContent = "";
    onChange(now === original ? null : { obstacles: now.split("#").length - 1, squares: reached.size });
  };
  // One square at a time is a tab stop; the arrow keys move it.
  let stop = marks.indexOf("N");
  cells[stop].append(pieceIcon());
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
      const [down, right] = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key] ?? [];
      // Alt and an arrow is the browser's Back.
      if (down === undefined || event.altKey) return;
      event.preventDefault();
      const column = (square % columns) + right;
      if (column >= 0 && column < columns) cells[square + down * columns + right]?.focus();
    };
  });
  byId("board").style.gridTemplateColumns = `repeat(${columns}, var(--side))`;
  byId("board").replaceChildren(...cells);
  byId("ranks").replaceChildren(...lines.map((_, row) => element("span", rows - row)));
  byId("files").replaceChildren(...[...lines[0]].map((_, column) => element("span", fileName(column))));
  refresh();
  fitBoard();
}

byId("copy").onclick = async () => {
  const copied = await navigator.clipboard?.writeText(byId("text").value).then(() => true, () => false);
  if (!copied) byId("text").select();
  byId("copied").textContent = copied || document.execCommand("copy") ? "Copied" : "Selected: press Ctrl+C";
};

// The board, which can be edited by mouse, touch or keyboard. It knows no rule: it is told what the piece reaches.
import { byId, element } from "./dom.js";
import { fenOf, gridOf } from "./rows.js";

/** @typedef {{ value: string, degree: number, edges: number, moves: number[][] }} Evaluation A move is its two squares. */

/**
 * @typedef {object} Scene
 * @property {string} fen
 * @property {Evaluation} evaluation
 * @property {string} icon The piece, as SVG.
 * @property {string} shape
 * @property {string} [given] A board whose obstacles were there before a search.
 * @property {boolean} [hasLines]
 */

const BOARD_MARKUP = `
  <div id="ranks" aria-hidden="true"></div>
  <div id="field">
    <div id="board" role="group" aria-label="Squares. Arrow keys move. Space toggles an obstacle, or lifts the piece and puts it down."></div>
    <svg id="lines" aria-hidden="true" preserveAspectRatio="none"><path /><path /></svg>
    <div id="piece" aria-hidden="true"></div>
  </div>
  <div id="files" aria-hidden="true"></div>`;
/** With more ranks or files, only some get a label. */
const MOST_LABELS = 13;
const CLICK_DELAY_MS = 700;

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/**
 * @param {number} column
 * @returns {string}
 */
function fileName(column) {
  return (column >= 26 ? fileName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(97 + (column % 26));
}

export class BoardView {
  #grid = gridOf("N");
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  /** One square at a time is a tab stop. */
  #stop = 0;
  #isLifted = false;
  /** @type {{ from: number, last: number, mark: string, before: string, hasLeft: boolean } | null} */
  #stroke = null;
  #endedAt = -Infinity;
  #onEdit;

  /** @param {(fen: string, isDone: boolean) => void} onEdit It must show the new board. A stroke is done once the pointer is up. */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    byId("diagram").innerHTML = BOARD_MARKUP;
    const board = byId("board");
    board.onpointerdown = (event) => this.#begin(event);
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#end(event));
    addEventListener("pointercancel", (event) => this.#end(event));
    board.onkeydown = (event) => this.#press(event);
  }

  /** @param {Scene} scene */
  show({ fen, evaluation, icon, shape, given, hasLines }) {
    const grid = gridOf(fen);
    const isResized = grid.rows !== this.#grid.rows || grid.columns !== this.#grid.columns || !this.#cells.length;
    if (fen !== fenOf(this.#grid)) this.#lift(false);
    this.#grid = grid;
    if (isResized) this.#build();
    const [reached, before] = [new Set(evaluation.moves.flat()), given ? gridOf(given).marks : grid.marks];
    for (const [square, cell] of this.#cells.entries()) {
      const mark = grid.marks[square];
      const open = reached.has(square) ? "reached" : "unreachable";
      const kind = { "#": before[square] === "#" ? "blocked" : "added", N: "start" }[mark] ?? open;
      if (isResized || cell.className !== kind) cell.title = cell.ariaLabel = `${this.#name(square)}, ${(cell.className = kind)}`;
    }
    const centre = (/** @type {number} */ square) => `${(square % grid.columns) + 0.5} ${Math.floor(square / grid.columns) + 0.5}`;
    const lines = hasLines ? evaluation.moves.map(([from, to]) => `M${centre(from)}L${centre(to)}`) : [];
    const dots = hasLines ? [...reached].map((square) => `M${centre(square)}h0`) : [];
    document.querySelectorAll("#lines path").forEach((path, index) => path.setAttribute("d", [lines, dots][index].join("")));
    byId("field").className = shape;
    byId("piece").style.setProperty("--icon", `url("data:image/svg+xml,${encodeURIComponent(icon)}")`);
    this.movePiece(grid.marks.indexOf("N"), 0);
  }

  /**
   * @param {number} square
   * @param {number} seconds
   */
  movePiece(square, seconds) {
    const { columns } = this.#grid;
    const translate = `${100 * (square % columns)}% ${100 * Math.floor(square / columns)}%`;
    Object.assign(byId("piece").style, { translate, transitionDuration: `${seconds}s` });
  }

  /** @param {number} square */
  #name(square) {
    const { rows, columns } = this.#grid;
    return `${fileName(square % columns)}${rows - Math.floor(square / columns)}`;
  }

  /** @param {number} square */
  #makeCell(square) {
    const cell = Object.assign(element("button"), { type: "button", tabIndex: -1 });
    cell.onfocus = () => this.#moveStop(square);
    // These come from a keyboard or a screen reader, if no pointer has just been lifted.
    cell.onclick = ({ detail, timeStamp }) => (!detail || timeStamp - this.#endedAt > CLICK_DELAY_MS) && this.#click(square);
    return cell;
  }

  /** @param {number} square */
  #moveStop(square) {
    this.#cells[this.#stop]?.setAttribute("tabindex", "-1");
    this.#cells[(this.#stop = square)].tabIndex = 0;
  }

  #build() {
    const { rows, columns, marks } = this.#grid;
    // Making a button takes much longer than moving one, so those that are there stay.
    for (const cell of this.#cells.splice(marks.length)) cell.remove();
    while (this.#cells.length < marks.length) this.#cells.push(byId("board").appendChild(this.#makeCell(this.#cells.length)));
    this.#moveStop(marks.indexOf("N"));
    for (const [square, cell] of this.#cells.entries())
      cell.toggleAttribute("data-dark", (rows - Math.floor(square / columns) + (square % columns)) % 2 === 1);
    const every = Math.ceil(Math.max(rows, columns) / MOST_LABELS);
    const labels = (/** @type {number} */ length, /** @type {(index: number) => string} */ name) =>
      Array.from({ length }, (_, index) => element("span", index % every ? "" : name(index)));
    byId("ranks").replaceChildren(...labels(rows, (rank) => `${rank + 1}`).reverse());
    byId("files").replaceChildren(...labels(columns, fileName));
    byId("diagram").style.setProperty("--rows", `${rows}`);
    byId("diagram").style.setProperty("--columns", `${columns}`);
    document.getElementById("lines")?.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
  }

  /** @param {boolean} isLifted */
  #lift(isLifted) {
    byId("piece").classList.toggle("lifted", (this.#isLifted = isLifted));
  }

  /**
   * The board with `mark` on `squares`. Nothing replaces the start.
   * @param {string} fen
   * @param {number[]} squares
   * @param {string} mark
   */
  #marked(fen, squares, mark) {
    const grid = gridOf(fen);
    if (mark === "N") grid.marks[grid.marks.indexOf("N")] = ".";
    for (const square of squares) if (grid.marks[square] !== "N") grid.marks[square] = mark;
    return fenOf(grid);
  }

  /**
   * What a click or a stroke from this square puts down.
   * @param {number} square
   */
  #brush(square) {
    return this.#isLifted ? "N" : ({ ".": "#", "#": "." }[this.#grid.marks[square]] ?? "N");
  }

  /** @param {number} square */
  #click(square) {
    if (this.#grid.marks[square] === "N") this.#lift(!this.#isLifted);
    else this.#onEdit(this.#marked(fenOf(this.#grid), [square], this.#brush(square)), true);
  }

  /**
   * A touch stays with the element on which it began, so the square is looked up by its place.
   * @param {PointerEvent} event
   */
  #squareAt({ clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    return under instanceof HTMLButtonElement ? this.#cells.indexOf(under) : -1;
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    const from = this.#squareAt(event);
    const isStroke = from >= 0 && event.isPrimary && event.button === 0;
    this.#stroke = isStroke ? { from, last: from, mark: this.#brush(from), before: fenOf(this.#grid), hasLeft: false } : null;
  }

  /**
   * The line between two squares, with both. A quick pointer skips some.
   * @param {number} from
   * @param {number} to
   */
  #between(from, to) {
    const { columns } = this.#grid;
    const [down, right] = [Math.floor(to / columns) - Math.floor(from / columns), (to % columns) - (from % columns)];
    const steps = Math.max(Math.abs(down), Math.abs(right), 1);
    return Array.from(
      { length: steps + 1 },
      (_, step) => from + columns * Math.round((down * step) / steps) + Math.round((right * step) / steps),
    );
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const stroke = this.#stroke;
    // A finger that may be scrolling the page does not draw.
    const mayDraw = () => event.pointerType !== "touch" || getComputedStyle(byId("board")).touchAction === "pinch-zoom";
    const square = stroke && event.buttons && event.isPrimary && mayDraw() ? this.#squareAt(event) : -1;
    if (!stroke || square < 0 || (square === stroke.from && !stroke.hasLeft)) return;
    stroke.hasLeft = true;
    const now = fenOf(this.#grid);
    // The start leaves the obstacles that it passes over.
    const next =
      stroke.mark === "N" ? this.#marked(stroke.before, [square], "N") : this.#marked(now, this.#between(stroke.last, square), stroke.mark);
    stroke.last = square;
    if (next !== now) this.#onEdit(next, false);
  }

  /**
   * A tap counts here and not as a click, which browsers leave out after a quick stroke.
   * @param {PointerEvent} event
   */
  #end(event) {
    const stroke = this.#stroke;
    if (!stroke) return;
    [this.#stroke, this.#endedAt] = [null, event.timeStamp];
    if (stroke.hasLeft) this.#onEdit(fenOf(this.#grid), true);
    else if (event.type === "pointerup" && this.#squareAt(event) === stroke.from) this.#click(stroke.from);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") this.#lift(false);
    const [down, right] = ARROWS[event.key] ?? [];
    // Alt and an arrow is the browser's Back.
    if (down === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { columns } = this.#grid;
    const column = (this.#stop % columns) + right;
    if (column >= 0 && column < columns) this.#cells[this.#stop + down * columns + right]?.focus();
  }
}

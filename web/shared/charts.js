// The map of values and the plot of the optimum. Each row is a mark that can be picked.
import { Plot, keepDrawn, roundTicks } from "./canvas.js";
import { byId } from "./dom.js";
import { describe, kindOf, numberOf } from "./rows.js";

/** @import { Scale } from "./canvas.js" */
/** @import { Row } from "./rows.js" */

/** @typedef {{ rows: Row[], selected?: Row, scale: Scale }} ChartView */
/** @typedef {{ row: Row, x: number, y: number }} Mark */

/**
 * @typedef {object} Design
 * @property {Scale & { levels: [number, string][] }} upward
 * @property {(row: Row) => number | undefined} heightOf
 * @property {(plot: Plot, mark: Mark) => void} draw
 */

/** How far up or down a mark may move to have a pixel of its own, so that a click on its centre is its alone. */
const DODGES = [0, -1, 1, -2, 2, -3, 3];
/** Higher denominators share the last line of the map. */
const MOST_LINES = 9;

/**
 * A line for each denominator. What has no board hangs below it, and so can be seen and hit in a crowd.
 * @param {Row[]} rows
 * @returns {Design}
 */
export function valueMap(rows) {
  const denominatorOf = (/** @type {Row} */ row) => Number(row.target.split("/")[1] ?? 1);
  const all = [...new Set(rows.map(denominatorOf))].sort((a, b) => a - b);
  const lines = all.slice(0, MOST_LINES);
  return {
    upward: {
      least: lines.length - 0.3,
      most: -0.3,
      levels: lines.map((q, line) => [line, `/${q}${line === MOST_LINES - 1 && all.length > MOST_LINES ? "+" : ""}`]),
    },
    heightOf: (row) => (lines.includes(denominatorOf(row)) ? lines.indexOf(denominatorOf(row)) : MOST_LINES - 1) + (row.fen ? 0 : 0.5),
    draw: (plot, { row, x, y }) => {
      if (row.fen) plot.dip("proven").fillRect(x, y - 4, 1, 9);
      else if (row.status === "unknown") plot.disc(x, y, 3.5, "unproven", "stroke");
      else
        for (const lean of [-3, 3])
          plot.line(
            [
              [x - lean, y - 3],
              [x + lean, y + 3],
            ],
            "impossible",
            1.5,
          );
    },
  };
}

/**
 * @param {Row[]} rows
 * @returns {Design}
 */
export function optimumPlot(rows) {
  const heightOf = (/** @type {Row} */ row) => row.objectives[0]?.value ?? undefined;
  const scale = { least: 0, most: rows.reduce((most, row) => Math.max(most, heightOf(row) ?? 0), 1) };
  return {
    upward: {
      ...scale,
      levels: roundTicks(scale, 6)
        .filter(Number.isInteger)
        .map((tick) => [tick, `${tick}`]),
    },
    heightOf,
    draw: (plot, { row, x, y }) => {
      if (kindOf(row) === "proven") return plot.disc(x, y, 1.6, "proven");
      plot.disc(x, y, 3, "unproven", "stroke");
      plot.line(
        [
          [x, y + 3],
          [x, plot.y(row.objectives[0].lower_bound)],
        ],
        "unproven",
      );
    },
  };
}

export class Chart {
  /** @type {ChartView | undefined} */
  #view;
  /** @type {Mark[]} */
  #marks = [];
  #canvas;
  #design;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(rows: Row[]) => Design} design
   * @param {(row: Row) => void} onPick
   */
  constructor(canvas, design, onPick) {
    this.#canvas = canvas;
    this.#design = design;
    keepDrawn(canvas, () => this.#draw());
    canvas.onclick = (event) => this.#marks.length && onPick(this.#markAt(event).row);
    canvas.onpointermove = (event) => this.#marks.length && event.pointerType === "mouse" && this.#label(this.#markAt(event));
    canvas.onpointerleave = () => (byId("label").hidden = true);
  }

  /** @param {ChartView} view */
  show(view) {
    this.#view = view;
    this.#draw();
  }

  #draw() {
    if (!this.#view || !this.#canvas.clientWidth) return;
    const { rows, selected, scale } = this.#view;
    const { upward, heightOf, draw } = this.#design(rows);
    const [plot, taken] = [new Plot(this.#canvas, { ...scale, title: "expected return time" }, upward), new Set()];
    this.#marks = rows.flatMap((row) => {
      const [value, height] = [numberOf(row.target), heightOf(row)];
      if (height === undefined || value < scale.least || value > scale.most) return [];
      const [x, level] = [Math.round(plot.x(value)), Math.round(plot.y(height))];
      const y = level + (DODGES.find((dodge) => !taken.has(`${x} ${level + dodge}`)) ?? 0);
      taken.add(`${x} ${y}`);
      return [{ row, x, y }];
    });
    for (const mark of this.#marks) draw(plot, mark);
    const ringed = this.#marks.find(({ row }) => row === selected);
    if (ringed) Object.assign(plot.dip("ink"), { lineWidth: 2 }).strokeRect(ringed.x - 7, ringed.y - 7, 14, 14);
    // Tests aim at them.
    Object.assign(this.#canvas, { marks: this.#marks });
  }

  /** @param {MouseEvent} event */
  #markAt({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    // A click's place is cut to whole pixels, and the canvas may begin between two.
    const [across, down] = [Math.floor(clientX) - Math.floor(left), Math.floor(clientY) - Math.floor(top)];
    const distance = (/** @type {Mark} */ { x, y }) => Math.hypot(x - across, y - down);
    return this.#marks.reduce((best, mark) => (distance(mark) < distance(best) ? mark : best));
  }

  /** @param {Mark} mark */
  #label({ row, x, y }) {
    const [label, { left, top, width }] = [byId("label"), this.#canvas.getBoundingClientRect()];
    Object.assign(label, { textContent: describe(row), hidden: false });
    label.style.left = `${left + Math.max(0, Math.min(x - label.offsetWidth / 2, width - label.offsetWidth))}px`;
    label.style.top = `${top + y - label.offsetHeight - 10}px`;
  }
}

// The walk: the piece on the board, the mean so far and the histogram. The address has its `seed`, `pace`, `tail` and, once paused, `moves`.
import { Plot, keepDrawn, roundTicks } from "../shared/canvas.js";
import { byId, counted, write } from "../shared/dom.js";
import { numberOf } from "../shared/rows.js";
import { Walker } from "./library.js";

/** @import { Address } from "../shared/address.js" */
/** @import { BoardView, Scene } from "../shared/board.js" */
/** @import { Rules, Tally } from "./library.js" */

/** A link plays its walk again from the seed, so a longer one would be slow to open. */
const MOST_MOVES = 2e7;
const MOST_BARS = 40;
/** Up to this many moves a second, the piece glides. */
const GLIDING_PACE = 10;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number[][]} means
 * @param {string} exact
 */
function drawMeans(canvas, means, exact) {
  const scale = { least: 0, most: 2 * numberOf(exact) };
  const across = { least: 1, most: Math.max(means.at(-1)?.[0] ?? 0, 10), isLog: true, title: "trips" };
  const plot = new Plot(canvas, across, { ...scale, levels: roundTicks(scale, 4).map((tick) => [tick, `${tick}`]) });
  const [level, points] = [plot.y(numberOf(exact)), means.map(([trips, mean]) => [plot.x(trips), plot.y(mean)])];
  plot.line(
    [across.least, across.most].map((end) => [plot.x(end), level]),
    "impossible",
  );
  plot.label(`— exactly ${exact}`, plot.x(across.most), plot.y(scale.most) + 6, "right", "impossible");
  // A mean that is off the scale leaves by the top.
  plot.line(points, "proven", 2);
  for (const [x, y] of points.slice(-1)) plot.disc(x, y, 3.5, "proven");
}

/**
 * Returns the most moves that it shows.
 * @param {HTMLCanvasElement} canvas
 * @param {number[][]} histogram
 * @param {Float64Array} exact
 * @param {boolean} isLog
 */
function drawHistogram(canvas, histogram, exact, isLog) {
  // Most pieces can return only after an even number of moves.
  const width = exact.length <= MOST_BARS ? 1 : 2 * Math.ceil(exact.length / MOST_BARS / 2);
  const [bars, trips] = [Math.floor((exact.length - 1) / width), histogram.reduce((sum, [, count]) => sum + count, 0)];
  const binned = (/** @type {Iterable<number[]>} */ shares) => {
    const sums = Array(bars).fill(0);
    for (const [moves, share] of shares) if (moves && moves <= bars * width) sums[Math.ceil(moves / width) - 1] += share;
    return sums;
  };
  const [chances, shares] = [binned(exact.entries()), binned(histogram.map(([moves, count]) => [moves, count / trips]))];
  const most = Math.min(1, Math.max(1.2 * Math.max(...chances), ...shares));
  const least = isLog ? 10 ** Math.floor(Math.log10(Math.min(0.1, ...chances.filter(Boolean)))) : 0;
  const scale = { least, most, isLog };
  const ticks = isLog ? [1e-4, 1e-3, 0.01, 0.1, 1].filter((tick) => tick >= least && tick <= most) : roundTicks(scale, 4);
  const levels = ticks.map((tick) => /** @type {[number, string]} */ ([tick, `${Number((100 * tick).toFixed(2))}%`]));
  const title = width > 1 ? `moves, ${width} to a bar` : "moves";
  const plot = new Plot(canvas, { least: 0, most: Math.max(bars * width, 10) + 1, title }, { ...scale, levels });
  for (const [bar, share] of shares.entries()) {
    const [left, right] = [plot.x(bar * width + 0.5), plot.x((bar + 1) * width + 0.5)];
    plot.dip("bar").fillRect(left + 0.5, plot.y(share), right - left - 1, plot.y(least) - plot.y(share));
    if (chances[bar]) plot.disc((left + right) / 2, plot.y(chances[bar]), 2.2, "ink");
  }
  return bars * width;
}

export class WalkPanel {
  /** @type {{ key: string, walker: Walker, exact: Float64Array, value: string } | undefined} */
  #walk;
  #moves = 0;
  /** The address's `moves`, as last seen or written. */
  #noted = "";
  #frame = 0;
  #address;
  #board;

  /**
   * @param {Address} address
   * @param {BoardView} board
   */
  constructor(address, board) {
    this.#address = address;
    this.#board = board;
    byId("play").onclick = () => (this.#frame ? this.pause() : this.#play());
    byId("skip").onclick = () => address.amend({ moves: `${Math.min(Math.max(10 * Math.floor(this.#moves), 1000), MOST_MOVES)}` });
    byId("restart").onclick = () => address.go({ seed: `${Math.floor(Math.random() * 1e6)}`, moves: "" });
    byId("pace").oninput = () => address.amend({ pace: byId("pace", HTMLInputElement).value.replace(/^0$/, "") });
    byId("log-tail").onchange = () => address.amend({ tail: byId("log-tail", HTMLInputElement).checked ? "log" : "" });
    keepDrawn(byId("means", HTMLCanvasElement), () => this.#draw());
  }

  /** Notes in the address how far it has come. */
  pause() {
    if (!this.#frame) return;
    this.#halt();
    this.#address.amend({ moves: (this.#noted = `${Math.floor(this.#moves)}`) });
  }

  /**
   * @param {Scene | undefined} scene
   * @param {Rules} rules
   */
  show(scene, { piece, shape }) {
    const [seed, noted] = [Number(this.#address.get("seed")) >>> 0, this.#address.get("moves")];
    const key = scene?.evaluation.degree ? [scene.fen, piece, shape, seed].join() : "";
    if (key !== (this.#walk?.key ?? "") || noted !== this.#noted) {
      this.#walk?.walker.free();
      this.#walk = undefined;
      [this.#noted, this.#moves] = [noted, Math.max(0, Math.min(Number(noted) || 0, MOST_MOVES))];
      if (scene && key) {
        const walker = new Walker(scene.fen, piece, shape, seed);
        this.#walk = { key, walker, exact: walker.distribution(), value: scene.evaluation.value };
      }
    }
    byId("pace", HTMLInputElement).value = this.#address.get("pace") || "0";
    byId("log-tail", HTMLInputElement).checked = this.#address.get("tail") === "log";
    write("pace-words", `${counted(this.#pace(), "move")} a second`);
    byId("walk-charts").hidden = byId("restart", HTMLButtonElement).disabled = !this.#walk;
    if (!this.#walk) write("tally", scene ? "The piece has no move on this board." : "There is no board to walk on yet.");
    this.#draw();
  }

  #pace() {
    return [3, 10][Number(byId("pace", HTMLInputElement).value) % 2] * 10 ** Math.floor(Number(byId("pace", HTMLInputElement).value) / 2);
  }

  #halt() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    write("play", "Play");
  }

  #play() {
    let before = performance.now();
    const step = () => {
      // A hidden page gets no frames, and must not make up for them.
      const [now, whole] = [performance.now(), Math.floor(this.#moves)];
      this.#moves = Math.min(this.#moves + (this.#pace() * Math.min(now - before, 100)) / 1000, MOST_MOVES);
      [before, this.#frame] = [now, requestAnimationFrame(step)];
      if (this.#moves === MOST_MOVES) this.pause();
      else if (Math.floor(this.#moves) > whole) this.#draw();
    };
    write("play", "Pause");
    step();
  }

  #draw() {
    byId("play", HTMLButtonElement).disabled = byId("skip", HTMLButtonElement).disabled = !this.#walk || this.#moves === MOST_MOVES;
    if (!this.#walk) return this.#halt();
    const { walker, exact, value } = this.#walk;
    walker.walkTo(Math.floor(this.#moves));
    const { moves, square, histogram, means } = /** @type {Tally} */ (JSON.parse(walker.tally()));
    this.#board.movePiece(square, this.#frame && this.#pace() <= GLIDING_PACE ? 0.7 / this.#pace() : 0);
    const [trips, mean] = means.at(-1) ?? [];
    const average = trips ? `${counted(trips, "trip")} home, averaging ${mean.toFixed(3)}` : "no trip home yet";
    write(
      "tally",
      `${counted(moves, "move")} and ${average}. The exact average is ${value}${value.includes("/") ? ` ≈ ${numberOf(value).toFixed(3)}` : ""}.`,
    );
    drawMeans(byId("means", HTMLCanvasElement), means, value);
    const last = drawHistogram(byId("histogram", HTMLCanvasElement), histogram, exact, byId("log-tail", HTMLInputElement).checked);
    const beyond = 1 - exact.subarray(0, last + 1).reduce((sum, chance) => sum + chance);
    write("beyond", beyond < 1e-4 ? "" : `${(100 * beyond).toFixed(1)}% of all trips take over ${last} moves.`);
  }
}

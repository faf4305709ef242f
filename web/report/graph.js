// Counts what the start reaches, in a move graph that the library has worked out. The playground has the library itself for
// this, but a report is written by a build that need not have WebAssembly.
import { gridOf } from "../shared/rows.js";
import { fraction } from "./target.js";

/** @typedef {{ steps: number[][], kinds: number[] }} Graph A square's neighbours are at the steps of its kind. */

/**
 * @param {string} fen
 * @param {Graph} graph
 * @returns {import("../shared/board.js").Evaluation}
 */
export function explore(fen, { steps, kinds }) {
  const { marks } = gridOf(fen);
  const around = (/** @type {number} */ from) => steps[kinds[from]].map((step) => from + step).filter((to) => marks[to] !== "#");
  const start = marks.indexOf("N");
  const [reached, moves] = [new Set([start]), /** @type {number[][]} */ ([])];
  for (const from of reached) {
    for (const to of around(from)) {
      reached.add(to);
      if (from < to) moves.push([from, to]);
    }
  }
  const degree = around(start).length;
  return { value: fraction(BigInt(2 * moves.length), BigInt(degree || 1)).text, degree, edges: moves.length, moves };
}

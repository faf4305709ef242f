// The library on the page's own thread, for what takes no time. web/engine has the other side of each call.
import * as engine from "./generated/engine.js";

/** @typedef {{ piece: string, shape: string }} Rules */

/**
 * @typedef {object} Request
 * @property {string} target
 * @property {Record<string, string>} options As the command names them.
 * @property {string} [map]
 * @property {string} [hint]
 */

/** @typedef {{ row: import("../shared/rows.js").Row, record: string, nearest: { target: string, isSure: boolean }[] }} Outcome */
/** @typedef {{ fen?: string, objectives?: import("../shared/rows.js").Bound[], timeLeft?: number | null }} News */
/** @typedef {{ moves: number, square: number, histogram: number[][], means: number[][] }} Tally Each mean follows its number of returns. */

/** Compiles the library once, for this thread and for every worker. */
export async function load() {
  const response = await fetch(new URL("generated/engine_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Streaming would need the server to know the file's type.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await engine.default({ module_or_path: module });
  return module;
}

/**
 * @param {string} fen
 * @param {Rules} rules
 * @returns {import("../shared/board.js").Scene}
 */
export function sceneOf(fen, { piece, shape }) {
  return { fen, evaluation: JSON.parse(engine.evaluate(fen, piece, shape)), icon: engine.drawPiece(piece), shape };
}

export { Walker, drawBoard, drawPiece, drawRecord, readBoard, readTarget } from "./generated/engine.js";

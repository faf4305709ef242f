// The page of a report. Beside the keys of the survey, its address has the `target` as typed, and an edited `board`.
import { Address } from "../shared/address.js";
import { byId, element, sentence, write } from "../shared/dom.js";
import { describe, fenOf, gridOf, kindOf, numberOf, obstaclesOn, sizeOf, textOf } from "../shared/rows.js";
import { SUPERLATIVES, Survey } from "../shared/survey.js";
import { Viewer, shortName } from "../shared/viewer.js";
import { explore } from "./graph.js";
import { readTarget } from "./target.js";

/** @import { Row } from "../shared/rows.js" */
/** @import { Verdict } from "../shared/viewer.js" */
/** @import { Fraction } from "./target.js" */

/**
 * As render/page.rs writes it.
 * @type {{
 *   title: string, piece: string, icon: string, shape: string, objectives: string[], warnings: string[], rows: Row[],
 *   graphs: Record<string, import("./graph.js").Graph | undefined>, possible: { q: number, parity: number, least: number, most: number }[],
 * }}
 */
const data = JSON.parse(byId("data").textContent);
const opening = (data.rows.find((row) => row.fen && numberOf(row.target) >= 7) ?? data.rows[0])?.target ?? "";
const search = byId("search", HTMLInputElement);
const address = new Address(render);
const viewer = new Viewer(edit, pick);
const survey = new Survey(address, pick);
/** @type {Row | undefined} */
let selected;

/**
 * @param {string} target
 * @param {Record<string, string>} [changes]
 */
function pick(target, changes) {
  address.go({ target, board: "", page: "", ...changes });
}

/**
 * @param {string} fen
 * @param {boolean} isDone
 */
function edit(fen, isDone) {
  if (isDone) address.go({ board: fen === selected?.fen ? "" : fen });
  else if (selected) viewer.show(judgeRow(selected, fen));
}

/** @param {string} fen */
function graphOf(fen) {
  return data.graphs[Object.values(sizeOf(fen)).join("x")];
}

/**
 * Whether an address has a board that this page can evaluate.
 * @param {string} fen
 */
function isBoard(fen) {
  if (!/^[\d*/]*N[\d*/]*$/.test(fen) || /\d{5}/.test(fen) || fen.length > 20000) return false;
  return (
    graphOf(fen) !== undefined &&
    fenOf(gridOf(fen)) === fen &&
    new Set(
      textOf(fen)
        .split("\n")
        .map((line) => line.length),
    ).size === 1
  );
}

/**
 * @param {Row} row
 * @param {string} edited
 * @returns {Verdict}
 */
function judgeRow(row, edited) {
  const told = { heading: describe(row), kind: kindOf(row), method: row.method };
  const fen = edited && isBoard(edited) ? edited : row.fen;
  if (!fen) return { ...told, why: sentence(row.reason ?? "the results give no reason"), nearest: nearestTo(row.target) };
  const graph = graphOf(fen);
  if (!graph) return { ...told, why: `This ${Object.values(sizeOf(fen)).join("×")} board is too large to draw. Its text is below.`, fen };
  const scene = { fen, evaluation: explore(fen, graph), icon: data.icon, shape: data.shape };
  if (fen === row.fen) {
    return {
      ...told,
      scene,
      details: edited && edited !== fen ? "The edited board in the address cannot be read." : sentence(row.reason ?? ""),
    };
  }
  const squares = data.objectives.includes("squares") ? `, squares ${new Set(scene.evaluation.moves.flat()).size || 1}` : "";
  return { heading: `Edited: obstacles ${obstaclesOn(fen)}${squares}`, kind: "edited", scene };
}

/**
 * The closest of `rows` on each side.
 * @param {string} target
 * @param {Row[]} rows
 */
function beside(target, rows) {
  const terms = (/** @type {string} */ text) => [...text.split("/").map(BigInt), 1n];
  const side = (/** @type {Row} */ row) => terms(row.target)[0] * terms(target)[1] - terms(target)[0] * terms(row.target)[1];
  return [rows.findLast((row) => side(row) < 0), rows.find((row) => side(row) > 0)];
}

/** @param {string} target */
function nearestTo(target) {
  const boards = data.rows.filter((row) => row.fen);
  return beside(target, boards).flatMap((row) => (row ? [{ target: row.target, isSure: true }] : []));
}

/**
 * Why a positive target is outside the ranges that the library has left possible, if it is.
 * @param {Fraction} target
 */
function whyImpossible({ p, q }) {
  const range = data.possible.find((each) => BigInt(each.q) === q && BigInt(each.parity) === p % 2n);
  if (!range) return "No start here has a degree d for which 2E/d could be this fraction.";
  if (p < range.least) return "It is too small: a return takes at least two moves.";
  return p > range.most ? "It needs more edges than any board here has." : "";
}

/**
 * For a target with no row.
 * @param {string} name
 * @param {Fraction} target
 * @returns {Verdict}
 */
function judgeMissing(name, target) {
  const nearest = nearestTo(target.text);
  if (!target.p)
    return { heading: "0: no move", why: `A board has the value 0 if obstacles leave the ${data.piece} no move at all.`, nearest };
  const why = whyImpossible(target);
  if (why) return { heading: `${name}: impossible`, kind: "impossible", why, nearest };
  return { heading: `${name}: not surveyed`, why: "These results do not cover it, so it may be achievable or not.", nearest };
}

/** @param {Fraction | undefined} target */
function showSteps(target) {
  const admitted = data.rows.filter((row) => survey.admits(row));
  const [lower, higher] = target ? beside(target.text, admitted) : [];
  for (const [id, row] of Object.entries({ lower, higher })) {
    const title = `${id === "lower" ? "Previous" : "Next"} value${row ? `: ${row.target}` : ""}`;
    Object.assign(byId(id), { disabled: !row, title, ariaLabel: title, onclick: () => row && pick(row.target) });
  }
}

function render() {
  const typed = address.typed("target", search, opening);
  /** @type {Fraction | undefined} */
  let target;
  try {
    target = typed ? readTarget(typed) : undefined;
  } catch (error) {
    viewer.show({ heading: "That cannot be read as a fraction", kind: "fault", why: sentence(error) });
  }
  selected = data.rows.find((row) => row.target === target?.text);
  if (selected) viewer.show(judgeRow(selected, address.get("board")));
  else if (target) viewer.show(judgeMissing(shortName(typed, target.text), target));
  else if (!typed) viewer.show({ heading: "", why: "Type a fraction, or pick one from the charts or the table." });
  byId("reset", HTMLButtonElement).disabled = !address.get("board");
  survey.show(data.rows, selected);
  showSteps(target);
}

search.oninput = () => address.type("target", search, { board: "", page: "" });
byId("reset").onclick = () => address.go({ board: "" });
write("title", (document.title = sentence(data.title).slice(0, -1)));
write(
  "intro",
  `The ${data.piece} moves at random among the open squares until it is back on its start, which takes 2E/d moves on average. ` +
    "For each fraction, this page shows a board with that average" +
    (data.objectives.length ? `, and “proven” means that it has the ${SUPERLATIVES[data.objectives[0]]}.` : ", or that none exists."),
);
byId("warnings").append(...data.warnings.map((warning) => element("li", warning)));
render();

// Which boards are meant: from the address to the library's options, and to and from the form.
import { byId } from "../shared/dom.js";
import { TABLES } from "./tables.js";

/** @import { Address } from "../shared/address.js" */

/** @typedef {{ size: string, minimize: string, symmetry: string, piece: string, shape: string }} Question An empty one is the default. */

/** The lists, by their keys in the address. */
const LISTS = { minimize: "minimize", symmetry: "symmetry", piece: "piece-name", shape: "shape" };
const SIDES = ["size-rows", "size-columns"];
/** On one size, these leave nothing to choose. */
const OF_THE_SIZE = ["area", "side"];

/**
 * An answer from a table is to that table's question, whatever else the address says.
 * @param {Address} address
 * @returns {Question}
 */
export function questionOf(address) {
  const table = address.get("source") && TABLES.find(({ name }) => name === address.get("table"));
  if (table) return { size: table.size, minimize: table.minimize, symmetry: "", piece: "", shape: "" };
  const [size, minimize, symmetry, piece, shape] = ["size", ...Object.keys(LISTS)].map((key) => address.get(key));
  const isApt = minimize && !(size && OF_THE_SIZE.includes(minimize));
  return { size, minimize: isApt ? minimize : size ? "obstacles" : "area", symmetry, piece, shape };
}

/** @param {Question} question */
export function rulesOf({ piece, shape }) {
  return { piece: piece || "knight", shape: shape || "plane" };
}

/**
 * @param {Question} question
 * @returns {Record<string, string>}
 */
export function optionsOf({ size, minimize, symmetry, piece, shape }) {
  const joined = ["torus", "cylinder"].includes(shape) ? { [shape]: "true" } : {};
  const options = { board: size, minimize: minimize === "none" ? "" : minimize, symmetry, piece, ...joined };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value));
}

/**
 * The boards that an answer speaks of.
 * @param {Question} question
 */
export function scopeOf({ size, symmetry, piece, shape }) {
  const boards = { torus: "tori", cylinder: "cylinders" }[shape] ?? "boards";
  const sized = size ? `${(/x/i.test(size) ? size : `${size}x${size}`).replace(/x/i, "×")} ${boards}` : `${boards} up to 30×30`;
  return `Among the ${piece || "knight"}'s ${sized}${symmetry && ` with ${symmetry.replaceAll(",", " and ")} symmetry`}`;
}

/** @param {Question} question */
export function showQuestion(question) {
  for (const [key, id] of Object.entries(LISTS)) {
    const [list, value] = [byId(id, HTMLSelectElement), question[/** @type {keyof Question} */ (key)]];
    // An address may name any piece or symmetry that the command knows.
    if (![...list.options].some((option) => option.value === value)) list.add(new Option(value));
    if (list.value !== value) list.value = value;
  }
  for (const option of byId("minimize", HTMLSelectElement).options)
    option.disabled = Boolean(question.size) && OF_THE_SIZE.includes(option.value);
  byId("sizing", HTMLSelectElement).value = question.size && "exact";
  const sides = question.size.split("x");
  for (const [index, box] of SIDES.map((id) => byId(id, HTMLInputElement)).entries()) {
    box.disabled = !question.size;
    // One that is being typed in may be empty for now.
    if (question.size && (Number(box.value) > 0 || box !== document.activeElement)) box.value = sides[index] ?? sides[0];
  }
}

/**
 * @param {(changes: Partial<Question>) => void} onChange
 * @param {() => void} onLeave A box may have been left with no number.
 */
export function watchQuestion(onChange, onLeave) {
  for (const [key, id] of Object.entries(LISTS)) byId(id).onchange = () => onChange({ [key]: byId(id, HTMLSelectElement).value });
  const boxes = SIDES.map((id) => byId(id, HTMLInputElement));
  const size = () => boxes.map((box) => Number(box.value) || 8).join("x");
  byId("sizing").onchange = () => onChange({ size: byId("sizing", HTMLSelectElement).value && size() });
  for (const box of boxes) box.onblur = () => Number(box.value) > 0 || onLeave();
  for (const box of boxes) box.oninput = () => boxes.every(({ value }) => Number(value) > 0) && onChange({ size: size() });
}

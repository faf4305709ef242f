// Answers and boards as the library hands them over, and words for them.

/** @typedef {{ name: string, value: number | null, lower_bound: number }} Bound */

/**
 * @typedef {object} Row
 * @property {string} target In lowest terms.
 * @property {"optimal" | "feasible" | "infeasible" | "unknown"} status
 * @property {string | null} fen
 * @property {Bound[]} objectives
 * @property {{ boards: string, complete: boolean } | null} count
 * @property {string} method
 * @property {string | null} reason
 */

/** @typedef {{ rows: number, columns: number, marks: string[] }} Grid The marks are `.`, `#` and `N`, row by row. */

/** @param {string} line */
function expandLine(line) {
  return line.replace(/\d+/g, (run) => ".".repeat(Number(run))).replaceAll("*", "#");
}

/** @param {string} fen */
export function sizeOf(fen) {
  const lines = fen.split("/");
  return { rows: lines.length, columns: expandLine(lines[0]).length };
}

/**
 * @param {string} fen
 * @returns {Grid}
 */
export function gridOf(fen) {
  return { ...sizeOf(fen), marks: [...fen.split("/").map(expandLine).join("")] };
}

/** @param {string} fen */
export function textOf(fen) {
  return fen.split("/").map(expandLine).join("\n");
}

/** @param {Grid} grid */
export function fenOf({ rows, columns, marks }) {
  const lines = Array.from({ length: rows }, (_, row) => marks.slice(row * columns, (row + 1) * columns).join(""));
  return lines
    .join("/")
    .replace(/\.+/g, (run) => `${run.length}`)
    .replaceAll("#", "*");
}

/** @param {string} fen */
export function obstaclesOn(fen) {
  return fen.split("*").length - 1;
}

/** @param {string} target */
export function numberOf(target) {
  const [p, q = 1] = target.split("/").map(Number);
  return p / q;
}

/** @param {Row} row */
export function kindOf({ status, objectives }) {
  const feasible = objectives.length ? "unproven" : "achievable";
  return { optimal: "proven", feasible, infeasible: "impossible", unknown: "undecided" }[status];
}

/** @param {Bound} bound */
export function describeBound({ value, lower_bound }) {
  if (value === null) return `≥ ${lower_bound}`;
  return value === lower_bound ? `${value}` : `${lower_bound} to ${value}`;
}

/** @param {Row} row */
export function describeCount({ count }) {
  return count ? `${count.complete ? "" : "≥ "}${Number(count.boards).toLocaleString("en")}` : "";
}

/** @param {Row} row */
export function describe(row) {
  const bounds = row.objectives.map((bound) => `${bound.name} ${describeBound(bound)}`);
  return [`${row.target}: ${kindOf(row)}`, ...bounds, ...(row.count ? [`boards ${describeCount(row)}`] : [])].join(", ");
}

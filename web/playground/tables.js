// The published tables. Each is a file of data/, with the question that it answers.

/** @typedef {{ name: string, group: string, title: string, size: string, minimize: string }} Published With no size, any up to 30×30. */

const [SQUARES, CONTEST] = ["Every value of one board", "The contest's 3,475 fractions"];

/** @type {Published[]} */
export const TABLES = [
  ...[7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 20].map((side) => ({
    // That one also has the number of optimal boards.
    name: side === 8 ? "optimal-boards-8x8" : `fewest-obstacles-${side}x${side}`,
    group: SQUARES,
    title: `${side}×${side}: fewest obstacles${side === 8 ? ", with every best board counted" : ""}`,
    size: `${side}x${side}`,
    minimize: "obstacles",
  })),
  { name: "fewest-squares-8x8", group: SQUARES, title: "8×8: fewest reachable squares", size: "8x8", minimize: "squares" },
  { name: "contest-30x30", group: CONTEST, title: "30×30: fewest obstacles", size: "30x30", minimize: "obstacles" },
  { name: "fewest-obstacles", group: CONTEST, title: "Up to 30×30: fewest obstacles", size: "", minimize: "obstacles" },
  { name: "least-area", group: CONTEST, title: "Up to 30×30: smallest area", size: "", minimize: "area" },
  { name: "least-side", group: CONTEST, title: "Up to 30×30: shortest side", size: "", minimize: "side" },
];

/** @param {HTMLSelectElement} select */
export function listTables(select) {
  for (const label of [SQUARES, CONTEST]) {
    const options = TABLES.filter(({ group }) => group === label).map(({ title, name }) => new Option(title, name));
    select.appendChild(Object.assign(document.createElement("optgroup"), { label })).append(...options);
  }
}

/**
 * The table that is closest to a question, or else the chessboard's.
 * @param {{ size: string, minimize: string }} question
 */
export function tableFor({ size, minimize }) {
  const sized = TABLES.filter((table) => size && table.size === size);
  return sized.find((table) => table.minimize === minimize) ?? sized[0] ?? TABLES[1];
}

/** @param {Published} table */
export function callFor({ name, size }) {
  return { table: { name, options: size ? { board: size } : { max_board: "30" } } };
}

// The table: filtered, sorted, and shown a page at a time. The address has its `show`, `sort` and `page`.
import { byId, element, write } from "./dom.js";
import { describeBound, describeCount, kindOf, numberOf, sizeOf } from "./rows.js";

/** @import { Address } from "./address.js" */
/** @import { Row } from "./rows.js" */

/** @typedef {{ name: string, key: (row: Row) => number | string | null, text: (row: Row) => string }} Column A null key is a blank. */

const PAGE_ROWS = 25;

/**
 * @param {Row[]} rows
 * @returns {Column[]}
 */
function columnsOf(rows) {
  const size = (/** @type {Row} */ row) => (row.fen ? Object.values(sizeOf(row.fen)) : []);
  /** @type {Column[]} */
  const bounds = (rows.find((row) => row.objectives.length)?.objectives ?? []).map(({ name }, index) => ({
    name,
    key: (row) => row.objectives[index]?.value ?? null,
    text: (row) => (row.objectives[index] ? describeBound(row.objectives[index]) : ""),
  }));
  /** @type {Column} */
  const counts = { name: "boards", key: (row) => row.count && Number(row.count.boards), text: describeCount };
  return [
    { name: "target", key: (row) => numberOf(row.target), text: (row) => row.target },
    { name: "status", key: kindOf, text: kindOf },
    ...bounds,
    { name: "size", key: (row) => (row.fen ? size(row)[0] * size(row)[1] : null), text: (row) => size(row).join("×") },
    ...(rows.some((row) => row.count) ? [counts] : []),
  ];
}

export class Table {
  /** @type {Row[]} */
  #rows = [];
  /** @type {Column[]} */
  #columns = [];
  /** @type {Row[]} */
  #listed = [];
  #address;
  #onPick;

  /**
   * @param {Address} address
   * @param {(row: Row) => void} onPick
   */
  constructor(address, onPick) {
    this.#address = address;
    this.#onPick = onPick;
  }

  /** @param {Row[]} rows */
  fill(rows) {
    [this.#rows, this.#columns] = [rows, columnsOf(rows)];
    const heads = this.#columns.map(({ name }) => {
      const head = element("th");
      head.appendChild(element("button", name)).onclick = () =>
        this.#address.go({ sort: (this.#address.get("sort") || "target") === name ? `-${name}` : name, page: "1" });
      return head;
    });
    byId("head").replaceChildren(...heads);
    // A short last page must not shorten the document, which would scroll it.
    byId("table").style.setProperty("--lines", `${Math.min(rows.length, PAGE_ROWS) + 1}`);
  }

  /**
   * With no page in the address, it turns to the one that has the selected row.
   * @param {Row | undefined} selected
   * @param {string} kind
   */
  show(selected, kind) {
    const sort = this.#address.get("sort");
    const [column, direction] = [
      this.#columns.find(({ name }) => name === sort.replace(/^-/, "")) ?? this.#columns[0],
      sort[0] === "-" ? -1 : 1,
    ];
    const keyed = this.#rows.filter((row) => !kind || kindOf(row) === kind).map((row) => ({ row, key: column.key(row) }));
    // Blanks come last in either direction.
    keyed.sort(({ key: a }, { key: b }) => (a === null || b === null ? +(a === null) - +(b === null) : direction * (+(a > b) - +(a < b))));
    const sorted = keyed.map(({ row }) => row);
    const asked = Math.floor(Number(this.#address.get("page"))) || Math.floor(sorted.findIndex((row) => row === selected) / PAGE_ROWS) + 1;
    const page = Math.max(1, Math.min(asked, Math.ceil(sorted.length / PAGE_ROWS)));
    const first = (page - 1) * PAGE_ROWS;
    this.#list(sorted.slice(first, first + PAGE_ROWS), selected);
    for (const [index, head] of [...byId("head").children].entries()) {
      head.ariaSort = this.#columns[index] !== column ? null : direction > 0 ? "ascending" : "descending";
    }
    write("count", sorted.length ? `${first + 1}–${first + this.#listed.length} of ${sorted.length}` : "none");
    const turn = (/** @type {number} */ to) => () => this.#address.go({ page: `${to}` });
    Object.assign(byId("previous"), { disabled: page === 1, onclick: turn(page - 1) });
    Object.assign(byId("next"), { disabled: first + PAGE_ROWS >= sorted.length, onclick: turn(page + 1) });
  }

  /**
   * The same rows keep their elements, and so the focus.
   * @param {Row[]} rows
   * @param {Row | undefined} selected
   */
  #list(rows, selected) {
    const line = (/** @type {Row} */ row) => {
      const cells = this.#columns.map(({ name, text }, index) =>
        element("td", index ? text(row) : "", name === "status" ? kindOf(row) : ""),
      );
      cells[0].appendChild(element("button", row.target)).onclick = () => this.#onPick(row);
      const made = element("tr");
      made.append(...cells);
      return made;
    };
    if (rows.length !== this.#listed.length || rows.some((row, index) => row !== this.#listed[index]))
      byId("rows").replaceChildren(...rows.map(line));
    this.#listed = rows;
    for (const [index, made] of [...byId("rows").children].entries()) made.ariaCurrent = rows[index] === selected ? "true" : null;
  }
}

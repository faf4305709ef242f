// Many answers to one question: their counts, charts and table. The address has the charts' `axis` and `range`.
import { Chart, optimumPlot, valueMap } from "./charts.js";
import { byId, counted, element, write } from "./dom.js";
import { kindOf, numberOf } from "./rows.js";
import { Table } from "./table.js";

/** @import { Address } from "./address.js" */
/** @import { Row } from "./rows.js" */

const SURVEY_MARKUP = `
  <p id="summary"></p>
  <h2 id="map-title"></h2>
  <p id="map-key" class="hint"><b class="proven">|</b> achievable &ensp;<b class="impossible">×</b> impossible &ensp;<b class="unproven">○</b> undecided</p>
  <div class="line">
    <button id="closer" type="button">Zoom in</button> <button id="wider" type="button">Show all</button>
    <label><input id="log" type="checkbox"> logarithmic axis</label>
  </div>
  <canvas id="map" role="img" aria-label="Map of values and gaps; the table holds the same data"></canvas>
  <div id="optimum">
    <h2 id="plot-title"></h2>
    <p id="plot-key" class="hint"><b class="proven">●</b> proven &ensp;<b class="unproven">○</b> unproven, with a line down to its lower bound</p>
    <canvas id="plot" role="img" aria-label="The optimum against the target; the table holds the same data"></canvas>
    <details><summary>How many fractions have each proven optimum</summary><dl id="optima"></dl></details>
  </div>
  <h2>Every fraction</h2>
  <div class="line">
    <label>Show <select id="filter"></select></label>
    <span><button id="previous" type="button">Previous</button> <button id="next" type="button">Next</button></span>
    <span id="count" class="hint" aria-live="polite"></span>
  </div>
  <div id="table"><table><thead><tr id="head"></tr></thead><tbody id="rows"></tbody></table></div>
  <div id="label" role="tooltip" hidden></div>`;
const ZOOM = 3;

/** @type {Record<string, string>} */
export const SUPERLATIVES = {
  area: "smallest area",
  side: "shortest side",
  obstacles: "fewest obstacles",
  squares: "fewest reachable squares",
};

/**
 * @template T
 * @param {T[]} items
 */
function tally(items) {
  /** @type {Map<T, number>} */
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts];
}

export class Survey {
  /** @type {Row[] | undefined} */
  #rows;
  #address;
  #table;
  #charts;

  /**
   * @param {Address} address
   * @param {(target: string, changes: Record<string, string>) => void} onPick It must also make those changes to the address.
   */
  constructor(address, onPick) {
    byId("survey").innerHTML = SURVEY_MARKUP;
    this.#address = address;
    const pick = (/** @type {Row} */ row) => {
      onPick(row.target, this.admits(row) ? {} : { show: "" });
      // Beside the charts, the board is always in view.
      if (getComputedStyle(byId("viewer")).position !== "sticky") byId("ask").scrollIntoView({ block: "start" });
    };
    this.#table = new Table(address, pick);
    this.#charts = [
      new Chart(byId("map", HTMLCanvasElement), valueMap, pick),
      new Chart(byId("plot", HTMLCanvasElement), optimumPlot, pick),
    ];
    byId("filter").onchange = () => address.go({ show: byId("filter", HTMLSelectElement).value, page: "" });
    byId("log").onchange = () => address.go({ axis: byId("log", HTMLInputElement).checked ? "" : "linear" });
    byId("wider").onclick = () => address.go({ range: "" });
  }

  /**
   * Whether the table's filter lets it through.
   * @param {Row} row
   */
  admits(row) {
    return ["", kindOf(row)].includes(byId("filter", HTMLSelectElement).value);
  }

  /**
   * @param {Row[]} rows In ascending order.
   * @param {Row | undefined} selected
   */
  show(rows, selected) {
    if (rows !== this.#rows) this.#fill((this.#rows = rows));
    const filter = byId("filter", HTMLSelectElement);
    filter.value = this.#address.get("show");
    filter.selectedIndex = Math.max(filter.selectedIndex, 0);
    this.#table.show(selected, filter.value);

    const isLog = (byId("log", HTMLInputElement).checked = this.#address.get("axis") !== "linear");
    const whole = [rows.at(0), rows.at(-1)].map((row) => numberOf(row?.target ?? "1"));
    const asked = this.#address.get("range").split("-").map(Number);
    const isZoomed = asked[1] - asked[0] > 1e-6 * asked[1] && Number.isFinite(asked[1]);
    const [least, most] = isZoomed ? asked : whole;
    for (const chart of this.#charts) chart.show({ rows, selected, scale: { least, most, isLog } });
    // The selected value keeps its place.
    const pivot = Math.min(most, Math.max(least, selected ? numberOf(selected.target) : most));
    const closer = (/** @type {number} */ end) =>
      isLog && least >= 1 ? pivot * (end / pivot) ** (1 / ZOOM) : pivot + (end - pivot) / ZOOM;
    const range = [Math.floor(100 * closer(least)) / 100, Math.ceil(100 * closer(most)) / 100].join("-");
    Object.assign(byId("closer"), { disabled: most - least < 1, onclick: () => this.#address.go({ range }) });
    byId("wider", HTMLButtonElement).disabled = !isZoomed;
  }

  /** @param {Row[]} rows */
  #fill(rows) {
    const kinds = tally(rows.map(kindOf)).sort(([, a], [, b]) => b - a);
    const counts = kinds.map(([kind, count]) => `${count.toLocaleString("en")} ${kind}`);
    const boards = rows.reduce((sum, { count }) => sum + Number(count?.boards ?? 0), 0);
    const isCounted = rows.every(({ fen, count }) => !fen || count?.complete);
    const total = boards ? ` They have ${isCounted ? "" : "at least "}${counted(boards, "board")} in all, up to symmetry.` : "";
    write("summary", rows.length ? `${counted(rows.length, "fraction")}: ${counts.join(", ")}.${total}` : "There are no fractions.");
    byId("filter").replaceChildren(new Option("all", ""), ...kinds.map(([kind]) => new Option(kind)));

    const objective = rows.find((row) => row.objectives.length)?.objectives[0].name;
    const optima = rows.flatMap(({ objectives: [bound] }) => (bound && bound.value === bound.lower_bound ? [bound.lower_bound] : []));
    const entry = (/** @type {number[]} */ [optimum, count]) => {
      const pair = element("div");
      pair.append(element("dt", `${optimum}`), element("dd", count.toLocaleString("en")));
      return pair;
    };
    byId("map-key").hidden = rows.every((row) => row.fen);
    byId("plot-key").hidden = !kinds.some(([kind]) => kind === "unproven");
    write("map-title", `Values${byId("map-key").hidden ? "" : " and gaps"}, by denominator`);
    byId("optimum").hidden = !objective;
    write("plot-title", objective ? `The ${SUPERLATIVES[objective]}` : "");
    byId("optima").replaceChildren(...tally(optima.sort((a, b) => a - b)).map(entry));
    this.#table.fill(rows);
  }
}

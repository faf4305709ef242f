// What the playground says about an answer.
import { counted, sentence } from "../shared/dom.js";
import { describeCount, gridOf, kindOf, obstaclesOn, sizeOf } from "../shared/rows.js";

/** @import { Bound, Row } from "../shared/rows.js" */
/** @import { Verdict } from "../shared/viewer.js" */

/**
 * @param {string} objective
 * @param {number} value
 */
function amount(objective, value) {
  const nouns = /** @type {Record<string, string>} */ ({ obstacles: "obstacle", squares: "square" });
  return objective in nouns ? counted(value, nouns[objective]) : `${objective === "area" ? "an area" : "a side"} of ${value}`;
}

/**
 * @param {Bound} bound
 * @param {string | undefined} map
 */
function gap({ name, value, lower_bound }, map) {
  const given = obstaclesOn(map ?? "");
  const best = value === null ? "no board yet" : `${map ? "add " : ""}${amount(name, value - given)}`;
  return lower_bound > given ? `${best}; at least ${lower_bound - given} needed` : best;
}

/**
 * @param {string} name The target's.
 * @param {Row} row
 * @param {string | undefined} map
 * @returns {Verdict}
 */
export function settled(name, row, map) {
  const [told, [bound]] = [{ kind: kindOf(row), method: row.method }, row.objectives];
  if (!row.fen) {
    const why = sentence(row.reason ?? "").replace("with these pins", "that you drew");
    return {
      ...told,
      heading: `${name} is ${row.status === "infeasible" ? "impossible" : "undecided"}${map ? " from this board" : ""}`,
      why,
    };
  }
  const size = Object.values(sizeOf(row.fen)).join("×");
  const details = row.count ? `Up to symmetry, ${describeCount(row)} ${row.count.boards === "1" ? "board is" : "boards are"} as good.` : "";
  if (!bound) return { ...told, heading: `${name} on this ${size} board` };
  if (row.status !== "optimal") return { ...told, heading: `${name} on ${size}, unproven: ${gap(bound, map)}` };
  if (map) {
    const added = obstaclesOn(row.fen) - obstaclesOn(map);
    const hasMoved = gridOf(row.fen).marks.indexOf("N") !== gridOf(map).marks.indexOf("N");
    const steps = `${hasMoved ? "move the start and " : ""}add ${added ? `${counted(added, "obstacle")}: proven fewest` : "nothing"}`;
    return { ...told, heading: `For ${name}, ${steps}` };
  }
  const isSize = ["area", "side"].includes(bound.name);
  const least = isSize
    ? `: proven ${bound.name === "area" ? "smallest" : "shortest"}`
    : ` with ${amount(bound.name, bound.lower_bound)}: proven fewest`;
  return { ...told, heading: `${name} on ${size}${least}`, details };
}

/**
 * @param {string} name
 * @param {Bound | undefined} bound
 * @param {number | null | undefined} timeLeft In seconds.
 * @param {string | undefined} map
 * @returns {Verdict}
 */
export function searching(name, bound, timeLeft, map) {
  const left = timeLeft && (timeLeft < 100 ? `${Math.ceil(timeLeft)} s` : `${Math.ceil(timeLeft / 60)} min`);
  const details = left ? `This step of the proof has about ${left} to go, and others may follow.` : "";
  return {
    heading: `Searching for ${name}${bound ? `: ${gap(bound, map)}` : "…"}`,
    kind: "unproven",
    why: "No board has been found yet.",
    details,
  };
}

/**
 * @param {string} name
 * @param {Bound | undefined} bound
 * @param {string | undefined} map
 * @returns {Verdict}
 */
export function stopped(name, bound, map) {
  const heading = `Stopped on ${name}${bound ? `: ${gap(bound, map)}` : ", with no proof"}`;
  return { heading, kind: "unproven", why: "No board was found before the stop. There may be one, or none." };
}

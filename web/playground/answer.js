// What the address asks about one board, and how far the answer is. The keys are in docs/playground.md.
import { sentence } from "../shared/dom.js";
import { obstaclesOn, textOf } from "../shared/rows.js";
import { shortName } from "../shared/viewer.js";
import { Background } from "./background.js";
import { readBoard, readTarget, sceneOf } from "./library.js";
import { optionsOf, questionOf, rulesOf, scopeOf } from "./question.js";
import { searching, settled, stopped } from "./words.js";

/** @import { Address } from "../shared/address.js" */
/** @import { Bound, Row } from "../shared/rows.js" */
/** @import { Verdict } from "../shared/viewer.js" */
/** @import { Outcome, Request, Rules } from "./library.js" */

/**
 * @typedef {Verdict & {
 *   phase?: "waiting" | "searching" | "stopped", bound?: Bound, record?: string, row?: Row,
 * }} Answer While it is `waiting`, the last one stays on show.
 */

/** The address's `found`, if a search was stopped with no board. */
const NO_BOARD = "none";

/**
 * @param {string} fen
 * @param {Rules} rules
 * @param {string} target
 * @returns {Answer}
 */
export function drawn(fen, rules, target) {
  const scene = sceneOf(fen, rules);
  const { value } = scene.evaluation;
  const heading = `Your board: ${value}${value === target ? ", on target" : ""}, with ${obstaclesOn(fen) || "no"} obstacle${obstaclesOn(fen) === 1 ? "" : "s"}`;
  const scope = `For the ${rules.piece}${rules.shape === "plane" ? "" : ` on a ${rules.shape}`}`;
  return { heading, kind: value === target ? "" : "edited", scope, scene };
}

/**
 * The target in lowest terms, or why there is none. A slash at the end is on its way to a fraction.
 * @param {string} typed
 */
export function targetOf(typed) {
  try {
    return { target: typed && readTarget(typed.replace(/(?<=^\d+) ?\/$/, "")), fault: "" };
  } catch (error) {
    return { target: "", fault: sentence(error).replace(/, or put the header.*/, ".") };
  }
}

export class Answerer {
  /**
   * What the last search had when it was stopped. A bound is never taken from an address, where anyone could write one.
   * @type {{ key: string, fen?: string, bound?: Bound } | undefined}
   */
  #left;
  /**
   * What it had when it was told to go on.
   * @type {{ key: string, fen?: string, bound?: Bound } | undefined}
   */
  #hint;
  /** @type {Background<Outcome>} */
  #searches;
  #address;

  /**
   * @param {Address} address
   * @param {WebAssembly.Module} module
   * @param {() => void} onChange
   */
  constructor(address, module, onChange) {
    this.#address = address;
    this.#searches = new Background(module, onChange);
  }

  stop() {
    this.#address.amend({ found: this.#left?.fen ?? NO_BOARD });
  }

  /** The proof begins again, but from the best board. */
  resume() {
    this.#hint = this.#left;
    this.#address.amend({ found: "" });
  }

  /**
   * Keeps a search going if the answer needs one, and else ends any.
   * @param {string} typed
   * @param {Row[] | null} rows Those of the chosen table, or null while it loads.
   * @returns {Answer}
   */
  answer(typed, rows) {
    let answer;
    try {
      answer = this.#answer(typed, rows);
    } catch (error) {
      answer = { heading: "This address cannot be read", kind: "fault", why: sentence(error) };
    }
    if (!("isFollowing" in answer)) this.#searches.rest();
    return answer;
  }

  /**
   * @param {string} typed
   * @param {Row[] | null} rows
   * @returns {Answer}
   */
  #answer(typed, rows) {
    const [question, add, { target, fault }] = [questionOf(this.#address), this.#address.get("add"), targetOf(typed)];
    const [rules, own] = [rulesOf(question), this.#address.get("board") && readBoard(this.#address.get("board"))];
    if (own && !(add && target)) return { ...drawn(own, rules, target), details: fault };
    if (fault) return { heading: "That cannot be read as a fraction", kind: "fault", why: fault };
    if (!target) return { heading: "", why: "Type a fraction such as 22/3, a whole number or a decimal." };
    const name = shortName(typed, target);
    if (own) {
      const options = optionsOf({ ...question, size: "", symmetry: "", minimize: "obstacles" });
      const answer = this.#search(
        name,
        { target, options, map: add === "anywhere" ? textOf(own).replace("N", ".") : textOf(own) },
        rules,
        own,
      );
      const advice = answer.kind === "impossible" && add !== "anywhere" ? " Try letting the start move." : "";
      const scope = `By adding obstacles to the ${rules.piece}'s ${question.shape || "board"} that you drew${add === "anywhere" ? ", with any start" : ""}`;
      return { scope, ...answer, why: answer.why && answer.why + advice };
    }
    if (!rows) return { heading: "", why: "The table is loading.", phase: "waiting" };
    const row = rows.find((each) => each.target === target);
    if (row?.fen) return { ...settled(name, row, undefined), scope: scopeOf(question), scene: sceneOf(row.fen, rules), row };
    return { scope: scopeOf(question), ...this.#search(name, { target, options: optionsOf(question) }, rules, undefined) };
  }

  /**
   * @param {string} name
   * @param {Request} request
   * @param {Rules} rules
   * @param {string | undefined} given The board that is added to.
   * @returns {Answer & { isFollowing?: true }}
   */
  #search(name, request, rules, given) {
    // Until there is a board, the one that is added to stays in view.
    const showing = (/** @type {string | null | undefined} */ fen) => {
      const board = fen ?? given;
      return { scene: board ? { ...sceneOf(board, rules), given } : undefined, ...(fen ? { why: "" } : {}) };
    };
    const [key, found] = [JSON.stringify(request), this.#address.get("found")];
    if (found) {
      const fen = found === NO_BOARD ? undefined : readBoard(found);
      if (fen && sceneOf(fen, rules).evaluation.value !== request.target) return drawn(fen, rules, request.target);
      if (this.#left?.key !== key || this.#left.fen !== fen) this.#left = { key, fen };
      const { bound } = this.#left;
      return { ...stopped(name, bound, given), ...showing(fen), ...(bound ? {} : { scope: "" }), bound, phase: "stopped" };
    }
    const hint = this.#hint?.key === key ? this.#hint : undefined;
    const { news, isSlow, outcome, fault } = this.#searches.follow({ request: { ...request, hint: hint?.fen } });
    if (fault) return { heading: "That cannot be asked", kind: "fault", why: sentence(fault), ...showing(undefined), isFollowing: true };
    if (outcome) {
      const { row, record, nearest } = outcome;
      return { ...settled(name, row, given), ...showing(row.fen), record: row.fen ? record : undefined, nearest, isFollowing: true };
    }
    // What was proven before a stop still holds, while the proof catches up with it.
    const latest = news.objectives?.[0] ?? hint?.bound;
    const bound = latest && { ...latest, lower_bound: Math.max(latest.lower_bound, hint?.bound?.lower_bound ?? 0) };
    const { fen } = (this.#left = { key, fen: news.fen ?? hint?.fen, bound });
    return {
      ...searching(name, bound, news.timeLeft, given),
      ...showing(fen),
      bound,
      phase: isSlow || hint ? "searching" : "waiting",
      isFollowing: true,
    };
  }
}

// The box for a fraction, the verdict, and the board or the reason why there is none. All that varies in height is below
// the board, which so stays where it is.
import { BoardView } from "./board.js";
import { byId, counted, element, write } from "./dom.js";
import { numberOf, textOf } from "./rows.js";

/** @import { Scene } from "./board.js" */

/**
 * @typedef {object} Verdict
 * @property {string} heading
 * @property {string} [kind] A class for the heading.
 * @property {string} [scope] The boards that the heading speaks of.
 * @property {Scene} [scene]
 * @property {string} [fen] A board that is too large for a scene.
 * @property {string} [why] It stands in the place of a board, or else in the page's `aside`.
 * @property {{ target: string, isSure: boolean }[]} [nearest] One that is not sure may turn out impossible too.
 * @property {string} [details]
 * @property {string} [method]
 */

const VIEWER_MARKUP = `
  <div id="verdict" aria-live="polite"><h2 id="selected" tabindex="-1"></h2><p id="scope"></p></div>
  <div id="frame">
    <div id="diagram"></div>
    <div id="absence"><p id="why"></p><p id="nearest"></p><p id="gloss" class="hint"></p></div>
  </div>
  <div id="caption">
    <p id="value" aria-live="polite"></p>
    <p id="key"><span class="reached">reachable</span> <span class="unreachable">out of reach</span> <span class="blocked">obstacle</span> <span id="added-key" class="added">added</span></p>
  </div>
  <div id="tools" class="line">
    <button id="reset" type="button" title="Undo all edits">Reset</button> <button id="copy" type="button">Copy text</button>
  </div>
  <p id="copied" class="hint" aria-live="polite"></p>
  <p id="details"></p>
  <p id="terms" class="hint"></p>
  <details id="more">
    <summary>The board as text, and how it was found</summary>
    <textarea id="text" readonly rows="4" wrap="off" aria-label="The board as text"></textarea>
    <p id="method" class="hint"></p>
  </details>`;
const GLOSS = "An edge is a pair of reachable squares one move apart, and a degree is a number of moves.";

/**
 * Whether `typed` is a decimal that `target` could have been rounded or cut to.
 * @param {string} typed
 * @param {string} target
 */
function isRounding(typed, target) {
  const places = /^\d+\.(\d{2,})$/.exec(typed.trim())?.[1].length;
  return places !== undefined && Math.abs(Number(typed) - numberOf(target)) <= 10 ** -Math.min(places, 12);
}

/**
 * A long decimal is a longer fraction still, so it is named as it was typed.
 * @param {string} typed
 * @param {string} target
 */
export function shortName(typed, target) {
  const name = target.length > 12 && typed.trim().length < target.length ? typed.trim() : target;
  return name.length > 20 ? `${name.slice(0, 19)}…` : name;
}

/** @param {string} text */
export async function copy(text) {
  // A page that is not served securely has no clipboard, but for the old way.
  const fallBack = () => {
    const [box, focused] = [document.body.appendChild(element("textarea", text)), document.activeElement];
    box.select();
    const isCopied = document.execCommand("copy");
    box.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return isCopied;
  };
  const isCopied = await (navigator.clipboard?.writeText(text).then(() => true, fallBack) ?? fallBack());
  write("copied", isCopied ? "Copied" : "The browser does not allow copying");
}

export class Viewer {
  #onPick;

  /**
   * @param {(fen: string, isDone: boolean) => void} onEdit
   * @param {(target: string) => void} onPick
   */
  constructor(onEdit, onPick) {
    byId("answer").innerHTML = VIEWER_MARKUP;
    this.board = new BoardView(onEdit);
    this.#onPick = onPick;
    byId("copy").onclick = () => copy(byId("text", HTMLTextAreaElement).value);
  }

  /** @param {Verdict} verdict */
  show({ heading, kind = "", scope = "", scene, fen = scene?.fen, why = "", nearest = [], details = "", method = "" }) {
    write("selected", heading);
    write("scope", scope);
    write("why", why);
    write("details", details);
    write("method", method && `The program's own account: ${method}.`);
    write("copied", "");
    byId("selected").className = kind;
    byId("diagram").hidden = !scene;
    byId("copy", HTMLButtonElement).disabled = !fen;
    byId("absence").hidden = Boolean(scene) && !why;
    const place = byId(scene && why ? "aside" : "frame");
    if (byId("absence").parentElement !== place) place.append(byId("absence"));
    byId("text", HTMLTextAreaElement).value = textOf(fen ?? "");
    this.#suggest(nearest);
    if (scene) this.board.show(scene);
    const { value, degree, edges } = scene?.evaluation ?? { value: "", degree: 0, edges: 0 };
    write("value", scene ? `${degree ? `2 × ${counted(edges, "edge")} ÷ ${counted(degree, "move")}` : "no move"} = ${value}` : "");
    byId("key").hidden = !scene;
    byId("added-key").hidden = !scene?.given;
    write(
      "terms",
      scene
        ? `The average is 2E/d. Here the piece reaches E = ${counted(edges, "edge")}, and the start has degree d = ${degree}. ${GLOSS}`
        : "",
    );
    write("gloss", /edge|degree/.test(why) ? GLOSS : "");
  }

  /**
   * The button will be gone, so the focus goes to the answer.
   * @param {string} target
   */
  #pick(target) {
    byId("selected").focus({ preventScroll: true });
    this.#onPick(target);
  }

  /** @param {NonNullable<Verdict["nearest"]>} nearest */
  #suggest(nearest) {
    const meant = nearest.filter(({ target }) => isRounding(byId("search", HTMLInputElement).value, target));
    const buttons = (meant.length ? meant : nearest).map(({ target, isSure }) =>
      Object.assign(element("button", isSure ? target : `perhaps ${target}`), { type: "button", onclick: () => this.#pick(target) }),
    );
    byId("nearest").replaceChildren(
      ...(buttons.length ? [element("span", meant.length ? "Did you mean" : "Nearest values:")] : []),
      ...buttons,
    );
  }
}

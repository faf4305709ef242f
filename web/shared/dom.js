// Small helpers for the document. Users' text only ever enters it through `textContent`.

const THOUSANDS = new Intl.NumberFormat("en");

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 */
export function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * Leaves an element alone if it has the text already, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * The library's messages have no capital and no stop, and spell a size in ASCII.
 * @param {unknown} cause
 */
export function sentence(cause) {
  const text = (cause instanceof Error ? cause.message : String(cause)).replace(/(?<=\d)x(?=\d)/g, "×");
  return text && `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${THOUSANDS.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

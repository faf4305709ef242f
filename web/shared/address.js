// The page's whole state is in its address, so that a link, a reload and Back all show what was shown.

/** After such a pause, what was typed has been looked at, and Back should return to it. */
const TYPING_PAUSE_MS = 1000;

/** @typedef {Record<string, string>} Changes An empty value removes its key. */

export class Address {
  #values = new URLSearchParams(location.hash.slice(1));
  #lastKeystroke = { time: -Infinity, key: "" };
  #render;

  /** @param {() => void} render Makes the page show the address. */
  constructor(render) {
    this.#render = render;
    addEventListener("hashchange", () => {
      this.#values = new URLSearchParams(location.hash.slice(1));
      this.#lastKeystroke.time = -Infinity;
      render();
    });
  }

  /** @param {string} key */
  get(key) {
    return this.#values.get(key) ?? "";
  }

  /**
   * Takes a step that Back undoes.
   * @param {Changes} changes
   */
  go(changes) {
    this.#lastKeystroke.time = -Infinity;
    this.#change(changes, "pushState");
  }

  /**
   * Changes the present step.
   * @param {Changes} changes
   */
  amend(changes) {
    this.#change(changes, "replaceState");
  }

  /**
   * Notes what `box` holds under `key`. A quick run of keystrokes that lengthen or shorten it is one step.
   * @param {string} key
   * @param {HTMLInputElement} box
   * @param {Changes} changes
   */
  type(key, { value }, changes) {
    const before = this.get(key).trim();
    if (!value.startsWith(before) && !before.startsWith(value)) this.#lastKeystroke.time = -Infinity;
    // A space tells a box that was cleared from one that has not been touched.
    this.adjust(key, { ...changes, [key]: value || " " });
  }

  /**
   * Quick changes of the same control are one step.
   * @param {string} key
   * @param {Changes} changes
   */
  adjust(key, changes) {
    const isQuick = this.#lastKeystroke.key === key && performance.now() - this.#lastKeystroke.time < TYPING_PAUSE_MS;
    this.#lastKeystroke = { time: performance.now(), key };
    this.#change(changes, isQuick ? "replaceState" : "pushState");
  }

  /**
   * Makes `box` show the text of `key`, and returns that.
   * @param {string} key
   * @param {HTMLInputElement} box
   * @param {string} untouched
   */
  typed(key, box, untouched) {
    const text = (this.get(key) || untouched).trim();
    if (box.value.trim() !== text) box.value = text;
    return text;
  }

  /**
   * @param {Changes} changes
   * @param {"pushState" | "replaceState"} way
   */
  #change(changes, way) {
    const before = this.#values.toString();
    for (const [key, value] of Object.entries(changes)) {
      if (value) this.#values.set(key, value);
      else this.#values.delete(key);
    }
    // This comes first, since Safari throws at a page that changes its address too often.
    this.#render();
    // In a notebook's frame, the page has no address of its own.
    if (this.#values.toString() !== before && location.protocol !== "about:") {
      history[way](null, "", `#${this.#values.toString().replaceAll("%2F", "/")}`);
    }
  }
}

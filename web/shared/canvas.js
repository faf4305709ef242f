// A canvas with axes, in the colours of the style sheet.

/** Around the plotted area, in pixels. */
const MARGIN = { left: 46, right: 16, top: 12, bottom: 42 };

/** @typedef {{ least: number, most: number, isLog?: boolean }} Scale */

/**
 * About `count` round numbers on a scale.
 * @param {Scale} scale
 * @param {number} count
 * @returns {number[]}
 */
export function roundTicks({ least, most, isLog }, count) {
  if (isLog && most > 8 * least) {
    const digits = most > 1e4 * least ? [1] : [1, 2, 5];
    const powers = Array.from({ length: 18 }, (_, power) => digits.map((digit) => digit * 10 ** power));
    return powers.flat().filter((tick) => tick >= least && tick <= most);
  }
  const power = 10 ** Math.floor(Math.log10((most - least || 1) / count));
  const step = [1, 2, 5].map((digit) => digit * power).find((size) => size * count >= most - least) ?? 10 * power;
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step + 1e-9) - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/**
 * Where a value lies on a scale, from 0 to 1.
 * @param {Scale} scale
 * @param {number} value
 */
function shareOf({ least, most, isLog }, value) {
  // A log scale has no 0, so that lies at its foot.
  const warp = (/** @type {number} */ plain) => (isLog ? Math.log(Math.max(plain, least || 1)) : plain);
  return (warp(value) - warp(least)) / (warp(most) - warp(least) || 1);
}

/**
 * Calls `draw` whenever the canvas has another size, or the page other colours.
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} draw
 */
export function keepDrawn(canvas, draw) {
  new ResizeObserver(draw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
}

export class Plot {
  #style;

  /**
   * Clears the canvas, and draws the axes.
   * @param {HTMLCanvasElement} canvas
   * @param {Scale & { title: string }} across
   * @param {Scale & { levels: [number, string][] }} upward
   */
  constructor(canvas, across, upward) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    this.#style = getComputedStyle(canvas);
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.x = (/** @type {number} */ value) => MARGIN.left + (width - MARGIN.left - MARGIN.right) * shareOf(across, value);
    this.y = (/** @type {number} */ value) => height - MARGIN.bottom - (height - MARGIN.top - MARGIN.bottom) * shareOf(upward, value);
    for (const [level, text] of upward.levels) {
      this.label(text, MARGIN.left - 10, this.y(level) + 4, "right");
      this.dip("rule").fillRect(MARGIN.left - 6, Math.round(this.y(level)), width - MARGIN.left - 4, 1);
    }
    let free = 0;
    for (const tick of roundTicks(across, 8).filter((value) => Number.isInteger(value) || across.most - across.least < 2)) {
      const text = tick >= 1e5 ? tick.toLocaleString("en", { notation: "compact", maximumFractionDigits: 3 }) : `${tick}`;
      if (this.x(tick) < free) continue;
      this.label(text, this.x(tick), height - 22, "center");
      free = this.x(tick) + 9 * text.length + 10;
    }
    this.label(across.title, (width + MARGIN.left) / 2, height - 4, "center");
  }

  /**
   * The pen, in one of the style sheet's colours.
   * @param {string} colour
   */
  dip(colour) {
    const style = this.#style.getPropertyValue(`--${colour}`);
    return Object.assign(this.pen, { fillStyle: style, strokeStyle: style, lineWidth: 1 });
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {CanvasTextAlign} textAlign
   */
  label(text, x, y, textAlign, colour = "faint") {
    Object.assign(this.dip(colour), { font: "12px system-ui, sans-serif", textAlign }).fillText(text, x, y);
  }

  /**
   * @param {number[][]} points In pixels.
   * @param {string} colour
   */
  line(points, colour, width = 1) {
    const pen = Object.assign(this.dip(colour), { lineWidth: width });
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.stroke();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   * @param {string} colour
   * @param {"fill" | "stroke"} way
   */
  disc(x, y, radius, colour, way = "fill") {
    const pen = this.dip(colour);
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen[way]();
  }
}

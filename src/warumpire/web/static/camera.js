// What part of the table is in view. It works in the table's own centimetres.

/** @typedef {{x: number, y: number}} Point */

const READABLE = 7; // pixels to a centimetre, below which figures and words are too small
const HANDSOME = 11; // and those at which a figure's weapon can be made out
const CLOSEST = 14;
const EDGE = 3;

export class Camera {
  #whole = { x: 0, y: 0, width: 1, height: 1 };
  #keepsWhole = false;
  #centre = { x: 0, y: 0 };
  /** Centimetres across the shorter way of the picture. */
  #span = 1;
  #scale = 0;
  onZoom = () => {};

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    new ResizeObserver(() => this.#apply()).observe(svg);
  }

  /** @param {string} box the whole table, as a viewBox */
  setTable(box) {
    const [x, y, width, height] = box.split(" ").map(Number);
    if (width === this.#whole.width && height === this.#whole.height) return;
    this.#whole = { x, y, width, height };
    this.fit();
  }

  get #shape() {
    const { width, height } = this.svg.getBoundingClientRect();
    const shorter = Math.min(width, height) || 1;
    return { across: width / shorter || 1, down: height / shorter || 1, pixels: shorter };
  }

  get #widest() {
    const { across, down } = this.#shape;
    return Math.max(this.#whole.width / across, this.#whole.height / down);
  }

  get centimetresPerPixel() {
    return this.#span / this.#shape.pixels;
  }

  /** By how much words must grow, to be read. */
  get wordScale() {
    return Math.max(READABLE * this.centimetresPerPixel, 1);
  }

  get table() {
    const { x, y, width, height } = this.#whole;
    return { west: x + 1, north: y + 1, east: x + width - 1, south: y + height - 1 };
  }

  #apply() {
    const [{ across, down }, whole] = [this.#shape, this.#whole];
    this.#span = Math.min(Math.max(this.#span, CLOSEST), this.#widest);
    const [width, height] = [this.#span * across, this.#span * down];
    const x = kept(this.#centre.x, whole.x, whole.width, width);
    const y = kept(this.#centre.y, whole.y, whole.height, height);
    this.#centre = { x, y };
    this.svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.svg.style.setProperty("--pixel", String(this.centimetresPerPixel));
    this.svg.style.setProperty("--words", String(this.wordScale));
    if (this.#scale !== this.centimetresPerPixel) this.onZoom();
    this.#scale = this.centimetresPerPixel;
  }

  /** @param {boolean} [asked] by the player, so that a large screen then stays that way */
  fit(asked = false) {
    this.#keepsWhole = asked;
    this.#span = Infinity;
    this.#apply();
  }

  /** @param {{clientX: number, clientY: number}} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    return { x, y };
  }

  /** @param {number} right @param {number} down in centimetres */
  pan(right, down) {
    this.#centre = { x: this.#centre.x + right, y: this.#centre.y + down };
    this.#apply();
  }

  /** @param {number} factor @param {Point} [about] a point that stays where it is */
  zoom(factor, about = this.#centre) {
    const before = this.#span;
    this.#keepsWhole = false;
    this.#span = Math.min(Math.max(before / factor, CLOSEST), this.#widest);
    const share = 1 - this.#span / before;
    this.pan((about.x - this.#centre.x) * share, (about.y - this.#centre.y) * share);
  }

  /** Pan to a point, unless it is in view. @param {Point} point */
  reveal(point) {
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    const inView = x <= point.x && point.x <= x + width && y <= point.y && point.y <= y + height;
    if (!inView) this.pan(point.x - this.#centre.x, point.y - this.#centre.y);
  }

  /**
   * Bring points into view. On a small screen, also close in on them.
   * @param {Point[]} points
   * @param {number} margin
   * @param {Point[]} [edges] to be in view too, but with no room beyond them
   */
  show(points, margin, edges = []) {
    if (!points.length) return;
    const padded = (/** @type {"x" | "y"} */ axis) => [...points.flatMap((p) => [p[axis] - margin, p[axis] + margin]), ...edges.flatMap((p) => [p[axis] - EDGE, p[axis] + EDGE])];
    const [xs, ys] = [padded("x"), padded("y")];
    const [west, east, north, south] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const { across, down, pixels } = this.#shape;
    const needed = Math.max((east - west) / across, (south - north) / down);
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    const inView = [...points, ...edges].every((p) => x <= p.x && p.x <= x + width && y <= p.y && p.y <= y + height);
    const widest = this.#keepsWhole ? Infinity : pixels / HANDSOME;
    if (pixels >= 500 && inView && this.#span <= Math.max(needed, widest)) return;
    this.#span = Math.max(needed, pixels < 500 ? 40 : Math.min(this.#span, widest));
    this.#centre = { x: (west + east) / 2, y: (north + south) / 2 };
    this.#apply();
  }
}

/** @param {number} at @param {number} from @param {number} length @param {number} shown */
function kept(at, from, length, shown) {
  const inset = shown * 0.36; // a little past the edge, so that nothing need stay at the rim
  return shown >= length - 0.01 ? from + length / 2 : Math.min(Math.max(at, from + inset), from + length - inset);
}

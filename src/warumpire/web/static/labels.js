// Words on the board keep a readable size, and stand clear of the figures and of each other.

/** @typedef {{west: number, north: number, east: number, south: number}} Box */

const SVG = "http://www.w3.org/2000/svg";
const FURTHEST = 14;
/** Steps away from where a label wants to be, from the nearest. */
const STEPS = Array.from({ length: (2 * FURTHEST + 1) ** 2 }, (_, n) => [(n % (2 * FURTHEST + 1)) - FURTHEST, Math.floor(n / (2 * FURTHEST + 1)) - FURTHEST])
  .sort((a, b) => Math.hypot(a[0], a[1] - 0.1) - Math.hypot(b[0], b[1] - 0.1));

/** @param {number} x @param {number} y @param {number} across @param {number} down half of each @returns {Box} */
const around = (x, y, across, down) => ({ west: x - across, north: y - down, east: x + across, south: y + down });
/** @param {Box} a @param {Box} b */
const overlap = (a, b) => a.west < b.east && b.west < a.east && a.north < b.south && b.north < a.south;
/** @param {Element} element */
const placeOf = (element) => element.getAttribute("data-at")?.split(",").map(Number);

/** @param {SVGSVGElement} svg @param {string} selector */
function boxesOf(svg, selector) {
  return [...svg.querySelectorAll(selector)].map((each) => {
    const [[x, y] = [], radius] = [placeOf(each), Number(each.getAttribute("data-radius"))];
    return around(x, y, radius, radius);
  });
}

/** @param {SVGSVGElement} svg @param {Box} table @param {number} scale */
export function arrange(svg, table, scale) {
  const areCounters = svg.classList.contains("far");
  const figures = boxesOf(svg, ".figure");
  /** @type {Box[]} */
  const placed = [];
  /** @param {string} selector @param {Box[]} keptOff */
  function place(selector, keptOff) {
    const words = [...svg.querySelectorAll(selector)].flatMap((each) => (each instanceof SVGGraphicsElement ? [{ each, drawn: each.getBBox() }] : []));
    return words.map(({ each, drawn }) => {
      const own = [drawn.x + drawn.width / 2, drawn.y + drawn.height / 2];
      const [x, y] = placeOf(each) ?? own;
      const [across, down] = [(drawn.width / 2 + 0.3) * scale, (drawn.height * scale) / 2 + 0.1];
      const inX = (/** @type {number} */ at) => Math.min(Math.max(at, table.west + across), table.east - across);
      const inY = (/** @type {number} */ at) => Math.min(Math.max(at, table.north + down), table.south - down);
      const boxAt = (/** @type {number[]} */ [right, below]) => around(inX(x + right * scale), inY(y + below * scale), across, down);
      const reach = around(inX(x), inY(y), across + FURTHEST * scale, down + FURTHEST * scale);
      const near = [...keptOff, ...placed].filter((box) => overlap(box, reach));
      const isFree = (/** @type {Box} */ box) => !near.some((other) => overlap(box, other));
      const step = STEPS.find((step) => isFree(boxAt(step)));
      const box = boxAt(step ?? [0, 0]);
      const to = [(box.west + box.east) / 2, (box.north + box.south) / 2];
      each.setAttribute("transform", `translate(${to}) scale(${scale}) translate(${-own[0]} ${-own[1]})`);
      each.classList.toggle("crowded-out", !step);
      if (step) placed.push(box);
      return { each, to, isPlaced: Boolean(step) };
    });
  }
  const badges = place(".status", areCounters ? boxesOf(svg, ".figure:not(.man)") : figures);
  place(":is(#markings, #structures, #ground) .words", figures);
  place("#sketch .words", [...figures, ...boxesOf(svg, ".ghost")]);
  svg.querySelector("#tethers")?.replaceChildren(...badges.filter((each) => each.isPlaced).map(({ each, to }) => tether(svg, each, to)));
}

/** From a badge to the nearest of its figures. @param {SVGSVGElement} svg @param {Element} badge @param {number[]} at */
function tether(svg, badge, [x, y]) {
  const men = [...svg.querySelectorAll(`.figure[data-on="${CSS.escape(badge.getAttribute("data-on") ?? "")}"]`)].map((each) => placeOf(each) ?? []);
  const [nearest = [x, y]] = men.sort((a, b) => Math.hypot(a[0] - x, a[1] - y) - Math.hypot(b[0] - x, b[1] - y));
  const line = document.createElementNS(SVG, "path");
  line.setAttribute("d", `M${x} ${y}L${nearest[0]} ${nearest[1]}`);
  return line;
}

// The table on screen: its camera, its ruler, figures that walk, and pointing at things.

import { Camera } from "./camera.js";
import { followGestures } from "./gestures.js";
import { the } from "./live.js";
import { patch } from "./patch.js";

/** @typedef {import("./camera.js").Point} Point */
/**
 * Whatever the open question does with the board.
 * @typedef {object} Tool
 * @property {(at: Point, ids: string[]) => void} tap given the ids of whatever is there
 * @property {(at: Point) => import("./gestures.js").Drag | undefined} [grab]
 * @property {(event: KeyboardEvent) => boolean} [key] whether it has used the key
 */

const FINGER = 20; // pixels within which a tap picks the nearest figure
const ARROWS = /** @type {Record<string, number[]>} */ ({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] });

const svg = the("#board", SVGSVGElement);
const rulerButton = the("#ruler", HTMLButtonElement);
export const camera = new Camera(svg);
/** @type {Tool | undefined} */
let tool;
/** @type {Point | undefined} */
let rulerEnd;
/** Where each figure last stood. @type {Map<string, string | null>} */
const stood = new Map();
/** The figures that have just walked or come on. @type {Element[]} */
export let latest = [];

/** @param {Element} element @returns {Point} */
export function placeOf(element) {
  const [x, y] = (element.getAttribute("data-at") ?? "").split(",").map(Number);
  return { x, y };
}

/** @param {string} selector */
export function all(selector) {
  return [...svg.querySelectorAll(selector)];
}

/** @param {string} selector @param {Point} at @param {number} [pixels] */
export function nearest(selector, at, pixels = FINGER) {
  const far = (/** @type {Element} */ each) => Math.hypot(placeOf(each).x - at.x, placeOf(each).y - at.y);
  const [found] = all(selector).sort((a, b) => far(a) - far(b));
  return found && far(found) <= Math.max(pixels * camera.centimetresPerPixel, 1.6) ? found : undefined;
}

/** @param {Tool} [next] */
export function take(next) {
  tool = next;
  sketch("");
}

/** @param {string} html */
export function sketch(html) {
  patch(the("#sketch", SVGElement), html);
}

/** @param {KeyboardEvent} event */
export function arrow({ key }) {
  return ARROWS[key];
}

/** After a layer has been redrawn. @param {string} layer @param {Element[]} added */
export function redrawn(layer, added) {
  if (layer === "ground" && added.length) {
    document.body.classList.add("on-screen");
    camera.setTable(added[0].getAttribute("data-box") ?? "");
    the("#sketch", SVGElement).setAttribute("clip-path", `url(#${added[0].querySelector("clipPath")?.id})`);
  }
  if (layer !== "figures") return;
  const walkers = added.filter((each) => stood.has(each.id) && stood.get(each.id) !== each.getAttribute("data-at"));
  const newcomers = stood.size ? added.filter((each) => !stood.has(each.id)) : [];
  for (const figure of added) stood.set(figure.id, figure.getAttribute("data-at"));
  walkers.forEach(walk);
  latest = [...walkers, ...newcomers];
  if (!tool) camera.show(latest.map(placeOf), 18);
}

/** @param {Element} figure */
function walk(figure) {
  const points = (figure.getAttribute("data-trail") ?? "").split(" ").filter(Boolean).map((p) => p.split(",").map(Number));
  if (points.length < 2 || matchMedia("(prefers-reduced-motion)").matches) return;
  let gone = 0;
  const marks = points.map(([x, y], n) => (gone += n && Math.hypot(x - points[n - 1][0], y - points[n - 1][1])));
  const frames = points.map(([x, y], n) => ({ transform: `translate(${x}px, ${y}px)`, offset: marks[n] / (gone || 1) }));
  figure.animate(frames, { duration: 250 + 35 * gone, easing: "ease-in-out" });
}

/** Its card, over the corner of the board. @param {string} [unit] */
function inspect(unit) {
  const card = unit && document.querySelector(`.books [data-card="${CSS.escape(unit)}"]`);
  the("#inspected", HTMLElement).replaceChildren(...(card ? [card.cloneNode(true)] : []));
}

/** @param {Point} from @param {Point} to */
function measure(from, to) {
  const inches = the('[name="unit"]:checked', HTMLInputElement).value === "in";
  const far = Math.hypot(to.x - from.x, to.y - from.y);
  const [line, words] = [the("#tape line", SVGElement), the("#tape text", SVGElement)];
  for (const [name, value] of Object.entries({ x1: from.x, y1: from.y, x2: to.x, y2: to.y })) line.setAttribute(name, String(value));
  words.setAttribute("transform", `translate(${(from.x + to.x) / 2} ${(from.y + to.y) / 2}) scale(${camera.centimetresPerPixel})`);
  words.textContent = inches ? `${(far / 2.54).toFixed(1)}"` : `${far.toFixed(1)} cm`;
  svg.classList.add("measured");
}

function toggleRuler() {
  rulerButton.ariaPressed = String(rulerButton.ariaPressed !== "true");
  svg.classList.remove("measured");
  rulerEnd = undefined;
}

followGestures(camera, {
  tap(at, target) {
    if (rulerButton.ariaPressed === "true") {
      measure(rulerEnd ?? at, at);
      rulerEnd = rulerEnd ? undefined : at;
      return;
    }
    const figure = nearest(".figure", at);
    const ids = [figure?.getAttribute("data-figure"), figure?.getAttribute("data-group"), (figure ?? target?.closest("[data-on]"))?.getAttribute("data-on")];
    inspect(tool?.grab ? undefined : figure?.getAttribute("data-on") ?? undefined);
    tool?.tap(at, ids.flatMap((id) => id ?? []));
  },
  grab(at) {
    if (rulerButton.ariaPressed !== "true") return tool?.grab?.(at);
    return { move: (to) => measure(at, to), cancel: () => svg.classList.remove("measured") };
  },
});

const CONTROLS = /** @type {Record<string, () => void>} */ ({
  "+": () => camera.zoom(1.4),
  "=": () => camera.zoom(1.4),
  "-": () => camera.zoom(1 / 1.4),
  f: () => camera.fit(true),
  m: toggleRuler,
});

for (const button of document.querySelectorAll("[data-key]")) {
  button.addEventListener("click", CONTROLS[button.getAttribute("data-key") ?? ""]);
}

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, select, dialog, .log");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !document.body.matches(".on-screen")) return;
  const step = arrow(event);
  if (tool?.key?.(event)) event.preventDefault();
  else if (step) {
    event.preventDefault();
    camera.pan(step[0] * 5, step[1] * 5);
  } else CONTROLS[event.key]?.();
});

new MutationObserver(() => inspect()).observe(the(".books", HTMLElement), { childList: true, subtree: true });

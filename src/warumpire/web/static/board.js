// The table on screen: its camera, its ruler, figures that walk, and pointing at things.

import { Camera } from "./camera.js";
import { followGestures } from "./gestures.js";
import { arrange } from "./labels.js";
import { the } from "./live.js";
import { patch } from "./patch.js";
import { pictureButton, showPictures } from "./pictures.js";
import { inTenths } from "./words.js";

/** @typedef {import("./camera.js").Point} Point */
/**
 * Whatever the open question does with the board.
 * @typedef {object} Tool
 * @property {(at: Point, ids: string[]) => HTMLElement[] | void} tap given the ids of whatever is there; gives the orders about that
 * @property {(at: Point) => import("./gestures.js").Drag | undefined} [grab]
 * @property {(event: KeyboardEvent) => boolean} [key] whether it has used the key
 */

const FINGER = 20; // pixels within which a tap picks the nearest figure
const SMALLEST_MAN = 3.6; // pixels to a centimetre, below which a unit is one counter
const ARROWS = /** @type {Record<string, number[]>} */ ({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] });

const svg = the("#board", SVGSVGElement);
const rulerButton = the("#ruler", HTMLButtonElement);
export const camera = new Camera(svg);
/** @type {Tool | undefined} */
let tool;
/** @type {Point | undefined} */
let rulerEnd;
/** @type {((at?: Point) => void) | undefined} */
let picked;
/** Where each figure last stood. @type {Map<string, string | null>} */
const stood = new Map();
let isDrawn = false;
/** The figures that have just walked or come on. @type {Element[]} */
export let latest = [];
/** The two ends of the attacks that have just been made. @type {Element[]} */
export let struck = [];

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
  inspect();
  sketch("");
}

/** The next tap on the table, or nothing if a tap comes anywhere else. @returns {Promise<Point | undefined>} */
export function pickPoint() {
  const elsewhere = (/** @type {Event} */ { target }) => target instanceof Element && !target.closest(".board") && picked?.();
  document.body.classList.add("picking");
  document.addEventListener("pointerdown", elsewhere);
  return new Promise((resolve) => {
    picked = (at) => {
      picked = undefined;
      document.body.classList.remove("picking");
      document.removeEventListener("pointerdown", elsewhere);
      resolve(at);
    };
  });
}

/** @param {string} html */
export function sketch(html) {
  patch(the("#sketch", SVGElement), html);
  tidy();
}

let tidying = 0;

/** Once a frame at most. */
function tidy() {
  cancelAnimationFrame(tidying);
  tidying = requestAnimationFrame(() => {
    svg.classList.toggle("far", SMALLEST_MAN * camera.centimetresPerPixel > 1);
    arrange(svg, camera.table, camera.wordScale);
  });
}

camera.onZoom = tidy;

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
  tidy();
  if (layer === "attacks") struck = added.flatMap((each) => [...each.querySelectorAll("[data-at]")]);
  if (layer === "attacks" && !tool) camera.show(struck.map(placeOf), 10);
  if (layer !== "figures") return;
  added = added.filter((each) => each.matches(".figure"));
  showPictures(added);
  const walkers = added.filter((each) => stood.has(each.id) && stood.get(each.id) !== each.getAttribute("data-at"));
  const newcomers = isDrawn ? added.filter((each) => !stood.has(each.id)) : [];
  isDrawn = true;
  for (const id of stood.keys()) if (!document.getElementById(id)) stood.delete(id); // a replay may bring it on again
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

/** A unit's card, with the orders about it. @param {Element} [figure] @param {HTMLElement[]} [orders] */
function inspect(figure, orders = []) {
  const unit = figure?.getAttribute("data-on") ?? "";
  const card = document.querySelector(`.books [data-card="${CSS.escape(unit)}"]`);
  const actions = Object.assign(document.createElement("div"), { className: "actions" });
  for (const order of orders) {
    const heading = order.parentElement?.previousElementSibling;
    const copy = Object.assign(document.createElement("button"), { className: "button primary" });
    copy.textContent = [heading?.matches("h3") && heading.textContent, order.firstChild?.textContent?.trim()].filter(Boolean).join(": ");
    copy.addEventListener("click", () => (inspect(), order.click()));
    actions.append(copy);
  }
  if (figure?.matches(".man") && !orders.length) actions.append(pictureButton(figure, () => (showPictures(all(".figure")), inspect())));
  const shown = the("#inspected", HTMLElement);
  shown.replaceChildren(...(card ? [card.cloneNode(true)] : []), ...(actions.childElementCount ? [actions] : []));
  const { top, height } = svg.getBoundingClientRect();
  shown.classList.toggle("below", (figure?.getBoundingClientRect().top ?? Infinity) < top + height / 2);
}

/** @param {Point} from @param {Point} to */
function measure(from, to) {
  const unit = the('[name="unit"]:checked', HTMLInputElement).value || svg.querySelector("[data-unit]")?.getAttribute("data-unit");
  const far = Math.hypot(to.x - from.x, to.y - from.y);
  const [line, words] = [the("#tape line", SVGElement), the("#tape text", SVGElement)];
  for (const [name, value] of Object.entries({ x1: from.x, y1: from.y, x2: to.x, y2: to.y })) line.setAttribute(name, String(value));
  words.setAttribute("transform", `translate(${(from.x + to.x) / 2} ${(from.y + to.y) / 2}) scale(${camera.centimetresPerPixel})`);
  words.textContent = unit === "in" ? `${inTenths(far / 2.54)}"` : `${inTenths(far)} cm`;
  svg.classList.add("measured");
}

function toggleRuler() {
  rulerButton.ariaPressed = String(rulerButton.ariaPressed !== "true");
  svg.classList.remove("measured");
  rulerEnd = undefined;
}

followGestures(camera, {
  tap(at, target) {
    if (picked) return picked(at);
    if (rulerButton.ariaPressed === "true") {
      measure(rulerEnd ?? at, at);
      rulerEnd = rulerEnd ? undefined : at;
      return;
    }
    const badge = target?.closest(".status")?.getAttribute("data-on");
    const figure = badge ? all(`.figure[data-on="${CSS.escape(badge)}"]`)[0] : nearest(".figure", at);
    const ids = [figure?.getAttribute("data-figure"), figure?.getAttribute("data-group"), (figure ?? target?.closest("[data-on]"))?.getAttribute("data-on")];
    const wasShowing = the("#inspected", HTMLElement).hasChildNodes();
    const named = ids.flatMap((id) => id ?? []);
    const orders = wasShowing && !named.length ? [] : tool?.tap(at, named);
    inspect(tool?.grab ? undefined : figure, orders ?? []);
  },
  grab(at) {
    if (picked) return undefined;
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
  } else CONTROLS[event.key.toLowerCase()]?.();
});

new MutationObserver(() => inspect()).observe(the(".books", HTMLElement), { childList: true, subtree: true });

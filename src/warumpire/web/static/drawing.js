// The editor's table: picking things, dragging them and their handles, and drawing new ones.

import { Camera } from "./camera.js";
import { post } from "./draft.js";
import { followGestures } from "./gestures.js";
import { the } from "./live.js";
import { patch } from "./patch.js";
import { _ } from "./words.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("./draft.js").Edit} Edit */

const REACH = { mouse: 10, finger: 20 }; // pixels within which a handle is taken
const HOW = /** @type {Record<string, string>} */ ({
  point: _("Tap its place."),
  rectangle: _("Tap to put it down, or drag from corner to corner."),
  oval: _("Tap to put it down, or drag from corner to corner."),
  circle: _("Tap to put it down, or drag out from its centre."),
  outline: _("Tap each corner, and then Finish."),
  strip: _("Tap along its course, and then Finish."),
  line: _("Tap along its course, and then Finish; or drag a straight one."),
});
const SHAPES = /** @type {Record<string, string>} */ ({
  point: _("Point"),
  rectangle: _("Rectangle"),
  oval: _("Oval"),
  circle: _("Circle"),
  outline: _("Outline"),
  strip: _("Strip"),
  line: _("Line"),
});
const COURSES = ["outline", "strip", "line"];

const svg = the("#board", SVGSVGElement);
const shape = the("#shape", HTMLSelectElement);
const [held, ghost, cursor] = ["#held", "#ghost", "#cursor"].map((id) => the(id, SVGElement));
export const camera = new Camera(svg);

export class Drawing {
  /** What is being drawn. @type {Edit | undefined} */
  pen;
  /** @type {Point[]} */
  #marks = [];
  #cursor = { x: 0, y: 0 };
  /** The edit whose outcome should be on show. @type {Edit | undefined} */
  #foreseen;
  #isAsking = false;

  /** @param {import("./draft.js").Draft} draft @param {(why: string) => void} refuse */
  constructor(draft, refuse) {
    this.draft = draft;
    this.refuse = refuse;
    followGestures(camera, { tap: (at) => this.#tap(at), grab: (at, first) => this.#grab(at, first) });
    svg.addEventListener("pointerdown", () => svg.classList.remove("by-keys"));
    svg.addEventListener("pointermove", (event) => {
      if (this.pen && event.pointerType === "mouse" && !event.buttons) this.#aim(camera.pointOf(event));
    });
    shape.addEventListener("change", () => this.#mark([]));
    the("#finish", HTMLElement).addEventListener("click", () => this.finish());
    the("#cancel", HTMLElement).addEventListener("click", () => this.arm());
  }

  /** @param {Edit} [pen] @param {string[]} [shapes] @param {boolean} [byKeys] */
  arm(pen, shapes = [], byKeys = false) {
    this.pen = pen;
    shape.replaceChildren(...shapes.map((each) => new Option(SHAPES[each], each)));
    shape.hidden = shapes.length < 2;
    the("#pen", HTMLElement).hidden = !pen;
    svg.classList.toggle("by-keys", byKeys);
    this.#mark([]);
    this.#foresee();
    if (!pen) return;
    svg.focus({ preventScroll: true });
    const { x, y, width, height } = svg.viewBox.baseVal;
    if (byKeys) this.#aim({ x: x + width / 2, y: y + height / 2 });
  }

  /** @param {Point[]} marks */
  #mark(marks) {
    this.#marks = marks;
    the("#course", SVGElement).setAttribute("points", [...marks, ...marks.slice(-1)].map(({ x, y }) => `${x},${y}`).join(" "));
    the("#how", HTMLElement).textContent = svg.matches(".by-keys") ? _("Arrows move the cross, Space marks a point, and Enter finishes.") : HOW[shape.value];
    the("#finish", HTMLElement).hidden = marks.length < 2;
    if (!marks.length) this.#foresee();
  }

  /** @param {Point[]} points @returns {Edit} */
  #drawn(points) {
    return { do: "", ...this.pen, shape: shape.value, points: points.map(({ x, y }) => [x, y]) };
  }

  /** @param {Point} at */
  #aim(at) {
    this.#cursor = at;
    cursor.setAttribute("transform", `translate(${at.x} ${at.y}) scale(${camera.centimetresPerPixel})`);
    this.#foresee(this.#drawn([...this.#marks, at]), false);
  }

  /** @param {number} right @param {number} down in centimetres */
  steer(right, down) {
    svg.classList.add("by-keys");
    this.#aim({ x: this.#cursor.x + right, y: this.#cursor.y + down });
  }

  markCursor() {
    this.#tap(this.#cursor);
  }

  /** @param {Point[]} [points] */
  finish(points = this.#marks.length ? this.#marks : [this.#cursor]) {
    const edit = this.#drawn(points);
    this.arm();
    this.draft.take({ edit });
  }

  /** @param {Point} at */
  #tap(at) {
    svg.focus({ preventScroll: true });
    if (!this.pen) {
      const found = picksAt(at); // a second tap goes on to whatever lies under
      return void this.draft.take({ view: found[found.indexOf(this.draft.picked) + 1] ?? "" });
    }
    const last = this.#marks.at(-1);
    if (last && pixelsApart(last, at) < 7 && !svg.matches(".by-keys")) return this.#marks.length > 1 ? this.finish() : undefined;
    const marks = [...this.#marks, at];
    const isWhole = !COURSES.includes(shape.value) || (this.pen.name === "gate" && marks.length === 2);
    return isWhole ? this.finish(marks) : this.#mark(marks);
  }

  /** A finger moves only what is picked, so that it can pan a crowded map. @param {Point} from @param {PointerEvent} first */
  #grab(from, first) {
    const [{ draft }, isMouse] = [this, first.pointerType === "mouse"];
    svg.focus({ preventScroll: true });
    if (this.pen) {
      if (this.#marks.length || ["outline", "point"].includes(shape.value)) return undefined;
      return this.#drag((to) => this.#drawn([from, to]), (to) => this.finish([from, to]));
    }
    const [found, own] = [picksAt(from), nearestHandle(from, isMouse ? REACH.mouse : REACH.finger)];
    const of = own || found.includes(draft.picked) ? draft.picked : isMouse && found[0];
    if (!of) return undefined;
    const marker = of === found[0] && first.target instanceof SVGCircleElement ? first.target : undefined;
    const handle = own ?? marker;
    if (of !== draft.picked) draft.take({ view: of });
    const [x, y] = handle ? [handle.cx.baseVal.value - from.x, handle.cy.baseVal.value - from.y] : [-from.x, -from.y];
    /** @param {Point} to @returns {Edit} */
    const edit = (to) => ({ do: handle ? "drag" : "move", of, name: handle?.dataset.handle, points: [[to.x + x, to.y + y]] });
    return this.#drag(edit, (to) => draft.take({ edit: edit(to) }));
  }

  /** @param {(to: Point) => Edit} edit @param {(to: Point) => unknown} drop @returns {import("./gestures.js").Drag} */
  #drag(edit, drop) {
    held.classList.add("dragged");
    return {
      move: (to) => this.#foresee(edit(to)),
      cancel: () => this.settle(),
      drop: async (to) => {
        this.#foreseen = undefined;
        drop(to);
        await this.draft.take();
        if (!this.#foreseen) this.settle();
      },
    };
  }

  settle() {
    held.classList.remove("dragged");
    this.#foresee();
  }

  /** Only the latest is asked about, and one at a time. @param {Edit} [edit] @param {boolean} [saysWhyNot] */
  async #foresee(edit, saysWhyNot = true) {
    this.#foreseen = edit;
    if (!edit) return void patch(ghost, "");
    if (this.#isAsking) return;
    this.#isAsking = true;
    const { drawn, refused } = await post("ghost", { text: this.draft.text, edit }).catch(() => ({ drawn: "", refused: "" }));
    this.#isAsking = false;
    if (!this.#foreseen) return;
    patch(ghost, drawn);
    if (saysWhyNot) this.refuse(refused);
    if (this.#foreseen !== edit) this.#foresee(this.#foreseen, saysWhyNot);
  }
}

/** From the top down. @param {Point} at */
function picksAt(at) {
  const { x, y } = new DOMPoint(at.x, at.y).matrixTransform(svg.getScreenCTM() ?? undefined);
  return [...new Set(document.elementsFromPoint(x, y).flatMap((each) => each.closest("[data-pick]")?.getAttribute("data-pick") ?? []))];
}

/** @param {Point} at @param {number} pixels */
function nearestHandle(at, pixels) {
  const far = (/** @type {SVGCircleElement} */ { cx, cy }) => pixelsApart(at, { x: cx.baseVal.value, y: cy.baseVal.value });
  const [found] = [...held.querySelectorAll("circle")].filter((each) => each.dataset.handle).sort((a, b) => far(a) - far(b));
  return found && far(found) <= pixels ? found : undefined;
}

/** @param {Point} a @param {Point} b */
function pixelsApart(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y) / camera.centimetresPerPixel;
}

/** Brings what is picked into view, if it is not. */
export function showHeld() {
  const { x, y, width, height } = the("#held", SVGGElement).getBBox();
  if (width || height) camera.reveal({ x: x + width / 2, y: y + height / 2 });
}

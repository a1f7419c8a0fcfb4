// Taps, drags and pinches on the board. A second finger always means the camera, and never a figure.

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {{move: (to: Point) => void, drop?: (at: Point) => void, cancel: () => void}} Drag */

const WOBBLE = 7; // pixels that a tap may wander

/**
 * @param {import("./camera.js").Camera} camera
 * @param {{tap: (at: Point, target: Element | null) => void, grab: (at: Point, first: PointerEvent) => Drag | undefined}} on
 */
export function followGestures(camera, on) {
  const { svg } = camera;
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  /** @type {{first: PointerEvent, at: Point, moved: boolean, drag?: Drag} | undefined} */
  let gesture;

  svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    fingers.set(event.pointerId, event);
    svg.setPointerCapture(event.pointerId);
    gesture?.drag?.cancel();
    gesture = { first: event, at: camera.pointOf(event), moved: fingers.size > 1 };
  });

  svg.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last || !gesture) return;
    if (!gesture.moved) {
      if (apart(event, gesture.first) < WOBBLE) return;
      Object.assign(gesture, { moved: true, drag: on.grab(gesture.at, gesture.first) });
    }
    fingers.set(event.pointerId, event);
    if (gesture.drag) return gesture.drag.move(camera.pointOf(event));
    const [from, to] = [camera.pointOf(last), camera.pointOf(event)];
    camera.pan((from.x - to.x) / fingers.size, (from.y - to.y) / fingers.size);
    const other = [...fingers.values()].find((each) => each !== event);
    if (other) camera.zoom(apart(event, other) / (apart(last, other) || 1), camera.pointOf(other));
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    svg.addEventListener(type, (event) => {
      if (!fingers.delete(event.pointerId) || fingers.size || !gesture) return;
      const { moved, at, first, drag } = gesture;
      gesture = undefined;
      if (drag?.drop && type === "pointerup") drag.drop(camera.pointOf(event));
      else if (drag?.drop) drag.cancel();
      if (!moved && type === "pointerup") on.tap(at, first.target instanceof Element ? first.target : null);
    });
  }

  svg.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), camera.pointOf(event));
    },
    { passive: false },
  );
}

/** @param {PointerEvent} one @param {PointerEvent} other */
function apart(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}

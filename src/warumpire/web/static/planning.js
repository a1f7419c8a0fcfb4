// Answering on the board. The server works out every plan, and this only points and shows.

import * as board from "./board.js";
import { _, shown as asNumber } from "./words.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {{text: string, brief: string, legal: boolean, svg: string, answer: any, levels: number[], odds: string[]}} Preview */
/** @typedef {(tried: object) => Promise<Preview | undefined>} Ask */

const TURN = 15;
const MOVE = `[data-answer='{"option": "move"}']`;
/** Where the ground was tapped to start a move. @type {Point | undefined} */
let headingFor;

/** @param {HTMLFormElement} form @param {Preview} [preview] */
function show(form, preview) {
  if (!form.isConnected) return;
  board.sketch(preview?.svg ?? "");
  const said = form.querySelector(".verdict-line");
  if (said) said.textContent = [preview?.text, ...(preview?.odds ?? []).map((line) => `${line}.`)].filter(Boolean).join(" ");
  said?.classList.toggle("bad", preview?.legal === false);
}

/** @param {HTMLFormElement} form @param {Ask} ask */
export function useBoard(form, ask) {
  board.all(".marked").forEach((figure) => figure.classList.remove("marked"));
  board.take(form.dataset.kind === "place" ? placing(form, ask, headingFor) : pointing(form, ask));
  headingFor = undefined;
}

/** @param {HTMLFormElement} form @param {Ask} ask @returns {board.Tool} */
function pointing(form, ask) {
  const shown = [...form.querySelectorAll("button")].filter((button) => button.matches("[data-on], [data-previewed]"));
  const buttons = shown.filter((button) => button.dataset.on);
  /** @type {Map<Element, Promise<Preview | undefined>>} */
  const previews = new Map();
  for (const button of shown) {
    const highlight = () => board.all(".figure").forEach((f) => f.classList.toggle("pointed", idsOf(f).includes(button.dataset.on)));
    for (const type of ["pointerenter", "focus"]) {
      button.addEventListener(type, async () => {
        highlight();
        show(form, await previews.get(button));
      });
    }
    if (!button.hasAttribute("data-previewed")) continue;
    const coming = ask(JSON.parse(button.dataset.answer ?? ""));
    previews.set(button, coming);
    coming.then((preview) => {
      const odds = button.querySelector(".chance");
      if (odds && preview) odds.textContent = preview.odds.length ? [preview.brief, preview.odds[0]].filter(Boolean).join(". ") : preview.text;
    });
  }
  const on = buttons.map((button) => button.dataset.on);
  const concerned = board.all(".figure").filter((f) => f.classList.contains("active") || idsOf(f).some((id) => on.includes(id)));
  board.all(".pointed").forEach((figure) => figure.classList.remove("pointed"));
  // Targets alone would leave out whoever has just come on to shoot at them.
  const unmarked = form.querySelector(".hand") || board.all(".figure.active").length ? [] : board.latest;
  board.camera.show([...concerned, ...unmarked, ...board.struck.splice(0)].map(board.placeOf), 10);
  if (!shown.length) showProposal(form, ask);

  const holdsDice = () => Boolean(form.querySelector(".hand [aria-pressed=true]"));
  const onOffer = () => buttons.filter((button) => !button.hidden && (button.dataset.score || !holdsDice()));

  form.addEventListener("narrowed", () => {
    const able = holdsDice() ? onOffer() : [];
    board.all(".figure").forEach((f) => f.classList.toggle("pointed", able.some((button) => idsOf(f).includes(button.dataset.on))));
  });

  return {
    tap(at, ids) {
      const offered = onOffer().filter((button) => ids.includes(button.dataset.on ?? ""));
      const move = form.querySelector(MOVE);
      if (offered.length) offered[0].focus({ preventScroll: true });
      else if (ids.length) ask({ on: ids.at(-1) }).then((preview) => show(form, preview));
      else if (move instanceof HTMLElement) {
        headingFor = at;
        move.click();
      } else show(form);
      return offered;
    },
  };
}

/** A question may be about a plan of the other side's. @param {HTMLFormElement} form @param {Ask} ask */
async function showProposal(form, ask) {
  const preview = await ask({});
  if (!preview?.svg || !form.isConnected) return;
  show(form, preview);
  board.camera.show(board.all(".ghost").map(board.placeOf), 30);
}

/** @param {Element} figure @returns {(string | undefined)[]} */
function idsOf(figure) {
  return ["on", "group", "figure"].flatMap((name) => figure.getAttribute(`data-${name}`) ?? []);
}

/** @param {HTMLFormElement} form @param {Ask} ask @param {Point} [tapped] @returns {board.Tool} */
function placing(form, ask, tapped) {
  const ids = [...form.querySelectorAll('[name="who"]')].map((each) => each.getAttribute("value") ?? "").filter(Boolean);
  const own = ids.flatMap((id) => board.all(`.figure[data-figure="${id}"]`));
  const confirm = form.querySelector("[data-confirms]");
  const levels = form.querySelector(".levels");
  const singly = Boolean(form.querySelector("[data-singly]"));
  /** @type {(number | null)[][] | undefined} */
  let plan;
  /** @type {Point | undefined} */
  let aim;
  /** @type {number | null} */
  let level = null;
  /** @type {object | undefined} */
  let waiting;
  let busy = false;

  const who = () => ids.indexOf(String(new FormData(form).get("who")));
  /** @param {number} n a figure, or -1 for the whole unit */
  function pick(n) {
    Object.assign(form.querySelectorAll('[name="who"]')[n + 1] ?? {}, { checked: true });
    aim = undefined;
    mark();
  }
  /** Figures show their own letters while one of them is picked. */
  const mark = () => own.forEach((figure) => figure.classList.toggle("marked", who() >= 0));

  /** While one is on its way, only the latest wish is kept. @param {object} wish */
  async function tryOut(wish) {
    waiting = wish;
    if (busy) return;
    busy = true;
    confirm?.setAttribute("disabled", "");
    while (waiting) {
      const next = waiting;
      waiting = undefined;
      const preview = await ask(next);
      show(form, preview);
      plan = preview?.answer?.figures;
      confirm?.setAttribute("data-answer", JSON.stringify(preview?.answer ?? {}));
      confirm?.toggleAttribute("disabled", Boolean(waiting) || !preview?.legal || !preview.answer);
      offerLevels(preview?.levels ?? []);
    }
    busy = false;
  }

  /** @param {number[]} heights */
  function offerLevels(heights) {
    const buttons = heights.map((height) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "button slight", textContent: height ? `↑${asNumber(height)}` : _("Ground") });
      button.ariaPressed = String(plan?.[Math.max(who(), 0)]?.[2] === height);
      button.addEventListener("click", () => aim && goTo(aim, (level = height)));
      return button;
    });
    levels?.replaceChildren(...(heights.length > 1 ? buttons : []));
  }

  const standing = () => (!singly && plan) || own.map((figure) => (figure.getAttribute("data-at") ?? "").split(",").map(Number));

  /** @param {Point} to @param {number | null} height */
  function goTo(to, height = level) {
    aim = to;
    const [x, y] = [to.x, to.y].map((part) => Math.round(part * 10) / 10);
    if (who() < 0) return tryOut({ to: [x, y, height] });
    return tryOut({ figures: standing().map((was, n) => (n === who() ? [x, y, height ?? was[2], was[3] ?? null] : was)) });
  }

  /** @param {number} degrees */
  function turn(degrees) {
    if (plan) tryOut({ figures: plan.map(([x, y, z, facing], n) => [x, y, z, Number(facing) + (who() < 0 || n === who() ? degrees : 0)]) });
  }

  /** @returns {Point} */
  function present() {
    const places = standing().filter((_, n) => who() < 0 || n === who());
    const mean = (/** @type {number} */ axis) => places.reduce((sum, place) => sum + Number(place[axis]), 0) / places.length;
    return { x: mean(0), y: mean(1) };
  }

  form.addEventListener("change", () => pick(who()));
  form.addEventListener("wish", (event) => event instanceof CustomEvent && tryOut(event.detail));
  form.querySelector("[data-turn]")?.addEventListener("click", () => turn(3 * TURN));
  tryOut({}).then(() => {
    if (!form.isConnected) return;
    const reach = Number(board.all("#sketch > [data-reach]")[0]?.getAttribute("data-reach") ?? 25);
    const framed = board.all(".framed");
    board.camera.show([...board.all(".ghost"), ...own, ...framed].map(board.placeOf), framed.length ? 18 : reach + 3, board.all(".extent").map(board.placeOf));
    if (tapped && !aim) goTo(tapped);
  });

  return {
    tap(at) {
      const ghost = ids.length > 1 && board.nearest(singly ? ".ghost, .figure" : ".ghost", at, 0);
      const n = ghost ? ids.indexOf(ghost.getAttribute("data-figure") ?? "") : -1;
      if (n >= 0 && n !== who()) pick(n);
      else goTo(at, (level = null));
    },
    grab(at) {
      const ghost = board.nearest(".ghost", at, 14);
      const figure = ghost ?? board.nearest(own.map((each) => `#${each.id}`).join() || "nothing", at, 14);
      if (!figure) return undefined;
      pick(singly || (ghost && ids.length > 1 && own.length) ? ids.indexOf(figure.getAttribute("data-figure") ?? "") : -1);
      const [before, from] = [plan, !singly && (ghost || who() >= 0) ? present() : board.placeOf(figure)];
      level = null;
      return {
        move: (to) => goTo({ x: from.x + to.x - at.x, y: from.y + to.y - at.y }),
        cancel: () => tryOut(before ? { figures: before } : {}),
      };
    },
    key(event) {
      const [step, stride, from] = [board.arrow(event), event.shiftKey ? 5 : 1, aim ?? present()];
      if (step) goTo({ x: from.x + step[0] * stride, y: from.y + step[1] * stride });
      else if (/^\d$/.test(event.key)) pick(Number(event.key) - 1);
      else if (event.key.toLowerCase() === "r") turn(event.shiftKey ? -TURN : TURN);
      else return false;
      return true;
    },
  };
}

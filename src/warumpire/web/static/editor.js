// The scenario editor's page: its panel, its buttons and its keys. Only the server changes a scenario.

import { goTo } from "./addresses.js";
import { ignoreSecondClicks } from "./clicks.js";
import { Draft, Refusal, post } from "./draft.js";
import { editorUrl, subjectOf } from "./drafts.js";
import { Drawing, camera, showHeld } from "./drawing.js";
import { afterPause, the } from "./live.js";
import { patch } from "./patch.js";
import { _ } from "./words.js";

/** @typedef {import("./draft.js").Step} Step */

const root = the("#editor", HTMLElement);
const panel = the("#panel", HTMLFormElement);
const { name = "", game = "", text = "", basedOn = "" } = root.dataset;
const draft = new Draft(name, game, text, basedOn, { show, refuse: refuseStep, lose });
const drawing = new Drawing(draft, refuse);
/** The entry or the tab that the panel is showing. */
let showing = { picked: "", tab: "" };
let isOpen = false;
let checked = { text: "", playable: Promise.resolve(true) };

/** @param {import("./draft.js").Drawn} drawn @param {Step} step */
function show(drawn, step) {
  for (const [layer, html] of Object.entries(drawn.layers)) patch(the(`#${layer}`, SVGElement), html);
  camera.setTable(the("#ground > g", SVGElement).dataset.box ?? "");
  showPanel(drawn.panel, Boolean(step.travel));
  the("#title", HTMLElement).textContent = drawn.title;
  the("#trouble", HTMLElement).hidden = true;
  if (step.edit || step.travel) refuse("");
  if (isOpen && step.edit) hideTips();
  if (step.view) showHeld();
  showState();
  checkSoon();
}

/** Whatever is being typed elsewhere in the panel is left alone. @param {string} html @param {boolean} afresh */
function showPanel(html, afresh) {
  const [focused, { picked, tab }] = [document.activeElement, draft];
  const [isElsewhere, wasInside] = [picked !== showing.picked || tab !== showing.tab, panel.contains(focused)];
  if (afresh || isElsewhere) panel.replaceChildren();
  patch(panel, html);
  showing = { picked, tab };
  const heir = focused && !focused.isConnected && !isElsewhere && document.getElementById(focused.id);
  if (heir) heir.focus({ preventScroll: true });
  else if (wasInside && !focused?.isConnected) the("#board", SVGElement).focus({ preventScroll: true });
  if (isElsewhere) scrollTo(0, 0);
  for (const button of root.querySelectorAll(".sections button")) button.ariaCurrent = !picked && button.matches(`[data-view="${tab}"]`) ? "true" : null;
}

function showState() {
  const isKept = draft.name.startsWith("kept:");
  the("#undo", HTMLButtonElement).disabled = !draft.past.length;
  the("#redo", HTMLButtonElement).disabled = !draft.future.length;
  the("#saved", HTMLElement).textContent = draft.text === draft.saved && isKept ? _("Saved") : draft.name && !isKept ? _("Saves as a copy") : _("Not saved");
}

/** @param {string} why */
function refuse(why) {
  Object.assign(the("#refused", HTMLElement), { textContent: why, hidden: !why });
}

/** Words stay in their field, to be mended. Any other control goes back. @param {string} why @param {Step} step */
function refuseStep(why, { edit }) {
  refuse(why);
  const field = edit?.do === "fill" && panel.elements.namedItem(edit.name ?? "");
  if (isTyped(field)) field.ariaInvalid = "true";
  else if (field) panel.reset();
}

function lose() {
  Object.assign(the("#trouble", HTMLElement), { textContent: _("Warumpire cannot be reached. Your work is kept in this browser."), hidden: false });
}

/** @param {() => Promise<unknown>} act */
async function attempt(act) {
  try {
    await act();
  } catch (error) {
    if (error instanceof Refusal) refuse(error.message);
    else lose();
  }
}

/** One at a time, as seeking a way through a large map can take a second. */
function check() {
  const [{ text }, before] = [draft, checked.playable];
  if (text === checked.text) return before;
  const ask = async () => {
    await before;
    if (text !== draft.text) return true;
    const { html, playable } = await post("check", { text });
    patch(the("#checks", HTMLElement), html);
    return playable;
  };
  checked = { text, playable: ask().catch(() => !(checked.text = "")) };
  return checked.playable;
}

const checkSoon = afterPause(check, 300);

function hideTips() {
  for (const tip of ["#restored", "#discarded", "#notice"]) the(tip, HTMLElement).hidden = true;
}

/** @returns {Promise<boolean>} whether it was saved as it was meant to be, and not as a copy */
async function save() {
  const notice = await draft.save();
  the("#restored", HTMLElement).hidden = true;
  showState();
  if (!notice) return true;
  Object.assign(the("#notice", HTMLElement), { textContent: notice, hidden: false });
  scrollTo(0, 0);
  return false;
}

/** @param {string} where */
async function go(where) {
  await draft.take();
  if ((!draft.name || draft.text !== draft.saved) && !(await save())) return;
  if (where !== "/scenarios/export" && !(await check())) {
    the("#findings", HTMLDetailsElement).open = true;
    return refuse(_("Mend its faults first."));
  }
  if (where !== "balance") return goTo(`${where}?scenario=${draft.name}`);
  the('#balance [name="scenario"]', HTMLInputElement).value = draft.name;
  the("#balance", HTMLFormElement).requestSubmit();
}

/** @param {unknown} field @returns {field is HTMLInputElement | HTMLTextAreaElement} */
function isTyped(field) {
  return field instanceof HTMLTextAreaElement || (field instanceof HTMLInputElement && field.type === "text");
}

/** @param {string} name @param {string[]} [typed] */
function filled(name, typed = new FormData(panel).getAll(name).map(String)) {
  return { do: "fill", of: showing.picked, name, typed };
}

/** @param {File} file */
async function layBackdrop(file) {
  const form = new FormData();
  form.set("file", file);
  the("#saved", HTMLElement).textContent = _("Sending the picture…");
  const { id } = await post("backdrop", form).finally(showState);
  draft.take({ edit: { do: "fill", of: "", name: "backdrop", typed: [id] } });
}

panel.addEventListener("input", ({ target }) => {
  if (!isTyped(target)) return;
  target.ariaInvalid = null;
  draft.type(filled(target.name));
});

panel.addEventListener("change", ({ target }) => {
  const file = target instanceof HTMLInputElement && target.files?.[0];
  const name = target instanceof Element && target.getAttribute("name");
  if (file) attempt(() => layBackdrop(file));
  else if (isTyped(target)) draft.take();
  else if (name) draft.take({ edit: filled(name) });
});

panel.addEventListener("submit", (event) => event.preventDefault());

const BUTTONS = /** @type {Record<string, () => unknown>} */ ({
  undo: () => draft.take({ travel: "past" }),
  redo: () => draft.take({ travel: "future" }),
  save: () => attempt(save),
  refused: () => refuse(""),
  discard: () => draft.discard(),
});

root.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element && target.closest("button, #refused");
  if (!(button instanceof HTMLElement)) return;
  const { view, add, shapes, place, clear, key, go: where, do: deed, by } = button.dataset;
  const byKeys = !detail;
  if (view || add || place) refuse("");
  if (view) drawing.arm();
  if (view) draft.take({ view });
  else if (add && shapes) drawing.arm({ do: "add", name: add }, shapes.split(" "), byKeys);
  else if (add) draft.take({ edit: { do: "add", name: add } });
  else if (place) drawing.arm({ do: "place", of: showing.picked, name: place }, ["point"], byKeys);
  else if (clear) draft.take({ edit: filled(clear, []) });
  else if (deed) draft.take({ edit: { do: deed, by: Number(by) } });
  else if (where) attempt(() => go(where));
  else (key ? KEYS[key] : BUTTONS[button.id])?.();
});

/** @param {string} deed @param {number} [by] */
function onPicked(deed, by = 0) {
  return () => !drawing.pen && draft.take({ edit: { do: deed, by } });
}

/** @param {number} by */
async function pickNext(by) {
  await draft.take();
  const picks = [...root.querySelectorAll("[data-pick]")].map((each) => each.getAttribute("data-pick") ?? "");
  const place = picks.indexOf(draft.picked);
  draft.take({ view: picks.at((place < 0 && by < 0 ? by : place + by) % picks.length) });
}

/** @param {number} right @param {number} down */
function arrow(right, down) {
  /** @param {KeyboardEvent} [event] */
  return (event) => {
    const far = event?.shiftKey ? 10 : 1;
    if (drawing.pen) drawing.steer(right * far, down * far);
    else if (draft.picked) draft.take({ edit: { do: "nudge", points: [[right * far, down * far]] } });
    else camera.pan(right * 5, down * 5);
  };
}

const KEYS = /** @type {Record<string, (event?: KeyboardEvent) => unknown>} */ ({
  ArrowLeft: arrow(-1, 0),
  ArrowRight: arrow(1, 0),
  ArrowUp: arrow(0, -1),
  ArrowDown: arrow(0, 1),
  "+": () => camera.zoom(1.4),
  "=": () => camera.zoom(1.4),
  "-": () => camera.zoom(1 / 1.4),
  f: () => camera.fit(true),
  n: () => pickNext(1),
  N: () => pickNext(-1),
  r: onPicked("turn", 15),
  R: onPicked("turn", -15),
  "[": onPicked("scale", -1),
  "]": onPicked("scale", 1),
  c: onPicked("copy"),
  Delete: onPicked("delete"),
  Backspace: onPicked("delete"),
  Escape: () => (drawing.pen ? drawing.arm() : draft.take({ view: "" })),
});

/** @param {KeyboardEvent} event @returns {((event: KeyboardEvent) => unknown) | undefined} */
function meaningOf({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  const isTyping = isTyped(target) && target.value !== target.defaultValue;
  if ((ctrlKey || metaKey) && !altKey) {
    const travel = isTyping ? {} : { z: shiftKey ? BUTTONS.redo : BUTTONS.undo, y: BUTTONS.redo };
    return Object({ s: BUTTONS.save, ...travel })[key.toLowerCase()];
  }
  if (isTyped(target) || target instanceof HTMLSelectElement) return undefined;
  const drawn = drawing.pen && target instanceof SVGElement && { " ": () => drawing.markCursor(), Enter: () => drawing.finish() }[key];
  return drawn || (altKey && key.startsWith("Arrow") ? undefined : KEYS[key]);
}

document.addEventListener("keydown", (event) => {
  const act = meaningOf(event);
  if (!act) return;
  event.preventDefault();
  act(event);
});

const discarded = new URLSearchParams(location.search).get("discarded") ?? "";
const behind = basedOn
  ? _("The scenario has since been saved from elsewhere, so Save will keep these as a separate copy.")
  : _("The scenario has since been deleted, so Save will keep these as a separate copy.");
the("#restored", HTMLElement).hidden = !draft.isRestored;
the("#restored span", HTMLElement).textContent = _("Your unsaved changes are back.") + (draft.isBehind ? ` ${behind}` : "");
the("#discard", HTMLElement).hidden = !basedOn;
the("#discarded", HTMLElement).hidden = !discarded;
the("#discarded a", HTMLAnchorElement).href = editorUrl(subjectOf(discarded), { draft: discarded });
ignoreSecondClicks("#save, [data-go], .tip");
draft.take({}).then(() => (isOpen = true));

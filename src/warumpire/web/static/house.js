// The house-rules page: ticking, pasting, saving and undoing.

import { ignoreSecondClicks } from "./clicks.js";
import { keep, recall } from "./kept.js";
import { afterPause, refresh, the, urlOf } from "./live.js";
import { BOOK, fields, openUnsaved, PAGE, showInFields, textOf, type, unsaved, unsavedPairs } from "./unsaved.js";
import { _ } from "./words.js";

const MOST_WAYS_BACK = 20;

const search = the("#search", HTMLFormElement);
const values = the("#values", HTMLFormElement);
const bar = document.getElementById("saving");

/** The name of the rule set that is shown. */
const set = () => the('#values [name="set"]', HTMLInputElement).value;
const rowTicks = () => fields().filter((field) => field.name.endsWith(BOOK) && field.closest("#grid"));

/** The latest comes first. @returns {{told: string, undo: string}[]} */
function waysBack() {
  return recall(`house-undo.${set()}`) ?? [];
}

/** @param {string} undo @param {string} [told] with none, it has been used */
function noteWayBack(undo, told) {
  keep(`house-undo.${set()}`, [...(told ? [{ told, undo }] : []), ...waysBack().filter((each) => each.undo !== undo)].slice(0, MOST_WAYS_BACK));
}

function showWaysBack() {
  if (!bar) return;
  const cards = waysBack().map(({ told, undo }) => {
    const card = document.importNode(the("#earlier template", HTMLTemplateElement).content, true);
    card.querySelector("span")?.append(told);
    card.querySelector("button")?.setAttribute("value", undo);
    return card;
  });
  the("#earlier ul", HTMLElement).replaceChildren(...cards);
  the("#earlier", HTMLElement).hidden = !cards.length;
}

function showUnsaved() {
  if (!bar) return;
  openUnsaved(set());
  showInFields();
  Object.assign(document.getElementById("every-row") ?? {}, { checked: rowTicks().every(textOf) });
  const told = the("#told", HTMLElement).textContent?.trim();
  const waiting = new Set([...unsaved.keys()].map((name) => name.split(":")[0])).size;
  the("#unsaved", HTMLElement).textContent = waiting && !told ? _("{n} not saved yet", { n: waiting }) : "";
  for (const id of ["#discard", "#save"]) the(id, HTMLElement).hidden = !waiting;
  bar.hidden = !waiting && !told;
}

/** @param {string} told @param {Node[]} buttons */
function tell(told, ...buttons) {
  the("#told", HTMLElement).replaceChildren(told);
  the("#way-back", HTMLElement).replaceChildren(...buttons);
  the("#illegal", HTMLElement).replaceChildren();
  showUnsaved();
}

/** A grid stays scrolled as it was. @param {string} url @param {RequestInit} [request] */
async function redraw(url, request) {
  const { scrollLeft = 0, scrollTop = 0 } = document.getElementById("grid") ?? {};
  const isNew = await refresh(url, request);
  document.getElementById("grid")?.scrollTo(scrollLeft, scrollTop);
  return isNew;
}

async function find() {
  const url = urlOf(search);
  if (await redraw(url)) history.replaceState(null, "", url);
  showUnsaved();
}

/** @param {string} action @param {BodyInit} body @returns {Promise<boolean>} whether it was taken */
async function send(action, body) {
  if (!(await redraw(new URL(action).pathname + location.search, { method: "POST", body }))) return false;
  const offered = document.querySelector("#way-back button");
  if (offered instanceof HTMLButtonElement) noteWayBack(offered.value, offered.dataset.told);
  const fault = document.querySelector("[aria-invalid], .refusal");
  fault?.scrollIntoView({ block: "center" });
  if (fault instanceof HTMLElement) fault.focus({ preventScroll: true });
  return !document.querySelector("#told b");
}

/** @param {string[][]} pairs */
const change = (pairs) => send(values.action, new URLSearchParams([["set", set()], ...pairs]));

/** Only what was typed here is sent, so that changes from another device stand. */
async function save() {
  const sent = [...unsaved.values()];
  if (!(await change(unsavedPairs()))) return rebase();
  for (const [name, text] of sent) {
    const since = unsaved.get(name)?.[1] ?? text;
    if (since === text) unsaved.delete(name);
    else unsaved.set(name, [name, since]);
  }
  document.getElementById("adding")?.removeAttribute("open");
}

/** A refusal has shown what is saved in each field at fault, so the next save may replace that. */
function rebase() {
  for (const { name, dataset } of fields().filter((field) => field.hasAttribute("aria-invalid"))) {
    const text = unsaved.get(name)?.[1];
    if (text !== undefined) unsaved.set(name, [name, text, dataset.saved]);
  }
}

/** @param {string} wayBack */
async function undo(wayBack) {
  if (await change([["undo", wayBack]])) noteWayBack(wayBack);
}

/** @param {string} key of a value or a row */
async function reset(key) {
  if (!(await change([["reset", key]]))) return;
  for (const name of unsaved.keys()) if (`${name.split(":")[0]}.`.startsWith(`${key}.`)) unsaved.delete(name);
}

/** A page number says that it is from the book. @param {string} name @param {string} text */
function enter(name, text) {
  type(name, text);
  if (name.endsWith(PAGE) && text) type(name.replace(PAGE, BOOK), "yes");
  if (name.endsWith(BOOK) && !text) type(name.replace(BOOK, PAGE), "");
}

/** @param {string} text @param {string} at the cell that it was pasted in, if any */
async function paste(text, at) {
  const body = new URLSearchParams({ table: the("#grid", HTMLElement).dataset.table ?? "", text, at });
  const unreached = { error: _("Warumpire cannot be reached.") };
  const read = await fetch(`${new URL(values.action).pathname}/paste`, { method: "POST", body }).then((reply) => reply.json()).catch(() => unreached);
  if (read.error) return tell(_("Nothing was pasted. {why}", { why: read.error }));
  const names = Object.keys(read.texts);
  for (const name of names) enter(name, read.texts[name]);
  showInFields();
  const differing = names.filter((name) => unsaved.has(name));
  document.getElementById(differing[0])?.scrollIntoView({ block: "center", inline: "center" });
  const told = _("Cells pasted: {all}, of which new: {fresh}.", { all: names.length, fresh: differing.length });
  tell(read.left_out.length ? told + " " + _("Left out, as unknown: {names}.", { names: read.left_out.join(", ") }) : told);
}

/** A phone's keyboard may put in its clipboard a line at a time. */
const emptyPasteBox = afterPause(() => {
  const box = the("#paste", HTMLTextAreaElement);
  paste(box.value, "");
  box.value = "";
}, 200);

let sending = false;
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  if (form === search) return find();
  const button = submitter instanceof HTMLButtonElement ? submitter : null;
  if (sending) return;
  sending = true;
  if (form !== values) await send(button?.hasAttribute("formaction") ? button.formAction : form.action, new FormData(form));
  else if (button?.name === "undo") await undo(button.value);
  else await (button?.name === "reset" ? reset(button.value) : save());
  sending = false;
  showWaysBack();
  showUnsaved();
});

search.addEventListener("input", afterPause(find, 200));

values.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement)) return;
  const text = textOf(target);
  if (target.id === "paste") return emptyPasteBox();
  if (target.id === "every-row") for (const { name } of rowTicks()) enter(name, text && "yes");
  else if (target.id === "every-page") for (const { name } of rowTicks()) enter(name.replace(BOOK, PAGE), text);
  else enter(target.name, text);
  if (target.closest("[data-from-book]") && !target.name.includes(":")) type(target.name + BOOK, "yes");
  return tell("");
});

values.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (!(event.target instanceof HTMLInputElement && event.target.closest("#grid") && /[\t\n\r]/.test(text.trim()))) return;
  if (event.target.name.includes(":")) return;
  event.preventDefault();
  paste(text, event.target.name);
});

document.getElementById("discard")?.addEventListener("click", async () => {
  const discarded = [...unsaved];
  unsaved.clear();
  await redraw(location.href);
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent: _("Undo") });
  button.onclick = () => {
    for (const [name, each] of discarded) unsaved.set(name, each);
    tell("");
  };
  tell(_("Discarded."), button);
});

ignoreSecondClicks(".button");
showWaysBack();
showUnsaved();

// What slides over a seat's page: a card, the settings, the map, notes, the whole log and the menu.

import { enhance } from "./controls.js";
import { THINKING } from "./line.js";
import { afterPause, the } from "./live.js";
import { parsed } from "./patch.js";
import { _ } from "./words.js";

/** @typedef {import("./line.js").Line} Line */

const sheet = the("#sheet", HTMLDialogElement);
const body = the("#sheet-body", HTMLElement);

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  body.replaceChildren();
}

/** @param {string} html */
export function show(html) {
  closeSheets();
  body.replaceChildren(parsed(html));
  sheet.showModal();
}

/** @param {string} id @param {string} [section] one to unfold */
export function openDialog(id, section) {
  the(`#${id}`, HTMLDialogElement).showModal();
  if (section) Object.assign(the(`#${section}`, HTMLDetailsElement), { open: true }).scrollIntoView({ block: "nearest" });
}

/** @param {Line} line @param {string} id */
export async function openCard(line, id) {
  show(await line.read("card", { id }));
  body.querySelectorAll("form").forEach(enhance);
}

/** @param {Line} line */
export async function openSettings(line) {
  show(await line.read("settings"));
  const words = the("#setting-words", HTMLInputElement);
  async function find() {
    const q = words.value;
    const found = parsed(await line.read("settings", { q })).getElementById("settings");
    if (found && q === words.value) document.getElementById("settings")?.replaceWith(found);
  }
  words.addEventListener("input", afterPause(find, 150));
  words.focus();
}

/** @param {Line} line */
export async function openMap(line) {
  show(await line.read("map"));
}

/** @param {Line} line */
export async function openNotes(line) {
  show(await line.read("notes"));
}

/** @param {Line} line */
export async function openLog(line) {
  const title = _("The log");
  show(`<h2 id="sheet-title">${title}</h2><ol class="log">${await line.read("log")}</ol>`);
  body.querySelector("li:last-child")?.scrollIntoView({ block: "center" });
}

let reviews = 0;

/** It is asked for until it is done, or the player has turned to something else. @param {Line} line @param {string} side */
export async function openReview(line, side) {
  const own = ++reviews;
  const title = _("What cost you most");
  show(`<div class="review"><h2 id="sheet-title">${title}</h2><progress aria-labelledby="sheet-title"></progress></div>`);
  for (let done = false; !done; ) {
    const found = JSON.parse(await line.read("review", { side }, THINKING));
    if (own !== reviews || !sheet.open || !body.querySelector(".review")) return;
    body.replaceChildren(parsed(found.html));
    done = found.done;
  }
}

/** @param {Line} line @param {Element} button @param {string} before */
export async function showEarlier(line, button, before) {
  const [row, earlier] = [button.parentElement, parsed(await line.read("log", { before }))];
  const place = row?.nextElementSibling;
  row?.replaceWith(earlier);
  place?.scrollIntoView({ block: "center" });
}

/** Say why something was refused, where the player is looking. @param {string} message */
export function refuseInSheet(message) {
  const inside = document.querySelector("dialog[open] .inside");
  inside?.querySelector(".refused")?.remove();
  inside?.prepend(Object.assign(document.createElement("p"), { className: "refused", role: "alert", textContent: message }));
  return Boolean(inside);
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.matches(".sheet") && dialog.close());
  dialog.addEventListener("close", () => dialog.querySelector(".refused")?.remove());
}

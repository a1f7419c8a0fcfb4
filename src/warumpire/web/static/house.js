// The house-rules page. What is typed outlasts a search, a refusal and a reload, until it is saved.

import { keep, recall } from "./kept.js";
import { afterPause, refresh, the, urlOf } from "./live.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

const search = the("#search", HTMLFormElement);
const values = the("#values", HTMLFormElement);
const bar = document.getElementById("saving");
/** By the name of its field. @type {Map<string, string>} */
const unsaved = new Map(recall("house") ?? []);

/** @returns {NodeListOf<Field>} */
function fields() {
  return values.querySelectorAll("[data-saved]");
}

function showUnsaved() {
  if (!bar) return;
  for (const field of fields()) {
    const text = unsaved.get(field.name) ?? field.dataset.saved ?? "";
    if (field.value !== text) field.value = text;
    if (text === field.dataset.saved) unsaved.delete(field.name);
    field.classList.toggle("unsaved", unsaved.has(field.name));
  }
  keep("house", [...unsaved]);
  const told = the("#told", HTMLElement).textContent?.trim();
  the("#unsaved", HTMLElement).textContent = unsaved.size && !told ? `${unsaved.size} not saved yet` : "";
  for (const button of bar.querySelectorAll("button")) button.hidden = !unsaved.size;
  bar.hidden = !unsaved.size && !told;
}

async function find() {
  const url = urlOf(search);
  if (await refresh(url)) history.replaceState(null, "", url);
  showUnsaved();
}

/** @param {string} action @param {BodyInit} body @returns {Promise<boolean>} whether it was taken */
async function send(action, body) {
  if (!(await refresh(new URL(action).pathname + location.search, { method: "POST", body }))) return false;
  const fault = document.querySelector("[aria-invalid], .refusal");
  fault?.scrollIntoView({ block: "center" });
  if (fault instanceof HTMLElement) fault.focus({ preventScroll: true });
  return !document.querySelector("#told b");
}

/** Only what was typed here is sent, so that changes from another device stand. */
async function save() {
  const sent = [...unsaved];
  if (!(await send(values.action, new URLSearchParams(sent)))) return;
  for (const [name, text] of sent) if (unsaved.get(name) === text) unsaved.delete(name);
  if (!sent.some(([name]) => name.endsWith(":name"))) return;
  for (const adding of values.querySelectorAll(".adding")) adding.removeAttribute("open");
}

/** @param {string} key of a value, or of a row to remove */
async function reset(key) {
  if (!(await send(values.action, new URLSearchParams({ reset: key })))) return;
  for (const name of unsaved.keys()) if (`${name}.`.startsWith(`${key}.`)) unsaved.delete(name);
}

let sending = false;
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  if (form === search) return find();
  const button = submitter instanceof HTMLButtonElement ? submitter : null;
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (sending || (question && !confirm(question))) return;
  sending = true;
  if (form !== values) await send(button?.hasAttribute("formaction") ? button.formAction : form.action, new FormData(form));
  else await (button?.name === "reset" ? reset(button.value) : save());
  sending = false;
  showUnsaved();
});

search.addEventListener("input", afterPause(find, 200));

values.addEventListener("input", ({ target }) => {
  const field = [...fields()].find((each) => each === target);
  if (field) unsaved.set(field.name, field.value);
  the("#told", HTMLElement).replaceChildren();
  showUnsaved();
});

document.getElementById("discard")?.addEventListener("click", () => {
  unsaved.clear();
  find();
});

for (const field of fields()) {
  if (!unsaved.has(field.name)) continue;
  field.closest(".line")?.setAttribute("open", "");
  field.closest(".chapter")?.setAttribute("open", "");
}
showUnsaved();

// A battle report: shown, reworded in place, and saved as a file.

import { claim, keep, recall } from "./kept.js";
import { the } from "./live.js";
import { parsed } from "./patch.js";
import { _ } from "./words.js";

const MOST_DRAFTS = 20;
const tools = the(".report-tools", HTMLElement);
const report = the("#report", HTMLElement);
const game = tools.dataset.game ?? "";
const link = location.hash.slice(1);
const draft = `${game}#${link}`;

/** @returns {[string, Record<string, string | null>][]} from the latest */
const drafts = () => recall("reports") ?? [];
let edits = new Map(drafts()).get(draft) ?? {};

function keepEdits() {
  keep("reports", [[draft, edits], ...drafts().filter(([each]) => each !== draft)].slice(0, MOST_DRAFTS));
  the("#revert", HTMLElement).hidden = !Object.keys(edits).length;
}

/** @param {string} message */
const trouble = (message) => Object.assign(the("#trouble", HTMLElement), { textContent: message, hidden: !message });

/** With no seat's link, it is the host who asks. @param {string} form */
async function written(form) {
  const token = link && ((await claim(game, link)).token ?? link);
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`/reports/${game}/${form}`, { method: "POST", headers, body: JSON.stringify({ edits }) });
  if (response.ok) return (trouble(""), response);
  throw new RangeError((await response.json().catch(() => ({ error: _("That could not be made just now.") }))).error);
}

/** @param {unknown} error */
const refuse = (error) => trouble(error instanceof RangeError ? error.message : _("There is no connection. Try again."));

/** @param {HTMLElement} chapter */
function offerToLeaveOut(chapter) {
  const key = chapter.dataset.chapter ?? "";
  const button = chapter.appendChild(Object.assign(document.createElement("button"), { className: "button slight leave-out" }));
  const show = () => (button.textContent = chapter.classList.toggle("left-out", edits[key] === null) ? _("Put this back") : _("Leave this out"));
  button.addEventListener("click", () => {
    edits[key] = edits[key] === null ? (chapter.querySelector("h2, h3")?.textContent ?? "") : null;
    keepEdits();
    show();
  });
  show();
}

/** @param {boolean} isOn */
function edit(isOn) {
  report.classList.toggle("editing", isOn);
  Object.assign(the("#edit", HTMLElement), { ariaPressed: String(isOn), textContent: isOn ? _("Done") : _("Edit") });
  the("#how", HTMLElement).hidden = !isOn;
  for (const each of report.querySelectorAll("[data-edits]")) each.toggleAttribute("contenteditable", isOn);
}

async function open() {
  report.replaceChildren(parsed(await (await written("article")).text()));
  for (const each of report.querySelectorAll("[data-edits]")) each.textContent = edits[each.getAttribute("data-edits") ?? ""] ?? each.textContent;
  report.querySelectorAll("section").forEach(offerToLeaveOut);
  document.title = `${report.querySelector("h1")?.textContent} · Warumpire`;
  tools.hidden = false;
  keepEdits();
  edit(false);
}

/** @param {HTMLButtonElement} button */
async function save(button) {
  button.disabled = true;
  try {
    const href = URL.createObjectURL(await (await written(button.dataset.form ?? "")).blob());
    Object.assign(document.createElement("a"), { href, download: `report-${game}.${button.dataset.form}` }).click();
  } finally {
    button.disabled = false;
  }
}

report.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLElement && target.dataset.edits)) return;
  edits[target.dataset.edits] = target.innerText;
  keepEdits();
});

tools.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if (target.dataset.form) save(target).catch(refuse);
  else if (target.id === "edit") edit(!report.matches(".editing"));
  else if (confirm(_("Put back all that you changed?"))) ((edits = {}), open().catch(refuse));
});

open().catch((error) => (report.replaceChildren(), refuse(error)));

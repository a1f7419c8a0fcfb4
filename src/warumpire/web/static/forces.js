// The Forces section: this browser's drafts, and a report that follows whatever was last picked or typed.

import { ignoreSecondClicks } from "./clicks.js";
import { listDrafts } from "./draft_list.js";
import { INVITED, builderUrl, forceDrafts } from "./drafts.js";
import { afterPause, refresh, the } from "./live.js";

const form = the("#force", HTMLFormElement);
const file = the("#file", HTMLInputElement);
const text = the("#text", HTMLTextAreaElement);

/** @param {HTMLElement | null} [button] */
async function check(button) {
  const body = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) body.append(button.name, button.value);
  return refresh(form.action, { method: "POST", body });
}

/** @param {HTMLElement | null} [button] */
async function checkAndShow(button) {
  if (await check(button)) the("#answer", HTMLElement).scrollIntoView({ block: "nearest" });
}

const checkSoon = afterPause(() => check(), 350);

listDrafts(forceDrafts, (id, { name, summary, game }) => (id.startsWith(INVITED) ? null : { name, summary, url: builderUrl(id, game) }));
ignoreSecondClicks(".button");

form.addEventListener("formdata", ({ formData }) => {
  for (const each of form.querySelectorAll(".heading .row > [name]")) {
    if (!each.getClientRects().length) formData.delete(each.id); // it is another game's
  }
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.hasAttribute("formaction")) return;
  event.preventDefault();
  checkAndShow(event.submitter);
});

form.addEventListener("input", ({ target }) => {
  if (target === text) file.value = "";
  if (target === text || target === file) document.getElementById("prices")?.remove(); // it was said of another list
  text.classList.toggle("set-aside", Boolean(file.value));
  if (target === file && file.value) checkAndShow();
  else if (file.value || text.value.trim() || document.querySelector(".report")) checkSoon();
});

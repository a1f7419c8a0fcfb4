// The Forces section: this browser's drafts, and a report that follows whatever was last picked or typed.

import { draftIds, draftUrl, forgetDraft, recallDraft } from "./drafts.js";
import { afterPause, refresh, the } from "./live.js";

const form = the("#force", HTMLFormElement);
const file = the("#file", HTMLInputElement);
const text = the("#text", HTMLTextAreaElement);

function listDrafts() {
  const cards = draftIds().flatMap((id) => {
    const draft = recallDraft(id);
    if (!draft) return [];
    const card = document.importNode(the("#drafts template", HTMLTemplateElement).content, true);
    card.querySelector("b")?.append(draft.name);
    card.querySelector("small")?.append(draft.summary);
    card.querySelector("a")?.setAttribute("href", draftUrl(id, draft.game));
    card.querySelector("button")?.addEventListener("click", () => {
      if (confirm(`Discard this draft of ${draft.name}?`)) forgetDraft(id);
      listDrafts();
    });
    return [card];
  });
  the("#drafts ul", HTMLElement).replaceChildren(...cards);
  the("#drafts", HTMLElement).hidden = !cards.length;
}

async function check() {
  return refresh(form.action, { method: "POST", body: new FormData(form) });
}

async function checkAndShow() {
  if (await check()) the("#answer", HTMLElement).scrollIntoView({ block: "nearest" });
}

const checkSoon = afterPause(check, 350);

addEventListener("pageshow", listDrafts);

document.addEventListener("submit", (event) => {
  const question = event.target instanceof HTMLElement && event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

form.addEventListener("formdata", ({ formData }) => {
  for (const each of form.querySelectorAll(".heading .row > [name]")) {
    if (!each.getClientRects().length) formData.delete(each.id); // it is another game's
  }
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.hasAttribute("formaction")) return;
  event.preventDefault();
  checkAndShow();
});

form.addEventListener("input", ({ target }) => {
  if (target === text) file.value = "";
  text.classList.toggle("set-aside", Boolean(file.value));
  if (target === file && file.value) checkAndShow();
  else if (file.value || text.value.trim() || document.querySelector(".report")) checkSoon();
});

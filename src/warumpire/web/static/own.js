// The form for an own rule. The server reads it back as it is typed, and this browser keeps a draft.
import { enhance } from "./controls.js";
import { keep, recall } from "./kept.js";
import { afterPause, refresh, the } from "./live.js";

const form = the("#own-rule", HTMLFormElement);
const fields = the("#fields", HTMLElement);
const tried = the("#tried", HTMLElement);
const draft = `own-rule.${form.getAttribute("action")}${location.search}`;

/** A change of shape must not be overtaken, or its row would never come. */
let reshaping = Promise.resolve();

const typed = () => [...new FormData(form)].map(([name, value]) => [name, String(value)]);

const follow = afterPause(async () => {
  await reshaping;
  await send(typed());
}, 150);

enhance(form);
form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.matches(".adds")) return reshape(typed(), target.name === "add" ? target.value : "");
  keep(draft, typed());
  follow();
});
form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!(button instanceof HTMLButtonElement) || button.matches("[data-file]")) return;
  event.preventDefault();
  if (button.name) reshape([...typed(), [button.name, button.value]], button.name === "add" ? button.value : "");
  else if (button.hasAttribute("formaction")) reshaping = finish(button);
});
the("#discard", HTMLElement).addEventListener("click", () => {
  keep(draft, null);
  location.reload();
});
if (recall(draft)) {
  reshape(recall(draft), "");
  the("#restored", HTMLElement).hidden = false;
}

/** What is being typed in is left alone. @param {string[][]} pairs */
function send(pairs, action = form.action) {
  tried.toggleAttribute("data-swap", !tried.contains(document.activeElement));
  return refresh(action, { method: "POST", body: new URLSearchParams(pairs) });
}

/** @param {string[][]} pairs @param {string} added the path of what is new, which takes the focus */
function reshape(pairs, added) {
  fields.setAttribute("data-swap", "");
  reshaping = send(pairs).then((shown) => {
    fields.removeAttribute("data-swap");
    if (!shown) return;
    keep(draft, typed());
    const row = [...fields.querySelectorAll(`[id^="${added}."]:is(.line, .roll)`)].filter((each) => !each.id.slice(added.length + 1).includes(".")).pop();
    const first = document.getElementById(added) ?? row?.querySelector("input:not([type=hidden]), select");
    if (first instanceof HTMLInputElement && !first.value) first.focus();
  });
}

/** If the page stays, something was refused. @param {HTMLButtonElement} button */
async function finish(button) {
  if (button.id === "save") keep(draft, null);
  const stayed = (await send(typed(), button.formAction)) || !the("#trouble", HTMLElement).hidden;
  if (!stayed) return;
  keep(draft, typed());
  document.querySelector(".fault:not(:empty)")?.scrollIntoView({ block: "center" });
}

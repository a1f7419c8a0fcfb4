// The force check: the report follows whatever was last picked or typed.

import { afterPause, refresh, the } from "./live.js";

const form = the("#force", HTMLFormElement);
const file = the("#file", HTMLInputElement);
const text = the("#text", HTMLTextAreaElement);

async function check() {
  const body = new FormData(form);
  if (body.get("game") !== "dmz") for (const name of ["platoon", "year"]) body.delete(name);
  return refresh(form.action, { method: "POST", body });
}

async function checkAndShow() {
  if (await check()) the("#answer", HTMLElement).scrollIntoView({ block: "nearest" });
}

const checkSoon = afterPause(check, 350);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  checkAndShow();
});

form.addEventListener("input", ({ target }) => {
  if (target === text) file.value = "";
  text.classList.toggle("set-aside", Boolean(file.value));
  if (target === file && file.value) checkAndShow();
  else if (file.value || text.value.trim() || document.querySelector(".report")) checkSoon();
});

// Setting up a study, and following it until its report comes.

import { refresh } from "./live.js";

const FOLLOW_EVERY = 1000;

async function follow() {
  if (!document.querySelector("progress")) return;
  await new Promise((done) => setTimeout(done, FOLLOW_EVERY));
  if (!document.hidden) await refresh(location.href);
  follow();
}

const picker = document.getElementById("scenario");
if (picker instanceof HTMLSelectElement) picker.addEventListener("change", () => picker.form?.requestSubmit());
follow();

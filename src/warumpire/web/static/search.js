// Rules are found as the player types.

import { afterPause, refresh, the, urlOf } from "./live.js";

const form = the("#search", HTMLFormElement);

async function find() {
  const url = urlOf(form);
  if (!(await refresh(url))) return;
  history.replaceState(null, "", url);
  if (form.getBoundingClientRect().bottom > innerHeight / 2) form.scrollIntoView({ block: "start" });
}

form.addEventListener("input", afterPause(find, 120));

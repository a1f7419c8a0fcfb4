// The home page: rules are found as the player types.

import { afterPause, refresh, the, urlOf } from "./live.js";

const form = the("#search", HTMLFormElement);

async function find() {
  const url = urlOf(form);
  if (await refresh(url)) history.replaceState(null, "", url);
}

form.addEventListener("input", afterPause(find, 120));

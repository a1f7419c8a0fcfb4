// A rule's page: the odds follow the form, and dice are rolled or tapped in.

import { refresh, the, urlOf } from "./live.js";

const form = the("#situation", HTMLFormElement);

/** Until the server has answered a change, the links on the page are those of the old situation. */
let settled = Promise.resolve(true);
/** @type {string[]} Faces tapped that the server has not shown yet. */
let tapped = [];

function update() {
  tapped = [];
  settled = refresh(urlOf(form));
}

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLElement) || target.matches("[name=edit]")) return;
  clearAlternative(target);
  update();
});

form.addEventListener("submit", (event) => event.preventDefault());

form.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.closest(".stepper")) target.select();
});

form.addEventListener("click", ({ target }) => {
  const input = target instanceof HTMLButtonElement && target.parentElement?.querySelector("input");
  if (!input) return;
  const [, digits, unit] = input.value.replace(",", ".").match(/^\s*(-?[\d.]*)\s*([a-z"]*)/i) ?? [];
  const stepped = Math.round(((Number(digits) || 0) + Number(target.dataset.step)) * 1000) / 1000;
  const { least, most } = input.dataset;
  input.value = Math.min(Math.max(stepped, Number(least)), Number(most)) + unit;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

/** Of two facts that exclude each other, the one just set wins. @param {HTMLElement} changed */
function clearAlternative(changed) {
  for (const row of form.querySelectorAll("[data-instead-of]")) {
    const pair = [row.querySelector("input"), document.getElementById(row.getAttribute("data-instead-of") ?? "")];
    const other = pair.includes(changed) && pair.find((input) => input !== changed);
    if (other instanceof HTMLInputElement) other.value = "";
  }
}

the(".results", HTMLElement).addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || !link.matches("[data-face], [data-live], [data-share]")) return;
  event.preventDefault();
  if (link.dataset.face) tap(link.dataset.face);
  else if (link.matches("[data-share]")) share(link);
  else follow(link);
});

document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  const typing = target instanceof Element && target.closest("form");
  if (!typing && !ctrlKey && !metaKey) document.getElementById(`face-${key}`)?.click();
});

/** @param {HTMLAnchorElement} link */
async function follow(link) {
  await settled;
  const current = link.id ? document.getElementById(link.id) : link;
  if (!(current instanceof HTMLAnchorElement)) return;
  tapped = [];
  if (await refresh(current.href)) showRuling();
}

/** Quick taps add up, and none spills over into the next handful. @param {string} face */
async function tap(face) {
  if (tapped.length >= Number(the(".pad", HTMLElement).dataset.missing)) return;
  tapped.push(face);
  const url = new URL(location.href);
  url.searchParams.set("dice", [url.searchParams.get("dice"), ...tapped].filter(Boolean).join(","));
  const sent = tapped.length;
  const shown = await refresh(url.href);
  if (shown || sent === tapped.length) tapped = [];
  if (shown) showRuling();
}

function showRuling() {
  const pad = document.querySelector(".pad");
  const ruling = document.getElementById("ruling");
  (pad ?? ruling)?.scrollIntoView({ block: pad ? "nearest" : "start" });
  if (!document.activeElement?.closest(".results")) ruling?.focus({ preventScroll: true });
}

/** Plain HTTP on a LAN has no clipboard, so there the link is shown to be copied. @param {HTMLAnchorElement} link */
async function share(link) {
  try {
    await navigator.clipboard.writeText(link.href);
    link.textContent = "Link copied";
  } catch {
    const box = Object.assign(document.createElement("input"), { value: link.href, readOnly: true });
    box.ariaLabel = "Link to this situation";
    link.replaceWith(box);
    box.select();
  }
}

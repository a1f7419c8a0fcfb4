// A rule's page: the odds follow the form, and dice are rolled or tapped in.

import { shareable } from "./addresses.js";
import { enhance } from "./controls.js";
import { refresh, the, urlOf } from "./live.js";
import { _ } from "./words.js";

const form = the("#situation", HTMLFormElement);

/** Until the server has answered the last change, the links on the page are out of date. */
let settled = Promise.resolve(true);
/** @type {string[] | undefined} The faces as tapped, while the server has yet to show them. */
let ahead;

enhance(form);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.matches("[name=edit]")) return;
  ahead = undefined;
  settled = refresh(urlOf(form));
});

the(".results", HTMLElement).addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  if (link.dataset.face) tap(link.dataset.face);
  else if (link.id === "undo") setFaces(faces().slice(0, -1));
  else if (link.matches("[data-share]")) share(link);
  else if (link.matches("[data-live]")) follow(link.id);
  else return;
  event.preventDefault();
});

document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (ctrlKey || metaKey || (target instanceof Element && target.closest("form, input"))) return;
  document.getElementById(key === "Backspace" ? "undo" : `face-${key === "0" ? 10 : key}`)?.click();
});

/** @param {string} id */
async function follow(id) {
  await settled;
  const link = document.getElementById(id);
  if (link instanceof HTMLAnchorElement && (await (settled = refresh(link.href)))) showRuling();
}

function facesShown() {
  return new URL(location.href).searchParams.get("dice")?.match(/\d+/g) ?? [];
}

function faces() {
  return ahead ?? facesShown();
}

/** Quick taps add up, but none spills over into a handful that is not on show. @param {string} face */
function tap(face) {
  const { given, missing } = the(".pad", HTMLElement).dataset;
  const [start, end] = [facesShown().length - Number(given), facesShown().length + Number(missing)];
  if (start <= faces().length && faces().length < end) setFaces([...faces(), face]);
}

/** @param {string[]} wanted */
async function setFaces(wanted) {
  ahead = wanted;
  const shown = await (settled = refresh(`${urlOf(form)}&dice=${wanted.join(",")}`));
  if (ahead === wanted) ahead = undefined;
  if (shown) showRuling();
}

function showRuling() {
  const ruling = document.getElementById("ruling");
  if (document.querySelector(".pad")) ruling?.querySelector("li:last-child")?.scrollIntoView({ block: "nearest" });
  else ruling?.scrollIntoView({ block: "start" });
  if (!document.activeElement?.closest(".results")) ruling?.focus({ preventScroll: true });
}

/** Plain HTTP on a LAN has no clipboard, so there the link is shown. @param {HTMLAnchorElement} link */
async function share(link) {
  try {
    await navigator.clipboard.writeText(shareable(link.href));
    link.textContent = _("Link copied");
  } catch {
    const box = Object.assign(document.createElement("input"), { value: shareable(link.href), readOnly: true });
    box.ariaLabel = _("Link to this situation");
    link.replaceWith(box);
    box.select();
  }
}

// The force builder: each change goes to the server, which draws the page again. Only it knows a rule.

import { goTo } from "./addresses.js";
import { ignoreSecondClicks } from "./clicks.js";
import { enhance } from "./controls.js";
import { INVITED, OwnDraft, builderUrl, forceDrafts } from "./drafts.js";
import { afterPause, the } from "./live.js";
import { makeLike } from "./patch.js";
import { _ } from "./words.js";

const form = the("#builder", HTMLFormElement);
const invitation = field("for");
const own = new OwnDraft(forceDrafts, invitation && INVITED + invitation, addressOf);
/** @type {AbortController | undefined} */
let checking;
let acting = false;

/** @param {string} name */
function field(name) {
  return the(`#builder [name="${name}"]`, HTMLInputElement).value;
}

/** What an invitation agrees stays in its address. @param {string} id */
function addressOf(id) {
  const url = new URL(location.href);
  url.searchParams.set("draft", id);
  return invitation ? url.href : builderUrl(id, form.dataset.game ?? "");
}

function remember() {
  const { game = "", name = "", summary = "" } = form.dataset;
  const fields = [...new FormData(form)].flatMap(([key, value]) => (value instanceof File || key === "pasted" ? [] : [[key, value]]));
  own.keep({ format: 1, game, name, summary, fields });
}

/** @param {string} message */
function warn(message) {
  Object.assign(the("#trouble", HTMLElement), { textContent: message, hidden: !message });
  return false;
}

/**
 * @param {string} url
 * @param {FormData | URLSearchParams} body
 * @param {Element | null} [touched]
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>} whether the page was drawn again
 */
async function send(url, body, touched, signal) {
  try {
    const response = await fetch(url, { method: "POST", body, signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById("builder");
    if (!fresh) return warn(page.querySelector(".refusal li")?.textContent ?? _("That is too large, or Warumpire failed on it."));
    const startedAgain = ["sample", "paste", "reading"].some((name) => body.has(name)) || Object(body.get("file")).name;
    if (startedAgain && response.ok && !page.getElementById("unclear")) own.discard(); // so that it outlasts the Undo button
    redraw(fresh, touched);
    document.title = page.title;
    if (response.redirected) wasSaved(response.url);
    else if (own.id || "changed" in form.dataset) remember();
    return !warn("");
  } catch {
    return !signal?.aborted && warn(_("Warumpire cannot be reached, so the points are out of date. This browser has your draft."));
  }
}

/** @param {string} url */
function wasSaved(url) {
  own.forget();
  history.replaceState(null, "", url);
}

/** What was just touched stays under the finger. @param {Element} fresh @param {Element | null} [touched] */
function redraw(fresh, touched) {
  const top = touched?.getBoundingClientRect().top ?? 0;
  makeLike(form, fresh);
  if (touched?.isConnected) scrollBy(0, touched.getBoundingClientRect().top - top);
}

/** @type {Element | null} */
let edited = null;
const checkSoon = afterPause(() => {
  if (acting) return checkSoon();
  if (edited) send(form.action, new FormData(form), edited, (checking = new AbortController()).signal);
}, 120);

/** @param {HTMLButtonElement | null} button */
async function act(button) {
  if (acting) return;
  checking?.abort();
  [acting, edited, form.ariaBusy] = [true, null, "true"];
  const [name, wasOpen] = [button?.name ?? "file", field("open")];
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  const drawn = await send(button?.getAttribute("formaction") ?? form.action, body, button);
  [acting, form.ariaBusy] = [false, null];
  if (drawn && button?.id === "bring") bring();
  else if (drawn) lead(name, wasOpen);
}

/** Go to whatever a button has opened, closed or said. @param {string} name @param {string} wasOpen */
function lead(name, wasOpen) {
  if (["grow", "drop", "reset"].includes(name) && !document.querySelector("#said .refusal")) return;
  const open = field("open");
  const place = open === wasOpen ? "" : open || (name === "add" ? "" : wasOpen);
  const target = document.querySelector("#notice, #said:has(.undo, .refusal, .unclear)") ?? document.getElementById(`show-${place}`);
  if (!(target instanceof HTMLElement)) return;
  target.focus({ preventScroll: true });
  (target.closest("li") ?? target).scrollIntoView({ block: "nearest" });
}

function bring() {
  try {
    localStorage.setItem(`warumpire-bring-${invitation}`, field("text"));
    goTo(`/join/${invitation}`);
  } catch {
    warn(_("This browser stores nothing. Export the force as TOML, and bring that file."));
  }
}

/** Plain HTTP on a LAN has no clipboard, so there the text is selected and copied the old way. */
async function copyPost() {
  const [button, box] = [the("#copy-post", HTMLButtonElement), the("#post textarea", HTMLTextAreaElement)];
  try {
    await navigator.clipboard.writeText(box.value);
    button.textContent = _("Copied");
  } catch {
    the("#post", HTMLDetailsElement).open = true;
    box.select();
    button.textContent = document.execCommand("copy") ? _("Copied") : _("Copy the text below");
  }
}

async function reopen() {
  const draft = own.recall();
  if (!draft) return "changed" in form.dataset && remember();
  form.inert = true; // until it is open, a change would overwrite it
  form.inert = !(await send(form.action, new URLSearchParams(draft.fields)));
}

enhance(form);
ignoreSecondClicks("#headline");
form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLElement) || target.id === "pasted") return;
  if (target.matches("[type=file]")) return act(null);
  checking?.abort();
  edited = target;
  remember();
  checkSoon();
});
form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!(button instanceof HTMLButtonElement) || "download" in button.dataset) return;
  event.preventDefault();
  act(button);
});
form.addEventListener("focusin", ({ target }) => target instanceof HTMLTextAreaElement && target.readOnly && target.select());
form.addEventListener("click", ({ target }) => Object(target).id === "copy-post" && copyPost());
addEventListener("online", () => (form.inert ? reopen() : checkSoon()));
reopen();

// Waiting for a game, and bringing a force to it in secret.

import { giveWayTo } from "./addresses.js";
import { claim, keepSeat, seats } from "./kept.js";
import { refresh, the } from "./live.js";
import { _ } from "./words.js";

const FOLLOW_EVERY = 2000;

const form = the("#joining", HTMLFormElement);
const game = form.dataset.game ?? "";
const BUILT = `warumpire-bring-${game}`;
const link = location.hash.slice(1) || (seats().find((seat) => seat.game === game)?.token ?? "");
let token = "";
let asking = 0;

/** @param {string} bearer */
function as(bearer) {
  return { Authorization: `Bearer ${encodeURIComponent(bearer)}` };
}

/** @returns {Promise<string>} why not */
async function takeSeat() {
  if (!link) return _("This link has lost its end. Scan your seat's code again.");
  const reply = await claim(game, link);
  token = reply.token ?? "";
  return reply.error ?? "";
}

/** @param {FormData} [body] @returns {Promise<boolean>} whether the page was changed */
async function ask(body) {
  asking += 1;
  const changed = await refresh(`/join/${game}/side`, { method: body ? "POST" : "GET", headers: as(token), body });
  asking -= 1;
  if (document.querySelector("[data-begun]")) giveWayTo(`/play/${game}${location.hash || `#${link}`}`);
  return changed;
}

/** @param {boolean} bring or only check it */
async function offer(bring) {
  const body = new FormData(form);
  if (body.get("own.force") === "built") body.set("built", built());
  if (bring) body.set("bring", "yes");
  if (!(await ask(body))) return;
  if (!document.querySelector("[data-trying]")) forgetBuilt();
  the("#answer", HTMLElement).scrollIntoView({ block: "nearest" });
}

/** What the builder left for this game. */
function built() {
  try {
    return localStorage.getItem(BUILT) ?? "";
  } catch {
    return "";
  }
}

function forgetBuilt() {
  if (built()) localStorage.removeItem(BUILT);
  the('[value="built"]', HTMLOptionElement).hidden = true;
  form.reset();
}

/** The terms are drawn once, or a file that was picked would be lost. */
async function settle() {
  const { side: seat, title } = the("h1", HTMLElement).dataset;
  const terms = the("#terms", HTMLElement);
  if (!seat || !title || !terms.hasAttribute("data-swap")) return;
  terms.removeAttribute("data-swap");
  keepSeat({ game, seat, token: link, title, waiting: true });
  const option = document.querySelector('[value="built"]');
  if (!(option instanceof HTMLOptionElement) || !built()) return;
  Object.assign(option, { hidden: false, selected: true });
  await offer(true);
}

async function follow() {
  const fault = token ? "" : await takeSeat().catch(() => _("Warumpire cannot be reached. Trying again…"));
  if (fault) the("#answer", HTMLElement).textContent = fault;
  else if (!document.hidden && !asking && !document.querySelector("[data-trying]") && (await ask())) await settle();
  setTimeout(follow, FOLLOW_EVERY);
}

form.addEventListener("change", () => {
  const noFile = the("select", HTMLSelectElement).value === "file" && !the('[type="file"]', HTMLInputElement).value;
  if (noFile) ask();
  else offer(false);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  offer(event.submitter !== null);
});

addEventListener("hashchange", () => location.reload());
follow();

// The pages around a game: lists of games, the new-game form, the seats and campaigns.

import { giveWayTo } from "./addresses.js";
import { enhance } from "./controls.js";
import { forgetSeat, linkTo, seats, tokenOf } from "./kept.js";
import { refresh, the } from "./live.js";
import { _ } from "./words.js";

const FOLLOW_EVERY = 2000;
const ASK_EVERY = 60_000;
const MOST_LISTED = 12;
const DOUBLE_CLICK = 1000;

/** @type {WeakMap<HTMLFormElement, number>} */
const sent = new WeakMap();

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  if (!form.hasAttribute("data-live")) return sendOnce(event, form);
  event.preventDefault(); // so that a refusal loses no file that was picked
  if (form.inert) return;
  const body = new FormData(form);
  form.inert = true;
  const refused = await refresh(form.action, { method: "POST", body });
  form.inert = false;
  if (refused) the("#answer", HTMLElement).scrollIntoView({ block: "nearest" });
});

/** A double click must not import, restore or delete twice. @param {Event} event @param {HTMLFormElement} form */
function sendOnce(event, form) {
  if (event.timeStamp - (sent.get(form) ?? -Infinity) < DOUBLE_CLICK) return event.preventDefault();
  sent.set(form, event.timeStamp);
}

document.querySelector("[data-reloads]")?.addEventListener("change", ({ target }) => {
  const url = new URL(location.href);
  if (target instanceof HTMLSelectElement) url.searchParams.set(target.name, target.value);
  giveWayTo(url.href);
});

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.readOnly) target.select();
});

/** Lead straight back to a seat that this browser has had. */
function offerOwnSeats() {
  for (const link of document.querySelectorAll("a")) {
    const { resume, as } = link.dataset;
    const own = seats().filter(({ game, seat }) => game === resume && (!as || seat === as));
    if (own.length === 1) Object.assign(link, { href: linkTo(own[0]), hidden: false });
  }
}

/** Nothing, if it is gone. @param {import("./kept.js").KeptSeat} seat */
async function standingOf(seat) {
  const unknown = { seat, status: "", over: false, yourMove: false };
  if (seat.waiting) return unknown;
  const reply = await fetch(`/play/${seat.game}/standing`, { headers: { Authorization: `Bearer ${tokenOf(seat)}` } }).catch(() => undefined);
  if (reply?.status === 403) forgetSeat(seat.token);
  if (reply?.status === 403 || reply?.status === 404) return undefined;
  return reply?.ok ? /** @type {typeof unknown} */ ({ ...(await reply.json()), seat }) : unknown;
}

/** @param {string} tag @param {object} [properties] */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** The host's page has every game already, and is only marked. @param {string} title the page's usual one */
async function listOwnSeats(title) {
  const found = (await Promise.all(seats().slice(0, MOST_LISTED).map(standingOf))).flatMap((each) => each ?? []);
  found.sort((a, b) => Number(b.yourMove) - Number(a.yourMove) || Number(a.over) - Number(b.over));
  for (const old of document.querySelectorAll("#own-seats li, .your-move")) old.remove();
  for (const { seat, status, yourMove } of found) {
    const mark = yourMove ? make("span", { className: "your-move", textContent: _("Your move") }) : "";
    const [link, words] = [make("a", { className: "card", href: linkTo(seat) }), make("span")];
    words.append(make("b", { textContent: seat.title }), " ", make("small", { textContent: status }));
    link.append(words, mark);
    document.getElementById("own-seats")?.appendChild(make("li")).append(link);
    const resume = yourMove && document.querySelector(`[data-resume="${CSS.escape(seat.game)}"]`);
    if (resume) Object.assign(resume, { href: linkTo(seat) }).before(mark);
    if (resume) resume.closest("details")?.setAttribute("open", "");
  }
  document.title = found.some((each) => each.yourMove) ? `● ${_("Your move")} · ${title}` : title;
  setTimeout(() => listOwnSeats(title), ASK_EVERY);
}

async function follow() {
  if (!document.hidden && (await refresh(location.href))) offerOwnSeats();
  setTimeout(follow, FOLLOW_EVERY);
}

/** A line on the level that is picked. @param {HTMLSelectElement} player */
function describe(player) {
  player.parentElement?.querySelector(".about")?.replaceChildren(player.selectedOptions[0]?.dataset.about ?? "");
}

for (const player of document.querySelectorAll("select")) {
  if (!player.matches(".player")) continue;
  player.addEventListener("change", () => describe(player));
  describe(player);
}
for (const form of document.forms) enhance(form);
for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
}
const taken = document.querySelector(`[data-seat="${CSS.escape(new URLSearchParams(location.search).get("take") ?? "")}"] a[target]`);
if (taken instanceof HTMLAnchorElement) giveWayTo(taken.href);
offerOwnSeats();
if (document.querySelector("[data-own-games]")) listOwnSeats(document.title);
if (document.querySelector("[data-follow]")) setTimeout(follow, FOLLOW_EVERY);

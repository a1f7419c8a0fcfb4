// The pages around a game: lists of games, the new-game form, the seats and campaigns.

import { giveWayTo } from "./addresses.js";
import { enhance } from "./controls.js";
import { linkTo, seats } from "./kept.js";
import { refresh, the } from "./live.js";

const FOLLOW_EVERY = 2000;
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

function listOwnSeats() {
  for (const seat of seats().slice(0, 5)) {
    const link = Object.assign(document.createElement("a"), { className: "card", href: linkTo(seat), textContent: seat.title });
    document.getElementById("own-seats")?.appendChild(document.createElement("li")).append(link);
  }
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
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
const taken = document.querySelector(`[data-seat="${CSS.escape(new URLSearchParams(location.search).get("take") ?? "")}"] a[target]`);
if (taken instanceof HTMLAnchorElement) giveWayTo(taken.href);
offerOwnSeats();
listOwnSeats();
if (document.querySelector("[data-follow]")) setTimeout(follow, FOLLOW_EVERY);

// A seat's page. The server draws each region, and this puts them in place and sends what is tapped.

import { giveWayTo, goTo } from "./addresses.js";
import { followAbsences } from "./away.js";
import { announceLosses, clearBanner } from "./banner.js";
import * as board from "./board.js";
import { followGuide, offerHint } from "./hints.js";
import { forgetSeat, keep, keepSeat, linkTo, recall, seats } from "./kept.js";
import { Line, Refusal, THINKING } from "./line.js";
import { the } from "./live.js";
import { noteIn } from "./notes.js";
import { openOrders, orderOf } from "./orders.js";
import { patch } from "./patch.js";
import { useBoard } from "./planning.js";
import { answerOf, ask, valuesIn } from "./question.js";
import { isReplaying, offerReplay } from "./replay.js";
import * as sheets from "./sheets.js";
import { _ } from "./words.js";

const REFUSAL_SHOWN = 6000;
const SETTLE = 200;
const LINES_AT_FIRST = 2;
/** @type {Record<string, (line: Line) => Promise<void>>} */
const SHEETS = { log: sheets.openLog, map: sheets.openMap, notes: sheets.openNotes, settings: sheets.openSettings };

const main = the("main", HTMLElement);
const game = main.dataset.game ?? "";
const token = location.hash.slice(1) || (seats().find((seat) => seat.game === game)?.token ?? "");
const kept = seats().find((seat) => seat.game === game && seat.token === token);
const lang = new URLSearchParams(location.search).get("lang") ?? kept?.lang;
const line = new Line(game, token, { news: (told) => isReplaying() || (news(told), away.heard(told)), trouble, shut });
const replay = offerReplay(line, (told) => (clearBanner(), news(told)));
const away = followAbsences(line, (since) => {
  // The question comes again afterwards, and until then leaves the camera free.
  the("#asked", HTMLElement).replaceChildren();
  board.take();
  replay(since);
});
let acting = false;
let refusedAt = -Infinity;

/** @param {string} message */
function trouble(message) {
  if (!message && performance.now() - refusedAt < REFUSAL_SHOWN) return;
  if (message && acting) sheets.refuseInSheet(message);
  Object.assign(the("#trouble", HTMLElement), { textContent: message, hidden: !message });
}

/** @param {unknown} error */
function reason(error) {
  return error instanceof Refusal ? error.message : _("There is no connection. Try again.");
}

/** @param {unknown} error */
function refuse(error) {
  if (sheets.refuseInSheet(reason(error))) return;
  trouble(reason(error));
  refusedAt = performance.now();
  setTimeout(() => trouble(""), REFUSAL_SHOWN);
}

function blank() {
  sheets.closeSheets();
  for (const region of document.querySelectorAll("[data-region]")) region.replaceChildren();
}

/** @param {Refusal} why */
function shut(why) {
  if (why.status === 403) forgetSeat(token); // a deleted game may be put back
  blank();
  main.hidden = true;
  trouble(token ? why.message : _("This browser has no seat in this game. Use the one in which you play, or open your seat's whole link."));
}

/** @param {import("./line.js").News} news */
function news({ regions = {}, seat, title }) {
  trouble("");
  main.hidden = false;
  if (seat && title) {
    keepSeat({ game, seat, token, title, lang });
    document.body.classList.toggle("watching", seat === "spectator");
  }
  const hadQuestion = document.querySelector(".question");
  let toldSecret = false;
  for (const [id, html] of Object.entries(regions)) {
    const region = the(`#${id}`, Element);
    const added = patch(region, html);
    if (region instanceof SVGElement) board.redrawn(id, added);
    if (id === "scores") announceLosses(added);
    if (id === "log" && added.length) showNews(region, added);
    if (id === "log") toldSecret = added.some((entry) => entry.querySelector(".secret"));
    added.find((each) => each.matches(".notice, .ending"))?.scrollIntoView({ block: "nearest" });
    added.filter((each) => each.matches(".question, .claims, .notice")).forEach(settle);
    for (const each of added) if (each instanceof HTMLFormElement && each.dataset.question) put(each);
  }
  if (!document.querySelector(".question")) board.take();
  if (line.query.as && hadQuestion && !toldSecret && canBePutDown(hadQuestion)) hold("");
}

/** A shared phone hides a side's secrets once that side has answered all that it took the phone for. @param {Element} before */
function canBePutDown(before) {
  const now = document.querySelector(".question");
  return !now || (now.matches('[data-kind="track"]') && now.getAttribute("data-question") !== before.getAttribute("data-question"));
}

/** A small screen shows only what has just happened. @param {Element} log @param {Element[]} added */
function showNews(log, added) {
  const isWhole = added.length === log.childElementCount;
  const played = added.filter((entry) => !entry.matches('[data-kind="players"]'));
  for (const old of log.querySelectorAll(".new")) old.classList.remove("new");
  for (const entry of isWhole ? played.slice(-LINES_AT_FIRST) : added) entry.classList.add("new");
  requestAnimationFrame(() => (log.scrollTop = log.scrollHeight));
}

/** A tap that was meant for what was there before must not land on this. @param {Element} fresh */
function settle(fresh) {
  fresh.classList.add("settling");
  setTimeout(() => fresh.classList.remove("settling"), fresh.matches(".question") ? SETTLE : 2 * SETTLE);
}

/** @param {HTMLFormElement} form */
async function put(form) {
  ask(
    form,
    game,
    (question, answer) => (clearBanner(), away.caughtUp(), line.send("answers", { question, answer }).then(() => "", reason)),
    (question, facts) => line.tryOut("running", question, facts).then((reply) => reply.text(), () => ""),
  );
  if (document.body.matches(".on-screen")) {
    useBoard(form, (tried) => line.tryOut("preview", form.dataset.question ?? "", tried).then((reply) => reply.json(), () => undefined));
    offerTip(form);
    followGuide(form);
    offerHint(form, () => line.read("hint", { question: form.dataset.question ?? "" }, THINKING).then(JSON.parse));
  }
  if (!document.querySelector("dialog[open]")) {
    scrollTo({ top: 0 });
    form.focus({ preventScroll: true });
  }
  const odds = form.querySelector("[data-odds]");
  const html = odds && (await line.read("odds", { question: form.dataset.question ?? "" }).catch(() => ""));
  if (odds && html?.trim()) patch(odds, html);
}

/** @param {HTMLFormElement} form */
function offerTip(form) {
  const tip = form.querySelector(".tip");
  const [rule, known] = [tip?.getAttribute("data-tip"), recall("tips") ?? []];
  tip?.toggleAttribute("hidden", known.includes(rule));
  tip?.querySelector("button")?.addEventListener("click", () => {
    keep("tips", [...known, rule]);
    tip.remove();
  });
}

/** On a shared phone, show one side's secrets or nobody's. @param {string} side */
function hold(side) {
  blank();
  line.query.as = side;
  line.connect();
}

/** @param {string} side @param {string} name */
function handTo(side, name) {
  the("#curtain-title", HTMLElement).textContent = _("Hand the phone to {side}", { side: name });
  the("#lift", HTMLElement).dataset.hold = side;
  sheets.openDialog("curtain");
}

/** @param {object} action */
function act(action) {
  return sendFromSheet("actions", { ...action, once: crypto.getRandomValues(new Uint32Array(3)).join("-") });
}

/** @param {string} route @param {object} body */
async function sendFromSheet(route, body) {
  if (acting) return;
  acting = true;
  try {
    await line.send(route, body);
    sheets.closeSheets();
  } finally {
    acting = false;
  }
}

/** The other player may have tapped something since the card was opened. @param {HTMLElement} button */
async function giveOrder(button) {
  const question = document.querySelector('[data-kind="track"]')?.getAttribute("data-question");
  if (!question) throw new Refusal(_("Something else is being settled. Try again after it."), 409);
  await sendFromSheet("answers", { question, answer: answerOf(button) });
  scrollTo({ top: 0 });
}

/** @param {string} route */
async function post(route) {
  const response = await line.post(route);
  if (route !== "export") return;
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: `game-${game}.warumpire` }).click();
}

/** It holds for this seat alone. @param {string} lang */
function speak(lang) {
  giveWayTo(linkTo({ game, token, lang, seat: "", title: "" }));
}

/** @param {HTMLElement} control */
async function tap(control) {
  const { dataset: data } = control;
  if (data.confirm && !confirm(data.confirm)) return;
  if (data.action?.includes('"carry-out"')) away.caughtUp();
  if (data.action) await act(JSON.parse(data.action));
  else if (data.show) the(`#${data.show}`, HTMLElement).scrollIntoView();
  else if (data.ordersFor) openOrders(control);
  else if (data.queue) await orderOf(control).then((order) => order && act(order));
  else if (data.notices) await sendFromSheet("notices", { wanted: data.notices === "true" });
  else if (data.language) speak(data.language);
  else if (data.answer && control.closest(".orders")) await giveOrder(control);
  else if (data.card || data.side) await sheets.openCard(line, data.card ?? data.side ?? "");
  else if (data.sheet) await SHEETS[data.sheet](line);
  else if (data.before) await sheets.showEarlier(line, control, data.before);
  else if (data.replay !== undefined) replay();
  else if (data.review !== undefined) await sheets.openReview(line, data.review);
  else if (data.report !== undefined) goTo(`/reports/${game}#${token}`);
  else if (data.unnote) await sendFromSheet("notes", { remove: data.unnote });
  else if (data.post) await post(data.post);
  else if (data.open) sheets.openDialog(data.open, data.at);
  else if (data.handTo) handTo(data.handTo, data.name ?? "");
  else if (data.hold !== undefined) hold(data.hold);
  else if (data.close !== undefined) sheets.closeSheets();
}

document.addEventListener("click", (event) => {
  const control = event.target instanceof Element && event.target.closest("button, [data-action], [data-notices]");
  if (!(control instanceof HTMLElement)) return;
  if (control.dataset.action || control.dataset.notices) event.preventDefault(); // a switch moves when the server says so
  tap(control).catch(refuse);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  if (form.id === "note") noteIn(form).then((note) => sendFromSheet("notes", note)).catch(refuse);
  if (form.matches("[data-reactions]")) act({ action: "standing", reactions: valuesIn(form) }).then(() => document.getElementById("reactions")?.removeAttribute("open"), refuse);
  if (!form.dataset.does) return;
  act({ action: form.dataset.does, ...valuesIn(form) }).then(() => form.reset(), refuse);
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.hasAttribute("data-at-once")) target.form?.requestSubmit(); // a number pad has no Enter
  if (target.name !== "unit") return;
  keep("unit", (line.query.unit = target.value));
  line.connect();
});

/** The browser lets the lock go whenever the page is hidden, and may refuse it to save the battery. */
function keepAwake() {
  // eslint-disable-next-line tscompat/tscompat -- older browsers do without
  if (!document.hidden && "wakeLock" in navigator) navigator.wakeLock.request().catch(() => {});
}

document.addEventListener("visibilitychange", keepAwake);
document.addEventListener("pointerup", keepAwake, { once: true }); // Safari wants a tap first
keepAwake();
addEventListener("hashchange", () => location.reload());
line.query.unit = ["in", "cm"].includes(recall("unit")) ? recall("unit") : "";
the(`[name="unit"][value="${line.query.unit}"]`, HTMLInputElement).checked = true;
if (lang && !location.search) speak(lang);
else line.connect();

// The page that owns Python. The app is in a frame, so that going from page to page restarts nothing.
// The address after the # is the frame's.

import { _, follow, megabytes } from "./language.js";
import { adopt, download, kept, site } from "./releases.js";

/** An unfinished game that was last played longer ago than this holds no update back. */
const IN_HAND_FOR = 12 * 60 * 60 * 1000;
const HOME = /^#\/$/;
/** @returns {Record<string, [string, string]>} */
const stops = () => ({
  unfit: [_("This browser cannot keep Warumpire. It needs an https address, a window that is not private, and at least Safari 16.4, Chrome 112 or Firefox 121."), _("Try again")],
  unfetched: [_("Warumpire could not be fetched. The first visit needs a connection, and some room."), _("Try again")],
  unstarted: [_("Warumpire could not start. Your games have not been touched. This browser may be too old."), _("Try again")],
  unsaved: [_("That could not be saved, so nothing has changed. This device may be full."), _("Go on")],
  replaced: [_("Warumpire is now open in another tab, with all of your games."), _("Use it here")],
});

const the = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const aside = /** @type {HTMLDialogElement} */ (the("#aside"));
const root = new URL("app", site).pathname;
/** @type {Worker | undefined} */
let worker;
/** @type {HTMLIFrameElement | undefined} */
let frame;
let shown = "";
/** The move under way. A form's request stands in for the plain one that the frame will make. @type {{posted?: Asked} | undefined} */
let leaving;

/** @param {string} [language] */
function speak(language) {
  follow(language);
  the("#about").textContent = _("An umpire for tabletop wargames.");
  the("#update span").textContent = _("An update is waiting for your game to end.");
  the("#update button").textContent = _("Update now");
  the("#aside button").textContent = _("‹ Back to the game");
  aside.setAttribute("aria-label", _("Beside the game"));
}

async function start() {
  speak();
  cover(_("Starting…"));
  if (!("serviceWorker" in navigator && "DecompressionStream" in window)) return stop("unfit");
  const isFirstVisit = !(await kept("in-use"));
  try {
    if (isFirstVisit) await download(fetching).then(adopt);
    await comeUnderService();
  } catch (error) {
    return stop("unfetched", String(error));
  }
  cover(isFirstVisit ? _("Setting up. Later starts are much quicker.") : _("Starting…"));
  const tabs = new BroadcastChannel(site);
  tabs.onmessage = () => stop("replaced");
  tabs.postMessage("opened");
  worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = fromWorker;
  worker.onerror = ({ message }) => stop("unstarted", message);
  // Whether it starts or not, as an update may be the cure. There may be no signal.
  const lookForMore = () => download().then(() => frame && considerUpdate(false), () => {});
  for (const type of ["message", "error"]) worker.addEventListener(type, lookForMore, { once: true });
  navigator.serviceWorker.onmessage = fromPages;
  addEventListener("message", (event) => event.origin === location.origin && fromPages(event));
  addEventListener("hashchange", () => {
    leaving = undefined;
    aside.close();
    frame?.contentWindow?.location.replace(wanted());
  });
}

async function comeUnderService() {
  const { serviceWorker: service } = navigator;
  if (service.controller) return;
  const taken = new Promise((resolve) => service.addEventListener("controllerchange", resolve));
  if (await service.getRegistration().then((found) => found?.scope === site && found.active)) location.reload(); // a forced reload goes round it
  await service.register("service_worker.js");
  await taken;
}

/** @param {string} status @param {number} [share] */
function cover(status, share) {
  the("#cover").hidden = false;
  the("#status").textContent = status;
  if (share === undefined) the("progress").removeAttribute("value");
  else the("progress").setAttribute("value", String(share));
}

/** @param {number} done @param {number} total */
function fetching(done, total) {
  cover(_("Fetching {done} of {total} MB, this once. It will then work with no signal.", { done: megabytes(done), total: megabytes(total) }), done / total);
}

/** @param {string} kind @param {string} [why] */
function stop(kind, why) {
  if (why) console.error(why);
  worker?.terminate();
  frame?.remove();
  worker = frame = undefined;
  aside.close();
  const [status, button] = stops()[kind];
  cover(why && kind !== "replaced" ? `${status} (${why.trim().split("\n").at(-1)})` : status);
  the("#cover").dataset.stopped = kind;
  the("progress").hidden = true;
  Object.assign(the("#again"), { hidden: false, textContent: button, onclick: kind === "unstarted" ? update : () => location.reload() });
}

function wanted() {
  return `${site}app${location.hash.startsWith("#/") ? location.hash.slice(1) : "/"}`;
}

/** @param {string} src */
function framed(src) {
  return Object.assign(document.createElement("iframe"), { src, title: "Warumpire", allow: "screen-wake-lock; clipboard-write; fullscreen" });
}

/** @param {MessageEvent} event */
function fromWorker({ data }) {
  if (data.stopped) stop(data.stopped, data.why);
  else if (data.fetching) fetching(data.fetching[0], data.fetching[1]);
  else if (data.file) save(new Response(data.file.piece, data.file));
  else if (frame) the("#cover").hidden = true;
  else document.body.append((frame = framed(wanted())));
}

/** @param {MessageEvent} event */
async function fromPages({ data, ports, source }) {
  if (data.asked) pass(data.asked, ports[0]);
  else if (data.go) go(/** @type {Window} */ (source), data.go, data.posted);
  else if (data.aside) openAside(data.aside);
  else if (data.fetched) save(await ask(data.fetched.address), data.fetched.name);
  else if (data.shown && source === frame?.contentWindow) mirror(data.shown);
}

/** @param {Asked} asked @param {MessagePort} port */
function pass(asked, port) {
  const posted = asked.whole && leaving?.posted?.target === asked.target && leaving.posted;
  if (posted) leaving = {};
  const sent = posted ? { ...posted, whole: true } : asked;
  // A browser adds this header only to what goes out on the network.
  worker?.postMessage({ asked: { ...sent, headers: [...sent.headers, ["accept-language", navigator.languages.join()]] } }, [port]);
}

/** @param {Window} page @param {string} address @param {Asked} [posted] */
function go(page, address, posted) {
  leaving = { posted };
  history.replaceState({ scrolled: frame?.contentWindow?.scrollY }, "");
  const isSamePage = address.includes("#") && address.split("#")[0] === page.location.href.split("#")[0];
  page.location.replace(posted && isSamePage ? address.split("#")[0] : address);
}

/** @param {string} address */
function ask(address) {
  return relay(new Request(address), root, [window]);
}

/** @param {{news: string, address: string, title: string, language: string}} page */
function mirror({ news, address, title, language }) {
  if (news === "arrived") speak(language);
  if (news === "arrived" && leaving && address !== shown) history.pushState(null, "", address);
  else if (address !== location.href) history.replaceState(history.state, "", address);
  if (news === "arrived") leaving = undefined;
  [shown, document.title] = [address, title];
  if (news !== "loaded") return;
  if (history.state?.scrolled) frame?.contentWindow?.scrollTo(0, history.state.scrolled);
  history.replaceState(null, "");
  the("#cover").hidden = true;
  if (isAt(/^#\/play\//)) navigator.storage.persist();
  considerUpdate(true);
}

/** @param {RegExp} path */
function isAt(path) {
  return path.test(location.hash);
}

/** A new tab would take the game from this one, so its page is put over it. @param {string} address */
function openAside(address) {
  if (address.startsWith(`${site}app/play/`)) return frame?.contentWindow && go(frame.contentWindow, address);
  aside.querySelector("iframe")?.remove();
  aside.append(framed(address));
  if (!aside.open) aside.showModal();
}

/** @param {Response} response @param {string} [name] */
async function save(response, name) {
  const [, given = ""] = /filename\*?=(?:UTF-8''|")([^"]*)/.exec(response.headers.get("content-disposition") ?? "") ?? [];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name || decodeURIComponent(given) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** It comes in on arriving at the home page, where nothing is half done. @param {boolean} hasJustArrived */
async function considerUpdate(hasJustArrived) {
  the("#update").hidden = true;
  if (!(await kept("waiting")) || !isAt(HOME)) return;
  /** @type {{over: boolean, played: string}[]} */
  const games = await (await ask("/api/games")).json();
  const isInHand = games.some(({ over, played }) => !over && Date.now() - Date.parse(played) < IN_HAND_FOR);
  if (!isAt(HOME)) return;
  if (isInHand) the("#update").hidden = false;
  else if (hasJustArrived) await update();
}

async function update() {
  cover(_("Updating…"));
  await adopt();
  location.reload();
}

the("#update button").addEventListener("click", update);
aside.addEventListener("close", () => aside.querySelector("iframe")?.remove());
start().catch((error) => stop("unfit", String(error)));

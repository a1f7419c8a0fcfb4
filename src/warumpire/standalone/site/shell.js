// The page that owns Python. The app is in a frame, so that going from page to page restarts nothing.
// The address after the # is the frame's.

import { adopt, download, kept, site } from "./releases.js";

/** An unfinished game that was last played longer ago than this holds no update back. */
const IN_HAND_FOR = 12 * 60 * 60 * 1000;
const HOME = /^#\/$/;
/** @type {Record<string, [string, string]>} */
const STOPS = {
  unfit: ["This browser cannot keep Warumpire. It needs an https address, a window that is not private, and at least Safari 16.4, Chrome 112 or Firefox 121.", "Try again"],
  unfetched: ["Warumpire could not be fetched. The first visit needs a connection, and some room.", "Try again"],
  unstarted: ["Warumpire could not start. Your games have not been touched. This browser may be too old.", "Try again"],
  unsaved: ["That could not be saved, so nothing has changed. This device may be full.", "Go on"],
  replaced: ["Warumpire is now open in another tab, with all of your games.", "Use it here"],
};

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

async function start() {
  if (!("serviceWorker" in navigator && "DecompressionStream" in window)) return stop("unfit");
  const isFirstVisit = !(await kept("in-use"));
  try {
    if (isFirstVisit) await download(fetching).then(adopt);
    await comeUnderService();
  } catch (error) {
    return stop("unfetched", String(error));
  }
  cover(isFirstVisit ? "Setting up. Later starts are much quicker." : "Starting…");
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
  cover(`Fetching ${(done / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB, this once. It will then work with no signal.`, done / total);
}

/** @param {string} kind @param {string} [why] */
function stop(kind, why) {
  if (why) console.error(why);
  worker?.terminate();
  frame?.remove();
  worker = frame = undefined;
  aside.close();
  const [status, button] = STOPS[kind];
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
  worker?.postMessage({ asked: posted ? { ...posted, whole: true } : asked }, [port]);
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

/** @param {{news: string, address: string, title: string}} page */
function mirror({ news, address, title }) {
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
  cover("Updating…");
  await adopt();
  location.reload();
}

the("#update button").addEventListener("click", update);
aside.addEventListener("close", () => aside.querySelector("iframe")?.remove());
start().catch((error) => stop("unfit", String(error)));

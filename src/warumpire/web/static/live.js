// Bringing a page's answer up to date in place. Only the server knows a rule.

import { goTo } from "./addresses.js";
import { refill } from "./patch.js";
import { _ } from "./words.js";

/** @type {AbortController | undefined} */
let pending;
/** What a region that follows the server last showed. @type {string | undefined} */
let followed;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function the(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * Fetch a page, and put its `data-swap` regions in place of ours. A later call overtakes this one.
 * @param {string} url
 * @param {RequestInit} [request]
 * @returns {Promise<boolean>} whether the page was changed
 */
export async function refresh(url, request) {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const answer = the("#answer", HTMLElement);
  answer.ariaBusy = "true";
  try {
    const response = await fetch(url, { ...request, signal });
    if (response.redirected && request?.method === "POST") return leaveFor(response.url);
    const isPage = response.headers.get("content-type")?.startsWith("text/html");
    if (!isPage) return complain(response.status < 500 ? (await response.json()).error : _("Warumpire failed on that."));
    swap(new DOMParser().parseFromString(await response.text(), "text/html"));
    complain("");
    return true;
  } catch {
    return !signal.aborted && complain(_("Warumpire cannot be reached, so this answer is out of date."));
  } finally {
    if (!signal.aborted) answer.ariaBusy = null;
  }
}

/** @param {string} url */
function leaveFor(url) {
  goTo(url);
  return false;
}

/** @param {string} message */
function complain(message) {
  const banner = the("#trouble", HTMLElement);
  banner.textContent = message;
  banner.hidden = !message;
  return false;
}

/** @param {Document} fresh */
function swap(fresh) {
  for (const region of document.querySelectorAll("[data-swap]")) {
    const news = fresh.getElementById(region.id);
    if (region.hasAttribute("data-follow") && news?.innerHTML === followed) continue;
    followed = news?.innerHTML;
    refill(region, [...(news?.childNodes ?? [])]);
  }
  const address = fresh.querySelector("[data-url]")?.getAttribute("data-url");
  if (address) history.replaceState(null, "", address);
}

/** @param {HTMLFormElement} form */
export function urlOf(form) {
  const pairs = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  return `${form.action}?${new URLSearchParams(pairs)}`;
}

/**
 * @param {() => unknown} act
 * @param {number} pause milliseconds of quiet to wait for
 */
export function afterPause(act, pause) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, pause);
  };
}

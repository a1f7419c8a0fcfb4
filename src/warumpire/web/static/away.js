// For a player who comes and goes: whose move it is, and what has happened meanwhile.

import { keep, recall } from "./kept.js";
import { the } from "./live.js";
import { patch } from "./patch.js";
import { _ } from "./words.js";

const ASK_EVERY = 60_000;
const LINES_AT_A_GLANCE = 12;

/** @param {import("./line.js").Line} line @param {(since: number) => void} watch */
export function followAbsences(line, watch) {
  const card = the("#missed", HTMLElement);
  let [title, key, latest, seen, isBack] = ["", "", 0, 0, true];

  /** @param {boolean} [yourMove] */
  function entitle(yourMove) {
    document.title = yourMove ? `● ${_("Your move")} · ${title}` : title;
  }

  function caughtUp() {
    patch(card, "");
    keep(key, (seen = latest));
  }

  /** What was written is left to be read afterwards. */
  function catchUp() {
    watch(seen);
    if (!card.querySelector(".said")) caughtUp();
  }

  /** @param {boolean} plays */
  async function showMissed(plays) {
    const since = seen;
    const html = await line.read("missed", { since: String(since) }).catch(() => undefined);
    if (html === undefined || since !== seen) return;
    patch(card, html);
    if (!card.childElementCount) caughtUp();
    else if (plays && card.querySelector("[data-catch-up]")) catchUp();
  }

  card.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    if (target.matches("[data-catch-up]")) catchUp();
    if (target.matches("[data-caught-up]")) caughtUp();
  });
  document.addEventListener("visibilitychange", () => (isBack = true));
  // A hidden page has given up its stream.
  setInterval(() => document.hidden && title && line.read("standing").then((told) => entitle(JSON.parse(told).yourMove), () => {}), ASK_EVERY);

  return {
    /** To play on is to have seen what came before. */
    caughtUp,
    /** @param {import("./line.js").News} news */
    heard(news) {
      if (!news.title) return;
      [title, key, latest] = [news.title, `seen.${line.game}.${news.seat}`, news.latest ?? 0];
      entitle(news.yourMove);
      if (news.seat === "shared") return;
      seen = Math.min(recall(key) ?? latest, latest);
      const isTooMuch = news.byPost && latest - seen > LINES_AT_A_GLANCE;
      if (latest > seen && (isBack || isTooMuch || card.childElementCount)) showMissed(isBack && Boolean(news.byPost));
      else caughtUp();
      isBack = false;
    },
  };
}

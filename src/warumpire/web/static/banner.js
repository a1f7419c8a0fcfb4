// A side's first score is the one that loses the game, so its fall is announced until the player acts.

import { the } from "./live.js";

const banner = the("#banner", HTMLElement);
/** @type {Map<string, number>} */
const before = new Map();

export function clearBanner() {
  banner.replaceChildren();
}

/** @param {Element[]} scores those that have changed */
export function announceLosses(scores) {
  for (const score of scores) {
    const [side, number] = [score.getAttribute("data-side") ?? "", score.querySelector("strong")];
    const now = Number(number?.textContent ?? NaN);
    const lost = (before.get(side) ?? now) - now;
    before.set(side, now);
    if (lost < 0) clearBanner();
    if (!(lost > 0)) continue;
    const told = Object.assign(document.createElement("b"), { className: score.matches(".first") ? "first" : "second" });
    told.textContent = `${score.querySelector("b")?.textContent} ▼ ${number?.parentElement?.textContent}`;
    banner.querySelector(`.${told.className}`)?.remove();
    banner.append(told);
  }
}

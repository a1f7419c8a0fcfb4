// A finished game, or what a player has missed. It plays itself through, and can be stepped along.

import { the } from "./live.js";
import { _ } from "./words.js";

const PACE = 1100;
const bar = the("#replay", HTMLElement);
const slider = the("#replay input", HTMLInputElement);
const playButton = the("#replay [data-play]", HTMLElement);

export const isReplaying = () => document.body.matches(".replaying");

/** @param {{moment: number, kind: string, side: string}[]} marks @param {number} last */
function drawTimeline(marks, last) {
  const ticks = marks.map(({ moment, kind, side }) => {
    const tick = Object.assign(document.createElement("i"), { className: `${kind} ${side}` });
    tick.style.left = `${(100 * moment) / (last || 1)}%`;
    return tick;
  });
  the("#timeline", HTMLElement).replaceChildren(...ticks);
}

/**
 * @param {import("./line.js").Line} line
 * @param {(news: {regions: Record<string, string>}) => void} show
 */
export function offerReplay(line, show) {
  let [timer, since] = [0, 0];
  const isPlaying = () => playButton.ariaPressed === "true";

  async function goTo(moment = Number(slider.value)) {
    clearTimeout(timer);
    slider.value = String(moment);
    const wanted = slider.value;
    const found = await line.read("moment", { number: wanted, since: String(since) }).then(JSON.parse, () => play(false));
    if (!found || wanted !== slider.value || !isReplaying()) return;
    slider.max = found.last;
    the("#replay output", HTMLElement).textContent = found.status;
    drawTimeline(found.timeline, found.last);
    show(found);
    if (wanted === slider.max && !since) play(false);
    if (isPlaying()) timer = setTimeout(() => (wanted === slider.max ? leave() : goTo(Number(wanted) + 1)), PACE);
  }

  function leave() {
    play(false);
    document.body.classList.remove("replaying");
    line.connect();
  }

  /** @param {boolean} on */
  function play(on) {
    clearTimeout(timer);
    Object.assign(playButton, { ariaPressed: String(on), textContent: on ? _("Pause") : _("Play") });
    if (on) goTo(slider.value === slider.max ? 0 : Number(slider.value) + 1);
  }

  /** @param {number} [moment] */
  function step(moment) {
    play(false);
    goTo(moment);
  }

  slider.addEventListener("input", () => step());
  document.addEventListener("visibilitychange", () => play(false));
  bar.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    if (target.dataset.by) step(Number(slider.value) + Number(target.dataset.by));
    if (target === playButton) play(!isPlaying());
    if (target.matches("[data-leave]")) leave();
  });
  /** @param {number} after the last line of the log that was seen, if not all is to be shown */
  return (after = 0) => {
    since = after;
    document.body.classList.add("replaying");
    slider.value = slider.max;
    play(true);
    slider.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  };
}

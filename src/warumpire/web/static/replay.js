// Stepping through a finished game.

import { the } from "./live.js";

const bar = the("#replay", HTMLElement);
const slider = the("#replay input", HTMLInputElement);

/**
 * @param {import("./line.js").Line} line
 * @param {(news: {regions: Record<string, string>}) => void} show
 */
export function offerReplay(line, show) {
  async function goTo(moment = Number(slider.value)) {
    slider.value = String(moment);
    const wanted = slider.value;
    const found = JSON.parse(await line.read("moment", { number: wanted }));
    if (wanted !== slider.value) return;
    slider.max = found.last;
    the("#replay output", HTMLElement).textContent = found.status;
    show(found);
  }

  slider.addEventListener("input", () => goTo());
  bar.addEventListener("click", ({ target }) => {
    const by = target instanceof HTMLElement && target.dataset.by;
    if (by) goTo(Number(slider.value) + Number(by));
    if (target instanceof HTMLElement && target.matches("[data-leave]")) {
      document.body.classList.remove("replaying");
      line.connect();
    }
  });
  return async () => {
    document.body.classList.add("replaying");
    await goTo(0);
    slider.focus();
  };
}

// Queuing an order: its sheet, and the tap on the table that says where to.

import { clearBanner } from "./banner.js";
import * as board from "./board.js";
import { the } from "./live.js";
import { closeSheets, show } from "./sheets.js";
import { _ } from "./words.js";

/** @param {HTMLElement} button */
export function openOrders(button) {
  show(button.closest(".ordered")?.querySelector("template")?.innerHTML ?? "");
}

/** Nothing, if the player turns to something else first. @param {HTMLElement} button @returns {Promise<object | undefined>} */
export async function orderOf(button) {
  const order = { action: "queue", ...JSON.parse(button.dataset.queue ?? "") };
  if (button.dataset.needsPlace === undefined) return order;
  closeSheets();
  const figures = board.all(`.figure[data-on="${CSS.escape(order.unit)}"]`);
  figures.forEach((figure) => figure.classList.add("pointed"));
  board.camera.show(figures.map(board.placeOf), 35);
  clearBanner();
  the("#banner", HTMLElement).append(Object.assign(document.createElement("b"), { textContent: _("Tap where to go") }));
  const at = await board.pickPoint();
  clearBanner();
  figures.forEach((figure) => figure.classList.remove("pointed"));
  return at && { ...order, to: [at.x, at.y].map((part) => Math.round(part * 10) / 10) };
}

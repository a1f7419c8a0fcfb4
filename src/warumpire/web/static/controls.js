// Steppers, and facts that exclude each other.

import { shown } from "./words.js";

const FRACTIONS = { "¼": " 1/4", "½": " 1/2", "¾": " 3/4" };

/** @param {HTMLFormElement} form */
export function enhance(form) {
  form.addEventListener("focusin", ({ target }) => {
    if (isStepped(target)) target.select();
  });
  form.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement && target.dataset.step)) return;
    const input = target.parentElement?.querySelector("input");
    if (input) step(input, Number(target.dataset.step));
  });
  form.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by || !isStepped(event.target)) return;
    event.preventDefault();
    step(event.target, by);
  });
  form.addEventListener("input", ({ target }) => {
    if (!isStepped(target)) return;
    if (target.closest(".count")) target.value = target.value.replace(/\D/g, "");
    showTypedUnit(target);
    clearAlternative(form, target);
  });
}

/** @param {unknown} target @returns {target is HTMLInputElement} */
function isStepped(target) {
  return target instanceof HTMLInputElement && target.closest(".stepper") !== null;
}

/** @param {HTMLInputElement} input @param {number} by */
function step(input, by) {
  const typed = input.value.replace(",", ".").replace(/[¼½¾]/, (mark) => Object(FRACTIONS)[mark]);
  const [, whole, over = 0, under = 1] = typed.match(/^\s*(-?[\d.]+(?![\d/]))?\s*(?:(\d+)\/(\d+))?/) ?? [];
  const stepped = Math.round(((Number(whole) || 0) + Number(over) / Number(under) + by) * 1000) / 1000;
  const [least, most] = [Number(input.dataset.least), Number(input.dataset.most)];
  const otherUnit = typed.match(/(?:^|[^c])(mm|m|ft)$/i)?.[1] ?? "";
  const cleared = stepped < least && input.placeholder; // only an optional fact has one
  input.value = cleared ? "" : shown(Math.min(Math.max(stepped, least), most)) + otherUnit;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A unit that is typed wins, so the box beside it must not say otherwise. @param {HTMLInputElement} input */
function showTypedUnit(input) {
  const unit = input.closest(".length")?.querySelector("select");
  if (unit && /cm/i.test(input.value)) unit.value = "cm";
  else if (unit && /in|pulg|["”″]/i.test(input.value)) unit.value = "in";
}

/** @param {HTMLFormElement} form @param {HTMLInputElement} changed */
function clearAlternative(form, changed) {
  for (const row of form.querySelectorAll("[data-instead-of]")) {
    const pair = [row.querySelector("input"), document.getElementById(row.getAttribute("data-instead-of") ?? "")];
    const other = pair.includes(changed) && pair.find((input) => input !== changed);
    if (other instanceof HTMLInputElement) other.value = "";
  }
}

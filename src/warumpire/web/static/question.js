// Answering a question: its facts, a player's own dice, and keeping what is half typed.

import { enhance } from "./controls.js";
import { keep, recall } from "./kept.js";

const SETTLE = 200; // or the second tap of a double tap would answer the next question

/** @param {Element} within @returns {Record<string, string | boolean>} */
export function valuesIn(within) {
  const named = [...within.querySelectorAll("input, select")].flatMap((control) => {
    if (control instanceof HTMLSelectElement) return [[control.name, control.value]];
    if (!(control instanceof HTMLInputElement) || (control.type === "radio" && !control.checked)) return [];
    return [[control.name, control.type === "checkbox" ? control.checked : control.value]];
  });
  return Object.fromEntries(named);
}

/** @param {Element} button */
function factsAround(button) {
  const within = button.closest("[data-facts]");
  const facts = within ? valuesIn(within) : {};
  for (const [name, unit] of Object.entries(facts).filter(([name]) => name.endsWith(".unit"))) {
    const length = name.slice(0, -".unit".length);
    if (!/[a-z"”″]/i.test(String(facts[length]))) facts[length] += ` ${unit}`;
    delete facts[name];
  }
  return facts;
}

/** @param {HTMLFormElement} form @param {Record<string, string | boolean>} values */
function restore(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = form.elements.namedItem(name);
    if (control) Object.assign(control, typeof value === "boolean" ? { checked: value } : { value });
  }
}

/** @param {HTMLFormElement} form @param {(answer: unknown) => void} answer */
function takeOwnDice(form, answer) {
  const pad = form.querySelector(".own-dice");
  const tapped = pad?.querySelector("input");
  if (!pad || !tapped) return;
  const number = Number(pad.getAttribute("data-number"));
  const faces = () => tapped.value.split(",").filter(Boolean).map(Number);

  function show() {
    const dice = faces().map((face) => pad?.querySelector(`[data-face="${face}"] svg`)?.cloneNode(true) ?? "");
    const blank = () => Object.assign(document.createElement("span"), { className: "die empty" });
    pad?.querySelector(".faces")?.replaceChildren(...dice, ...Array.from({ length: number - dice.length }, blank));
    pad?.querySelector("[data-faces]")?.toggleAttribute("disabled", dice.length < number);
  }

  pad.addEventListener("click", ({ target }) => {
    const { face, faces: enter } = (target instanceof Element && target.closest("button")?.dataset) || {};
    if (enter !== undefined) return answer(faces());
    if (face === undefined) return;
    if (number === 1) return answer([Number(face)]);
    tapped.value = String(face ? [...faces(), face].slice(0, number) : faces().slice(0, -1));
    tapped.dispatchEvent(new Event("input", { bubbles: true }));
    show();
  });
  show();
}

/**
 * @param {HTMLFormElement} form
 * @param {string} game
 * @param {(question: string, answer: unknown) => Promise<string>} send gives any refusal
 */
export function ask(form, game, send) {
  const id = form.dataset.question ?? "";
  const draft = `draft.${id.replace(/-\d+$/, "")}`; // one for each side

  /** @param {unknown} given */
  async function answer(given) {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const refusal = await send(id, given);
    if (!refusal) return; // it stays busy until the next question takes its place
    form.ariaBusy = null;
    const note = form.querySelector(".refused");
    if (note) Object.assign(note, { textContent: refusal, hidden: false }).scrollIntoView({ block: "nearest" });
  }

  const kept = recall(draft);
  if (kept?.game === game && kept.id === id) restore(form, kept.values);
  enhance(form);
  takeOwnDice(form, answer);
  form.addEventListener("input", () => keep(draft, { game, id, values: valuesIn(form) }));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("keydown", ({ key, target }) => {
    const done = target instanceof HTMLInputElement && target.closest("[data-facts]")?.querySelector(".primary");
    if (key === "Enter" && done instanceof HTMLElement) done.click();
  });
  form.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-answer]");
    if (button) answer({ ...factsAround(button), ...JSON.parse(button.getAttribute("data-answer") ?? "") });
  });
  form.classList.add("settling");
  setTimeout(() => form.classList.remove("settling"), SETTLE);
}

// Answering a question: its facts, a player's own dice, and keeping what is half typed.

import { enhance } from "./controls.js";
import { keep, recall } from "./kept.js";
import { _ } from "./words.js";

const MOST_SCORE = 4;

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
    if (/^[^a-z"”″]+$/i.test(String(facts[length]))) facts[length] += ` ${unit}`;
    delete facts[name];
  }
  return facts;
}

/** @param {Element} button */
export function answerOf(button) {
  const own = JSON.parse(button.getAttribute("data-answer") ?? "");
  const { card, ...facts } = factsAround(button);
  // On a card, only the first order takes the facts.
  return card ? { card, ...(button.closest(".offer") ? {} : facts), ...own } : { ...facts, ...own };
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

/** @param {HTMLFormElement} form */
function spendDice(form) {
  const dice = [...form.querySelectorAll("[data-pips]")];
  const [chosen, said] = [form.elements.namedItem("dice"), form.querySelector(".hand .small")];
  if (!(chosen instanceof HTMLInputElement) || !said) return;
  const [options, usual] = [[...form.querySelectorAll("[data-score]")], said.textContent];
  const faces = () => dice.filter((die) => die.ariaPressed === "true").map((die) => Number(die.getAttribute("data-pips")));
  const total = () => faces().reduce((sum, face) => sum + face, 0);
  chosen.value = "any";
  for (const die of dice) {
    die.addEventListener("click", () => {
      die.ariaPressed = String(die.ariaPressed !== "true");
      if (total() > MOST_SCORE) for (const other of dice) other.ariaPressed = String(other === die);
      chosen.value = faces().join("+") || "any";
      for (const option of options) option.toggleAttribute("hidden", total() > 0 && Number(option.getAttribute("data-score")) !== total());
      said.textContent = !total() ? usual : options.some((each) => !each.hasAttribute("hidden")) ? _("That makes {n}.", { n: total() }) : _("A {n} can activate nothing now.", { n: total() });
      form.dispatchEvent(new Event("narrowed"));
    });
  }
}

/** @param {HTMLFormElement} form @param {(facts: object) => Promise<string>} addUp */
function keepTotal(form, addUp) {
  const total = form.querySelector("output");
  if (!total) return;
  let latest = 0;
  const update = async () => {
    const turn = ++latest;
    const text = await addUp(factsAround(total));
    if (turn === latest) total.textContent = text;
  };
  form.addEventListener("input", update);
  update();
}

/** Digits tap dice, and Enter the main button. @param {HTMLFormElement} form @param {string} key @param {unknown} target */
function buttonFor(form, key, target) {
  if (target instanceof HTMLInputElement) return key === "Enter" && (target.closest("[data-facts]") ?? form).querySelector(".primary");
  if (/^\d$/.test(key)) return form.querySelector(`[data-face="${key}"]`);
  if (key === "Backspace") return form.querySelector('[data-face=""]');
  if (key !== "Enter" || target !== form) return null;
  return form.querySelector(form.querySelector(".tapped svg") ? "[data-faces]" : ".primary:not(details *)");
}

/**
 * @param {HTMLFormElement} form
 * @param {string} game
 * @param {(question: string, answer: unknown) => Promise<string>} send gives any refusal
 * @param {(question: string, facts: object) => Promise<string>} addUp gives a running total
 */
export function ask(form, game, send, addUp) {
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
  if (kept?.game === game && kept.id === id && form.dataset.kind !== "place") restore(form, kept.values);
  enhance(form);
  takeOwnDice(form, answer);
  spendDice(form);
  form.addEventListener("input", () => keep(draft, { game, id, values: valuesIn(form) }));
  keepTotal(form, (facts) => addUp(id, facts));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("keydown", ({ key, target }) => {
    const button = buttonFor(form, key, target);
    if (button instanceof HTMLElement) button.click();
  });
  form.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-answer]");
    if (button) answer(answerOf(button));
  });
}

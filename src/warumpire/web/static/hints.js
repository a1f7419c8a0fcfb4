// An answer that is shown on the question but not given: the expert's hint, or a guide's.

import { _ } from "./words.js";

/** @param {HTMLFormElement} form @param {() => Promise<{answer: any, why: string}>} fetchHint */
export function offerHint(form, fetchHint) {
  const [button, said] = [form.querySelector("[data-hint]"), form.querySelector(".hinted-why")];
  button?.addEventListener("click", async () => {
    if (!said) return;
    said.textContent = _("Thinking…");
    const hint = await fetchHint().catch(() => undefined);
    said.textContent = hint?.why ?? _("There is no hint just now.");
    if (!hint || !form.isConnected) return;
    const picked = show(form, hint.answer);
    picked?.closest(".actions")?.after(said); // or a phone could show only one of the two
    picked?.focus();
    said.scrollIntoView({ block: "nearest" });
  });
}

/** @param {HTMLFormElement} form */
export function followGuide(form) {
  const answer = JSON.parse(form.querySelector(".lesson")?.getAttribute("data-points-to") ?? "null");
  if (answer) (show(form, answer) ?? form.querySelector("[data-confirms]"))?.classList.add("hinted");
}

/** Gives the button that it rings, unless the answer is a place on the table. @param {HTMLFormElement} form @param {any} answer */
function show(form, answer) {
  for (const old of form.querySelectorAll(".hinted")) old.classList.remove("hinted");
  if (answer.to || answer.figures) return void form.dispatchEvent(new CustomEvent("wish", { detail: answer }));
  const { option, ...facts } = typeof answer === "string" ? { option: answer } : answer;
  for (const [name, value] of Object.entries(facts)) {
    Object.assign(form.elements.namedItem(name) ?? {}, typeof value === "boolean" ? { checked: value } : { value });
  }
  if (facts.dice) pickDice(form, String(facts.dice).split("+"));
  form.dispatchEvent(new Event("input"));
  const buttons = [...form.querySelectorAll("button")].filter((each) => each.dataset.answer);
  const picked = buttons.find((each) => JSON.parse(each.dataset.answer ?? "").option === option) ?? buttons[0];
  picked?.classList.add("hinted");
  return picked;
}

/** As the player would, so that he sees which are spent and can put them back. @param {HTMLFormElement} form @param {string[]} faces */
function pickDice(form, faces) {
  const dice = [...form.querySelectorAll("button")].filter((each) => each.dataset.pips);
  for (const die of dice) if (die.ariaPressed === "true") die.click();
  for (const face of faces) dice.find((each) => each.dataset.pips === face && each.ariaPressed !== "true")?.click();
}

// A hint: what the veteran bot would do, shown on the question but not given.

/** @param {HTMLFormElement} form @param {() => Promise<{answer: any, why: string}>} fetchHint */
export function offerHint(form, fetchHint) {
  const [button, said] = [form.querySelector("[data-hint]"), form.querySelector(".hinted-why")];
  button?.addEventListener("click", async () => {
    if (!said) return;
    said.textContent = "Thinking…";
    const hint = await fetchHint().catch(() => undefined);
    said.textContent = hint ? [show(form, hint.answer), hint.why].join(" ") : "There is no hint just now.";
  });
}

/** @param {HTMLFormElement} form @param {any} answer @returns {string} */
function show(form, answer) {
  if (answer.to) {
    form.dispatchEvent(new CustomEvent("wish", { detail: answer }));
    return "A veteran would pick the spot that is shown.";
  }
  const { option, ...facts } = typeof answer === "string" ? { option: answer } : answer;
  for (const [name, value] of Object.entries(facts)) {
    Object.assign(form.elements.namedItem(name) ?? {}, typeof value === "boolean" ? { checked: value } : { value });
  }
  form.dispatchEvent(new Event("input"));
  const buttons = [...form.querySelectorAll("button")].filter((each) => each.dataset.answer);
  const picked = buttons.find((each) => JSON.parse(each.dataset.answer ?? "").option === option) ?? buttons[0];
  picked?.classList.add("hinted");
  picked?.focus();
  return "A veteran would pick what is marked.";
}

// What has been typed in the house-rules page, which outlasts a search and a reload until it is saved.

import { keep, recall } from "./kept.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @typedef {[name: string, text: string, was?: string]} Change */

export const [BOOK, PAGE] = [":book", ":page"];

/** By the name of its field. @type {Map<string, Change>} */
export const unsaved = new Map();
/** What this tab last stored. */
let written = new Map(unsaved);
let keptAs = "";

/** Each rule set has its own. @param {string} set */
export function openUnsaved(set) {
  if (keptAs === `house.${set}`) return;
  keptAs = `house.${set}`;
  unsaved.clear();
  for (const change of stored()) unsaved.set(change[0], change);
  written = new Map(unsaved);
}

/** @returns {Change[]} */
function stored() {
  return recall(keptAs) ?? [];
}

/** Only what has changed in this tab is written, so that another tab's typing stays. */
function store() {
  const fresh = [...unsaved.values()].filter((change) => change !== written.get(change[0]));
  const others = stored().filter(([name, text]) => !fresh.some(([own]) => own === name) && (unsaved.has(name) || written.get(name)?.[1] !== text));
  keep(keptAs, [...others, ...fresh]);
  written = new Map(unsaved);
}

/** @returns {Field[]} */
export function fields() {
  return [.../** @type {NodeListOf<Field>} */ (document.querySelectorAll("#values [data-saved]"))];
}

/** @param {Field} field */
export function textOf(field) {
  return field instanceof HTMLInputElement && field.type === "checkbox" && !field.checked ? "" : field.value;
}

/** @param {string} name @param {string} text */
export function type(name, text) {
  const field = document.getElementById(name);
  if (field) unsaved.set(name, [name, text, name.includes(":") ? undefined : (unsaved.get(name)?.[2] ?? field.dataset.saved)]);
}

/** A check is of a particular value, so it does not hold for one that has been typed over. @param {Field} field */
function savedIn({ name, dataset }) {
  const key = name.endsWith(BOOK) && name.slice(0, -BOOK.length);
  return key && [...unsaved.keys()].some((each) => !each.includes(":") && `${each}.`.startsWith(`${key}.`)) ? "" : (dataset.saved ?? "");
}

export function showInFields() {
  const isTick = (/** @type {Field} */ field) => Number(field.type === "checkbox");
  for (const field of fields().sort((one, other) => isTick(one) - isTick(other))) {
    const saved = savedIn(field);
    const text = unsaved.get(field.name)?.[1] ?? saved;
    if (textOf(field) !== text) Object.assign(field, isTick(field) ? { checked: Boolean(text) } : { value: text });
    if (text === saved) unsaved.delete(field.name);
    field.classList.toggle("unsaved", unsaved.has(field.name));
  }
  store();
}

/** Each change goes with the text that it was based on, and each tick with the values that it was for. */
export function unsavedPairs() {
  const ticked = [...unsaved.keys()].filter((name) => name.endsWith(BOOK)).map((name) => `${name.slice(0, -BOOK.length)}.`);
  const seen = fields().filter(({ name }) => !name.includes(":") && !unsaved.has(name) && ticked.some((key) => `${name}.`.startsWith(key)));
  return [
    ...[...unsaved.values()].flatMap(([name, text, was]) => [[name, text], ...(was === undefined ? [] : [[`${name}:was`, was]])]),
    ...seen.map(({ name, dataset }) => [`${name}:was`, dataset.saved ?? ""]),
  ];
}

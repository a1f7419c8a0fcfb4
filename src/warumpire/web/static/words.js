// What scripts say, in the page's language. The page brings the translations with it.

/** @type {Record<string, string>} */
const TRANSLATIONS = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

/** @param {string} template @param {Record<string, string | number>} parts */
export function _(template, parts = {}) {
  return (TRANSLATIONS[template] ?? template).replace(/\{(\w+)\}/g, (_slot, name) => shown(parts[name]));
}

/** With the reader's decimal mark. @param {string | number} value */
export function shown(value) {
  return value.toLocaleString(document.documentElement.lang, { useGrouping: false });
}

/** @param {number} value */
export function inTenths(value) {
  return value.toLocaleString(document.documentElement.lang, { useGrouping: false, minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

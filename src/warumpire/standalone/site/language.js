// The shell's words, which the build puts into its page. It speaks as the app last did, or else as
// the browser asks.

const REMEMBERED = "warumpire.language";
/** By each language's tag. @type {Record<string, Record<string, string>>} */
const TRANSLATIONS = JSON.parse(document.getElementById("words")?.textContent ?? "{}");
const page = document.documentElement;

/** @param {string} wish */
function known(wish) {
  const tags = Object.keys(TRANSLATIONS);
  return tags.find((tag) => tag === wish) ?? tags.find((tag) => tag.split("-")[0] === wish.split("-")[0]);
}

/** @param {string} [tag] that of the app's page */
export function follow(tag) {
  try {
    if (tag) localStorage.setItem(REMEMBERED, tag);
    tag ??= localStorage.getItem(REMEMBERED) ?? "";
  } catch {
    // A browser that can store nothing must still be told so.
  }
  page.lang = [tag ?? "", ...navigator.languages].map(known).find(Boolean) ?? page.lang;
}

/** @param {string} template @param {Record<string, string>} parts */
export function _(template, parts = {}) {
  return (TRANSLATIONS[page.lang][template] ?? template).replace(/\{(\w+)\}/g, (_slot, name) => parts[name]);
}

/** @param {number} bytes */
export function megabytes(bytes) {
  return (bytes / 1e6).toLocaleString(page.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

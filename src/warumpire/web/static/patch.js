// Bringing a region up to date, and leaving alone whatever in it has not changed.

/** The HTML that each element arrived as. @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/** @param {string} html */
export function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

/**
 * @param {Element} region
 * @param {string} html
 * @returns {Element[]} the elements that are new
 */
export function patch(region, html) {
  const old = [...region.children];
  const holder = region instanceof SVGElement ? parsed(`<svg>${html}</svg>`).children[0] : parsed(html);
  const wanted = [...holder.children].map((fresh) => {
    const source = fresh.outerHTML;
    const same = old.findIndex((each) => sources.get(each) === source);
    sources.set(fresh, source);
    return same < 0 ? fresh : old.splice(same, 1)[0];
  });
  const added = wanted.filter((each) => !each.isConnected);
  for (const stale of old) {
    const heir = stale.id && added.find((each) => each.id === stale.id);
    if (heir && stale.hasAttribute("open")) heir.setAttribute("open", "");
    stale.remove();
  }
  wanted.forEach((each, index) => {
    if (region.children[index] !== each) region.insertBefore(each, region.children[index] ?? null);
  });
  return added;
}

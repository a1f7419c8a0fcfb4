// Making an element like a fresh one in place, so that focus, the caret and the keyboard stay put.

/** @param {Element} old @param {Element} fresh */
export function morph(old, fresh) {
  const names = new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()]);
  if (old instanceof HTMLDetailsElement) names.delete("open");
  const state = { value: Object(fresh).value, checked: Object(fresh).checked };
  for (const name of names) {
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
  if (!(old instanceof HTMLInputElement || old instanceof HTMLSelectElement)) return;
  if (old.type === "checkbox" || old.type === "radio") Object.assign(old, { checked: state.checked });
  else if (old.type !== "text" || old !== document.activeElement) old.value = state.value;
}

/** @param {Element} parent @param {Element} fresh */
function morphChildren(parent, fresh) {
  const spare = [...parent.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const at = spare.findIndex((each) => each.nodeName === node.nodeName && Object(each).id === Object(node).id);
    if (at < 0) return node;
    const [same] = spare.splice(at, 1);
    if (same instanceof Element && node instanceof Element) morph(same, node);
    else if (same.nodeValue !== node.nodeValue) same.nodeValue = node.nodeValue;
    return same;
  });
  for (const node of spare) node.remove();
  // Moving an element would blur it, so the others are put in around it.
  wanted.forEach((node, index) => {
    while (node.parentNode === parent && node.contains(document.activeElement) && parent.childNodes[index] !== node) {
      parent.childNodes[index].remove();
    }
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

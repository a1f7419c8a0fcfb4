// With no server, the pages are in a folder of some site, and are shown in a frame.

const { site } = document.documentElement.dataset;

/** @param {string} address */
function placed(address) {
  const { pathname, search, hash, href } = new URL(address, location.href);
  return !site || href.startsWith(`${site}app/`) ? href : `${site}app${pathname}${search}${hash}`;
}

/** Go to another of our pages, as a link would. @param {string} address */
export function goTo(address) {
  if (site) parent.postMessage({ go: placed(address) });
  else location.assign(address);
}

/** Put another of our pages in this one's place. @param {string} address */
export function giveWayTo(address) {
  location.replace(placed(address));
}

/** What to give someone else. @param {string} address */
export function shareable(address) {
  return site ? placed(address).replace(`${site}app/`, `${site}#/`) : address;
}

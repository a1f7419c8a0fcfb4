// With no server, the pages are in a folder of some site, and are shown in a frame.

const { site } = document.documentElement.dataset;

/** What to give `location`, for one of our pages. @param {string} address */
export function placed(address) {
  const { pathname, search, hash, href } = new URL(address, location.href);
  return !site || href.startsWith(`${site}app/`) ? href : `${site}app${pathname}${search}${hash}`;
}

/** What to give someone else. @param {string} address */
export function shareable(address) {
  return site ? placed(address).replace(`${site}app/`, `${site}#/`) : address;
}

// It serves the stored release, and passes the frames' navigations and pictures to the app. It keeps
// nothing in memory, as it may be stopped at any time. A new one must work with an older release.

importScripts("relay.js");

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = service.registration.scope;
const appRoot = new URL("app", site).pathname;

service.addEventListener("install", () => service.skipWaiting());
service.addEventListener("activate", (event) => event.waitUntil(service.clients.claim()));
service.addEventListener("fetch", (event) => {
  const { url } = event.request;
  const isDownload = url.startsWith(`${site}files/`) || url === `${site}release.json`;
  if (!isDownload && url.startsWith(`${location.origin}/`)) event.respondWith(respond(event.request));
});

/** @param {Request} request */
async function respond(request) {
  const { pathname, search, hash } = new URL(request.url);
  const isInSite = request.url.startsWith(site);
  const name = pathname.slice(isInSite ? new URL(site).pathname.length : 1) || "index.html";
  const file = await stored(name);
  if (file) return file;
  const isPage = pathname.startsWith(`${appRoot}/`);
  if (!isPage && (request.mode === "navigate" || !request.referrer.startsWith(`${site}app/`))) return fetch(request);
  const windows = await service.clients.matchAll();
  const shells = windows.filter(({ url }) => !url.startsWith(`${site}app/`));
  if (!shells.length) return Response.redirect(`${site}#${pathname.slice(appRoot.length)}${search}${hash}`, 303);
  return relay(request, appRoot, shells);
}

/** As releases.js keeps them. @param {string} name */
async function stored(name) {
  const cache = await caches.open(site);
  const release = await (await cache.match("in-use"))?.json();
  return release?.files[name] && cache.match(`files/${release.files[name].digest}`);
}

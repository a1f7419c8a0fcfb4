// The site's files, kept for use with no connection. Each is stored under its digest, so an update
// fetches only what has changed, and comes into use all at once.

/** A file with `modules` is unpacked when one of them is first imported. @typedef {{digest: string, size: number, type: string, modules?: string[], when?: "soon" | "on-use"}} SiteFile */
/** @typedef {{id: string, files: Record<string, SiteFile>}} Release */

export const site = new URL(".", import.meta.url).href;

/** @param {"in-use" | "waiting"} which @returns {Promise<Release | undefined>} */
export async function kept(which) {
  return (await (await caches.open(site)).match(site + which))?.json();
}

/** @param {SiteFile} file @param {(bytes: number) => void} arrived */
export async function stored({ digest, type }, arrived = () => {}) {
  const [cache, url] = [await caches.open(site), `${site}files/${digest}`];
  const known = await cache.match(url);
  if (known) return known;
  const { ok, status, body } = await fetch(url);
  if (!ok || !body) throw new Error(`HTTP ${status}`);
  const counted = new TransformStream({
    transform(piece, on) {
      arrived(piece.length);
      on.enqueue(piece);
    },
  });
  // The files come compressed, as not every host would do it. Gzip also notices any damage.
  const content = await new Response(body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const response = new Response(content, { headers: { "Content-Type": type } });
  await cache.put(url, response.clone());
  return response;
}

/** Fetch what is due of the newest release. If it is not the one in use, it then waits. @param {(done: number, total: number) => void} progress */
export async function download(progress = () => {}) {
  const [cache, inUse] = [await caches.open(site), await kept("in-use")];
  /** @type {Release} */
  const newest = await (await fetch(`${site}release.json`, { cache: "no-cache" })).json();
  const has = async (/** @type {SiteFile | undefined} */ file) => file && cache.match(`${site}files/${file.digest}`);
  const wanted = [];
  for (const [name, file] of Object.entries(newest.files)) {
    const isDue = !file.when || (file.when === "soon" ? inUse : await has(inUse?.files[name]));
    if (isDue && !(await has(file))) wanted.push(file);
  }
  let done = 0;
  const total = wanted.reduce((sum, { size }) => sum + size, 0);
  await Promise.all(wanted.map((file) => stored(file, (bytes) => progress((done += bytes), total))));
  if (newest.id === inUse?.id) await cache.delete(`${site}waiting`);
  else await cache.put(`${site}waiting`, new Response(JSON.stringify(newest)));
}

/** Put the waiting release into use, if there is one, and drop the files that it does not need. */
export async function adopt() {
  const [cache, release] = [await caches.open(site), await kept("waiting")];
  if (!release) return;
  await cache.put(`${site}in-use`, new Response(JSON.stringify(release)));
  const needed = ["in-use", `memory/${release.id}`, ...Object.values(release.files).map(({ digest }) => `files/${digest}`)];
  for (const { url } of await cache.keys()) if (!needed.includes(url.slice(site.length))) await cache.delete(url);
}

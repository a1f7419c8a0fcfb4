// Starting Python with the app imported. The imports take seconds, so a release's first start keeps
// an image of the memory that they leave, and later starts begin from that.

import { kept, site } from "./releases.js";

const TAR_BLOCK = 512;
const ENVIRONMENT = { HOME: "/tmp", PYTHONDONTWRITEBYTECODE: "1", PYDANTIC_DISABLE_PLUGINS: "1" };
const STANDARD_STREAMS = 3;
const LAYOUT = "X-Layout";

/** @returns {Promise<import("pyodide").PyodideAPI>} */
export async function startPython() {
  const cache = await caches.open(site);
  const key = `${site}memory/${(await kept("in-use"))?.id}`;
  const image = await cache.match(key);
  if (image) {
    try {
      const { python, layout } = await load({ _loadSnapshot: image.arrayBuffer() });
      if (layout === image.headers.get(LAYOUT)) return python;
    } catch (error) {
      console.warn("The image of Python's memory is of no use, and will be made again.", error);
    }
    await cache.delete(key);
  }
  const { python, layout } = await load({ _makeSnapshot: true });
  python.runPython("import gc; gc.disable(); from warumpire.standalone.start import prepare; prepare()");
  // A file that is open now would not be in a later start, where Python would close another in its place.
  if (/** @type {any} */ (python.FS).streams.slice(STANDARD_STREAMS).some(Boolean)) {
    console.warn("Python has a file open, so no image of its memory is kept.");
    return python;
  }
  const memory = /** @type {Uint8Array<ArrayBuffer>} */ (python.makeMemorySnapshot());
  cache.put(key, new Response(memory, { headers: { [LAYOUT]: layout } })).catch(() => {}); // there may be no room
  return python;
}

/**
 * An image holds the addresses of compiled libraries. They are loaded before Python runs, so that
 * they land in the same place each time, and `layout` tells whether they did.
 * @param {object} options
 */
async function load(options) {
  const packages = fetch(`${site}packages.tar`).then((reply) => reply.arrayBuffer());
  /** @type {[typeof import("pyodide"), any]} */
  const [{ loadPyodide }, runtime] = await Promise.all([import(`${site}pyodide/pyodide.mjs`), import(`${site}pyodide/pyodide.asm.mjs`)]);
  let [paths, layout] = [[""], ""];

  /** @this {any} Emscripten's module */
  function onRuntimeInitialized() {
    for (const path of paths) this.loadDynamicLibrary(path, { global: false, nodelete: true }, {});
    layout = `${this._malloc(1)} ${this.wasmTable.length}`;
    if (this.INITIAL_MEMORY) this.growMemory(this.INITIAL_MEMORY); // to hold the image
  }

  const python = await loadPyodide({
    ...options,
    indexURL: `${site}pyodide/`,
    env: { ...ENVIRONMENT },
    fsInit: async (FS) => void (paths = untar(FS, await packages, (path) => path.endsWith(".so"))),
    createPyodideModule: (settings) => runtime.default(Object.assign(settings, { onRuntimeInitialized })),
  });
  untar(python.FS, await packages, (path) => !paths.includes(path)); // not sooner, as Pyodide would list them
  return { python, layout };
}

/**
 * Python's own would take a second. Gives the paths of the files that it wrote.
 * @param {any} FS @param {ArrayBuffer} archive @param {(path: string) => boolean} isWanted
 */
export function untar(FS, archive, isWanted = () => true) {
  const [bytes, decoder, paths] = [new Uint8Array(archive), new TextDecoder(), /** @type {string[]} */ ([])];
  const field = (/** @type {number} */ start, /** @type {number} */ length) => decoder.decode(bytes.subarray(start, start + length)).split("\0", 1)[0];
  for (let at = 0; bytes[at]; ) {
    const path = ["", field(at + 345, 155), field(at, 100)].join("/").replace("//", "/");
    const size = parseInt(field(at + 124, 12), 8);
    at += TAR_BLOCK;
    if (!path.endsWith("/") && isWanted(path)) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
      paths.push(path);
    }
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  return paths;
}

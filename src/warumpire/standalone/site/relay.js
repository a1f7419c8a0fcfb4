// Asking the app, which runs in the shell's worker. The service worker and the frames both do.

/** `whole` is for a navigation, whose reply may be a file to save. @typedef {{method: string, target: string, headers: string[][], body: ArrayBuffer, whole: boolean}} Asked */
/** @typedef {{status?: number, headers?: [string, string][], piece?: Uint8Array<ArrayBuffer>, more?: boolean}} Told */

/** @param {Request} request @param {string} root @returns {Promise<Asked>} */
async function askedBy(request, root) {
  const { pathname, search } = new URL(request.url);
  const target = (pathname.startsWith(`${root}/`) ? pathname.slice(root.length) : pathname) + search;
  return { method: request.method, target, headers: [...request.headers], body: await request.arrayBuffer(), whole: request.mode === "navigate" };
}

/**
 * @param {Request} request
 * @param {string} root the path that the app's pages are under
 * @param {{postMessage: (message: any, options: {transfer: Transferable[]}) => void}[]} shells only the one that is in use replies
 * @returns {Promise<Response>}
 */
async function relay(request, root, shells) {
  const [{ signal }, asked] = [request, await askedBy(request, root)];
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    for (const shell of shells) {
      const { port1: port, port2 } = new MessageChannel();
      /** @type {ReadableStreamDefaultController} */
      let pieces;
      const stream = new ReadableStream({ start: (controller) => (pieces = controller), cancel: hangUp });

      function hangUp() {
        port.postMessage("hang up");
        port.onmessage = null;
        globalThis.removeEventListener("pagehide", hangUp);
      }

      function abort() {
        if (!port.onmessage) return;
        hangUp();
        pieces.error(signal.reason);
        reject(signal.reason);
      }

      signal.addEventListener("abort", abort);
      if ("document" in globalThis) addEventListener("pagehide", hangUp);
      port.onmessage = (/** @type {MessageEvent<Told>} */ { data: { status, headers = [], piece, more } }) => {
        const placed = headers.map(([name, value]) => [name, name === "location" && value[0] === "/" ? location.origin + root + value : value]);
        if (status) resolve(new Response([204, 304].includes(status) ? null : stream, { status, headers: /** @type {HeadersInit} */ (placed) }));
        if (piece?.length) pieces.enqueue(piece);
        if (more !== false) return;
        pieces.close();
        hangUp();
      };
      shell.postMessage({ asked }, { transfer: [port2] });
    }
  });
}

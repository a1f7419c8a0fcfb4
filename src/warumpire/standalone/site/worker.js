// Python, and the app in it. No reply leaves here until all that led to it is stored.

import { startPython, untar } from "./python.js";
import { kept, site, stored } from "./releases.js";
import { Folder, openStore, Replaced } from "./storage.js";

const DATA = "/data";

const started = start();
started.then(() => postMessage({ ready: true }), (error) => postMessage({ stopped: "unstarted", why: String(error) }));
addEventListener("message", async ({ data, ports: [port] }) => serve(await started, data.asked, port));

async function start() {
  const [store, python] = await Promise.all([openStore(site), startPython()]);
  const folder = new Folder(python.FS, DATA, store);
  const take = python.pyimport("warumpire.standalone.start").start(DATA, site, (/** @type {string} */ module) => fetchPart(python.FS, module));
  return { take, folder };
}

/** @param {any} FS @param {string} module */
async function fetchPart(FS, module) {
  const part = Object.values((await kept("in-use"))?.files ?? {}).find(({ modules }) => modules?.includes(module));
  if (!part) return false;
  let done = 0;
  try {
    const file = await stored(part, (bytes) => postMessage({ fetching: [(done += bytes), part.size] }));
    untar(FS, await file.arrayBuffer());
    return true;
  } finally {
    postMessage({ ready: true });
  }
}

/** @param {Awaited<typeof started>} app @param {Asked} asked @param {MessagePort} port */
async function serve({ take, folder }, { method, target, headers, body, whole }, port) {
  /** @type {Told} */
  let head = {};
  let isOver = false;

  /** @param {number} status @param {string} headers */
  async function begin(status, headers) {
    head = { status, headers: JSON.parse(headers) };
  }

  /** @param {any} bytes @param {boolean} more */
  async function write(bytes, more) {
    const told = { ...head, piece: bytes.toJs(), more };
    [head, isOver] = [{}, !more];
    await folder.save().catch(stop);
    port.postMessage(whole && !more ? shownOrSaved(told) : told);
  }

  const task = take(JSON.stringify([method, target, headers]), new Uint8Array(body), begin, write);
  const own = task.copy(); // awaiting a task gives it up
  let isRunning = true;
  port.onmessage = () => isRunning && !isOver && own.cancel();
  try {
    await task;
  } catch (error) {
    if (!own.cancelled()) console.error(error);
    if (!isOver) port.postMessage({ status: 500, more: false });
  } finally {
    isRunning = false;
    own.destroy();
    port.close();
  }
}

/** Not every browser saves a file that a service worker sends, so the shell does. @param {Told} told */
function shownOrSaved(told) {
  const headers = new Headers(told.headers);
  if (!headers.has("content-disposition")) return told;
  postMessage({ file: told });
  return { status: 204, more: false };
}

/** What is in memory is ahead of what is stored, so nothing more may be shown. @param {unknown} error */
function stop(error) {
  postMessage({ stopped: error instanceof Replaced ? "replaced" : "unsaved", why: String(error) });
  return new Promise(() => {});
}

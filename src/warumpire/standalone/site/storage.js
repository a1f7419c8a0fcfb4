// The data folder, kept in IndexedDB. Files are stored in blocks, so an answer costs only what it
// changed. The tab that opened the store last owns it, and any other's writing is refused.

const BLOCK = 16_384;

export class Replaced extends Error {}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function committed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Replaced());
  });
}

/** Take the store over, and read it. @param {string} name */
export async function openStore(name) {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => ["blocks", "owner"].forEach((store) => opening.result.createObjectStore(store));
  const [database, owner] = [await result(opening), crypto.randomUUID()];
  const transaction = database.transaction(["blocks", "owner"], "readwrite");
  const store = transaction.objectStore("blocks");
  transaction.objectStore("owner").put(owner, "tab");
  const [keys, blocks] = await Promise.all([result(store.getAllKeys()), result(store.getAll()), committed(transaction)]);
  return { database, owner, keys: /** @type {[string, number][]} */ (keys), blocks };
}

export class Folder {
  /** By name, each file as it was last stored. @type {Map<string, {node: object, size: number}>} */
  #stored = new Map();
  /** The blocks that each file's node has had written since. @type {Map<object, Set<number>>} */
  #written = new Map();
  /** @type {Promise<unknown>} */
  #saved = Promise.resolve();

  /** @param {any} FS Emscripten's @param {string} path @param {Awaited<ReturnType<typeof openStore>>} store */
  constructor(FS, path, { database, owner, keys, blocks }) {
    this.FS = FS;
    this.path = path;
    this.database = database;
    this.owner = owner;
    FS.mkdir(path);
    // The last blocks come first, so that each file grows once.
    for (const [index, [name, number]] of [...keys.entries()].reverse()) {
      const file = FS.open(`${path}/${name}`, this.#stored.has(name) ? "r+" : "w");
      FS.write(file, blocks[index], 0, blocks[index].length, number * BLOCK);
      this.#stored.set(name, { node: file.node, size: file.node.usedBytes });
      FS.close(file);
    }
    const write = FS.write;
    FS.write = (/** @type {any} */ file, /** @type {any[]} */ ...rest) => {
      const length = write(file, ...rest);
      if (file.path.startsWith(`${path}/`)) this.#note(file.node, rest[3] ?? file.position - length, length);
      return length;
    };
  }

  /** @param {object} node @param {number} start @param {number} length */
  #note(node, start, length) {
    const numbers = this.#written.get(node) ?? new Set();
    for (let number = Math.floor(start / BLOCK); number * BLOCK < start + length; number++) numbers.add(number);
    this.#written.set(node, numbers);
  }

  /** It settles once every change so far is on the disk. After one failure, it always fails. */
  save() {
    const changes = this.#changes();
    if (changes.length) this.#saved = this.#saved.then(() => this.#commit(changes));
    return this.#saved;
  }

  #changes() {
    /** @type {((blocks: IDBObjectStore) => void)[]} */
    const changes = [];
    const dropFrom = (/** @type {string} */ name, /** @type {number} */ number) =>
      changes.push((blocks) => blocks.delete(IDBKeyRange.bound([name, number], [name, Infinity])));
    const before = this.#stored;
    this.#stored = new Map();
    for (const name of this.FS.readdir(this.path)) {
      const { node } = this.FS.lookupPath(`${this.path}/${name}`);
      if (!this.FS.isFile(node.mode)) continue;
      const [size, old] = [node.usedBytes, before.get(name)];
      this.#stored.set(name, { node, size });
      const sameUpTo = old && old.node === node ? Math.min(old.size, size) : 0;
      if (old?.node !== node || old?.size !== size) {
        dropFrom(name, Math.floor(sameUpTo / BLOCK));
        this.#note(node, sameUpTo, size - sameUpTo);
      }
      for (const number of this.#written.get(node) ?? []) {
        const block = node.contents?.slice(number * BLOCK, Math.min((number + 1) * BLOCK, size));
        if (block?.length) changes.push((blocks) => blocks.put(block, [name, number]));
      }
    }
    for (const name of before.keys()) if (!this.#stored.has(name)) dropFrom(name, 0);
    this.#written.clear();
    return changes;
  }

  /** @param {((blocks: IDBObjectStore) => void)[]} changes */
  #commit(changes) {
    const transaction = this.database.transaction(["blocks", "owner"], "readwrite", { durability: "strict" });
    const owner = transaction.objectStore("owner").get("tab");
    owner.onsuccess = () => {
      if (owner.result !== this.owner) return transaction.abort();
      for (const change of changes) change(transaction.objectStore("blocks"));
    };
    return committed(transaction);
  }
}

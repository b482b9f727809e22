// The database file in IndexedDB, as numbered blocks and a revision. See companion/storage/mirrored.py.
// Its name has the site's path, since sites on one host share their storage.
import {dropSnapshot} from "./snapshot.js";

const NAME = `ttr-companion ${new URL("..", import.meta.url).pathname}`;
const STORE = "file";
const REVISION = "revision";
let database = null;
let hasWorked = false;
let onLost = (_duringATap) => {};

// `listener` is called when only a reload can bring storage back. See recovery.js.
export function whenLost(listener) {
  onLost = listener;
}

// Finds such a loss before a tap does.
export const probe = () => transact("readonly", () => {}, false);

export function read(unless) {
  return transact("readonly", (store, reply) => {
    if (reply.revision === unless) return;
    store.getAll(blocksFrom(0)).onsuccess = (event) => { reply.blocks = event.target.result; };
  });
}

// The check and the write are one transaction, so two tabs cannot both step from one revision.
export function write(revision, pythonBlocks, count) {
  const blocks = pythonBlocks.toJs({dict_converter: Array.from});
  return transact("readwrite", (store, reply) => {
    reply.saved = reply.revision === revision;
    if (!reply.saved) return;
    for (const [number, block] of blocks) store.put(block, number);
    store.delete(blocksFrom(count));
    store.put(revision + 1, REVISION);
  });
}

export function keep(name, pythonBytes) {
  const content = pythonBytes.toJs();
  return transact("readwrite", (store) => store.put(content, name));
}

export const kept = () => transact("readonly", (store, reply) => {
  const names = IDBKeyRange.lowerBound("");
  store.getAllKeys(names).onsuccess = ({target}) => { reply.names = target.result; };
});

export const fetchKept = (name) => transact("readonly", (store, reply) => {
  store.get(name).onsuccess = ({target}) => { reply.content = target.result; };
});

export const drop = (name) => transact("readwrite", (store) => store.delete(name));

const blocksFrom = (number) => IDBKeyRange.bound(number, Infinity);

async function transact(mode, work, duringATap = true) {
  try {
    const transaction = await begin(mode);
    const store = transaction.objectStore(STORE);
    const reply = {};
    store.get(REVISION).onsuccess = (event) => {
      reply.revision = event.target.result ?? 0;
      work(store, reply);
    };
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => {
        hasWorked = true;
        resolve(reply);
      };
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    database?.close();
    database = null;
    // Storage that has never worked on this page would only make it reload for ever.
    if (error?.name === "UnknownError" && hasWorked) return new Promise(() => onLost(duringATap));
    // The estimate of free space does not show a full phone, so the snapshot may be in the way.
    if (error?.name === "QuotaExceededError" && await dropSnapshot().catch(() => false)) {
      return transact(mode, work, duringATap);
    }
    return {failure: error?.name ?? "AbortError"};
  }
}

async function begin(mode) {
  // "strict" completes only once the data is on the disk.
  const start = () => database.transaction(STORE, mode, {durability: "strict"});
  try {
    return start();
  } catch {
    // Not opened yet, or closed by the browser while the phone slept.
    database = await open();
    return start();
  }
}

function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

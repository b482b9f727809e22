// A copy of Python's memory with the app already imported, which spares later starts that work.
// The phone makes it for itself. It holds no game, and the app starts without it too.
import {addSql, download, downloadExtensions, loadPython, write} from "./interpreter.js";

const CACHE = `ttr-companion snapshot ${new URL("..", import.meta.url)}`;
const TRIES = `ttr-companion tries ${new URL("..", import.meta.url)}`, MOST_TRIES = 2;
const ROOM_NEEDED = 500e6; // it must never take the space that games need
// Both folders are named after their contents, so no other version can meet this snapshot.
const key = (folder) => `${import.meta.url}?${folder}`;

export async function makeSnapshot(folder) {
  // Making it takes twice the memory, and an older phone may end the page for that at every start.
  const tries = Number(await (await caches.match(`${key(folder)}&tries`, {cacheName: TRIES}))?.text() ?? 0);
  if (tries >= MOST_TRIES) return;
  await dropSnapshot();
  const {quota, usage} = await navigator.storage?.estimate?.() ?? {};
  if (quota - usage < ROOM_NEEDED) return;
  await caches.delete(TRIES);
  await (await caches.open(TRIES)).put(`${key(folder)}&tries`, new Response(String(tries + 1)));
  let layout;
  const python = await loadLinked(folder, {_makeSnapshot: true}, (_module, found) => { layout = found; });
  addSql(python, await download(`${folder}sql.pack`));
  python.runPython("import companion.phone.snapshot; companion.phone.snapshot.prepare()");
  const snapshot = new Response(python.makeMemorySnapshot(), {headers: {layout}});
  await (await caches.open(CACHE)).put(key(folder), snapshot);
  await caches.delete(TRIES);
}

export async function findSnapshot(folder) {
  try {
    return await caches.match(key(folder), {cacheName: CACHE});
  } catch {
    return undefined;
  }
}

export function restore(folder, snapshot) {
  const memory = snapshot.arrayBuffer();
  let size;
  const options = {_loadSnapshot: memory.then((bytes) => { size = bytes.byteLength; return bytes; })};
  return loadLinked(folder, options, (module, layout) => {
    if (layout !== snapshot.headers.get("layout")) throw new Error("the snapshot does not fit");
    module.growMemory(size); // Pyodide itself restores only what fits its first memory
  });
}

export const dropSnapshot = async () => caches.delete(CACHE);

// A snapshot has the extensions' data but not their code. So they are linked before Python first
// runs, which puts them at the same addresses each time; `onLinked` is told where they end.
function loadLinked(folder, options, onLinked) {
  const extensions = downloadExtensions(folder);
  async function createPyodideModule(settings) {
    const [{default: create}, files] = await Promise.all([import(`${folder}pyodide.asm.mjs`), extensions]);
    let layout;
    settings.onRuntimeInitialized = () => {
      for (const [path, content] of files) {
        write(settings, path, content);
        settings.loadDynamicLibrary(path, {nodelete: true}, {});
      }
      layout = `${settings._malloc(1 << 16)} ${settings.wasmTable.length}`;
    };
    const module = await create(settings);
    onLinked(module, layout);
    return module;
  }
  return loadPython(folder, [], {...options, createPyodideModule});
}

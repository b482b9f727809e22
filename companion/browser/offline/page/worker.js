// Runs the app's Python, off the page's thread. A second worker of this kind makes the snapshot.
import * as blocks from "./blocks.js";
import {addSql, download, downloadExtensions, loadPython, unpack} from "./interpreter.js";
import {networksIn} from "./networks.js";
import * as photos from "./photos.js";
import {dropSnapshot, findSnapshot, makeSnapshot, restore} from "./snapshot.js";

const flet = {}; // Flet's Python imports this as `flet_js`, and adds `start_connection` and `send`
const host = {ask: (request) => postMessage({request}), photos}; // the app adds `onStatus`

blocks.whenLost((duringATap) => host.ask(duringATap ? "reloadAfterTap" : "reload"));

self.onmessage = ({data}) => {
  if (data instanceof Uint8Array) flet.send(data);
  else if (data.status) host.onStatus(data.status);
  else if (data.photo) photos.keep(data.photo);
  else if (data.probe) blocks.probe();
  else if (data.makeSnapshot) makeSnapshot(data.folder).catch(console.warn).finally(close);
  else start(data).then((restored) => postMessage({restored}), (error) => postMessage({failure: error.message}));
};

async function start({folder, reader, address, language}) {
  host.networks = networksIn(reader);
  host.languages = [language];
  host.site = address.split(/[?#]/)[0];
  const snapshot = await findSnapshot(folder);
  try {
    await run(folder, address, snapshot);
  } catch (error) {
    if (!snapshot) throw error;
    console.warn(error);
    await dropSnapshot();
    return start({folder, reader, address, language});
  }
  return Boolean(snapshot);
}

host.keptLanguages = async () => {
  const files = await self.caches?.open(`ttr-companion ${new URL(".", host.site)}`).then((cache) => cache.keys()).catch(() => []);
  return (files ?? []).map(({url}) => url.match(/language-(\w+)\.zip/)?.[1] ?? "").join(" ");
};

async function run(folder, address, snapshot) {
  const python = await (snapshot ? restore(folder, snapshot) : loadPython(folder, downloadExtensions(folder)));
  performance.mark("Python loaded");

  // A part is numpy, sql or a language's code. Home needs only the last, and only one of those.
  const libraries = {numpy: "numpy.zip", sql: "sql.pack"}, added = {};
  const place = (part) => part in libraries ? folder + libraries[part] : `language-${part}.zip`;
  host.fetchPart = (part) => added[part] ??= download(place(part)).then(
    (archive) => { (part === "sql" ? addSql : unpack)(python, archive); return true; },
    () => { delete added[part]; return false; },
  );
  if (host.languages[0] !== "en" && !await host.fetchPart(host.languages[0])) host.languages = [];
  if (snapshot) {
    await host.fetchPart("sql");
    python.runPython("companion.phone.snapshot.wake()");
    performance.mark("Python restored");
  }

  flet.documentUrl = address;
  python.registerJsModule("flet_js", flet);
  await python.runPythonAsync("import companion.phone.browser as entry");
  performance.mark("app imported");
  python.globals.get("entry").run(host, blocks);
  await flet.start_connection((packet) => {
    const bytes = packet.toJs();
    postMessage(bytes, [bytes.buffer]);
  });
  performance.mark("Python ready");
}

// Keeps one whole, checked copy of the app, and serves it with or without a connection.
// The build puts RELEASE above: the page's text, and each file's path, size, checksum and renderer.
// An optional file, of a language or the ticket reader, is kept only once the page has asked for it,
// and from then on in each version.

const HOME = registration.scope;
const CACHE = `ttr-companion ${HOME}`;
const RENDERER = new URL(location.href).searchParams.get("renderer");
// Browsers insist on these types, and not every host knows them.
const TYPES = {js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm"};

// With the checksum in its key, a file is shared by the versions that have it and by no other.
const FILES = RELEASE.files
  .filter((file) => !file.renderer || file.renderer === RENDERER)
  .map((file) => ({...file, url: HOME + file.path, key: `${HOME}${file.path}?${file.sha256}`}));

// A failed install discards this version, so one that is half fetched never runs.
addEventListener("install", (event) => {
  // The first visit starts without what can come later; the page's "check" then fetches that.
  const first = !registration.active;
  event.waitUntil(wanted().then((files) => fill(first ? tell : quiet, files.filter((file) => !(first && file.later)))));
});
addEventListener("activate", (event) => event.waitUntil(prune().then(() => clients.claim())));

addEventListener("message", (event) => {
  if (event.data === "take over") skipWaiting();
  if (event.data === "check") {
    event.waitUntil(wanted().then((files) => fill(tell, files)).then(tellReady));
  }
  if (event.data === "reader") event.waitUntil(fetchReader());
});

addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  const file = FILES.find((candidate) => candidate.url === url);
  if (url === HOME || url === `${HOME}index.html`) {
    const headers = {"Content-Type": "text/html; charset=utf-8"};
    event.respondWith(new Response(RELEASE.page, {headers}));
  } else if (file) {
    const coming = () => file.optional ? fill(quiet, [file]) : arriving.get(file.key);
    const late = async () => await coming()?.then(() => find(file), () => null) ?? fetch(event.request);
    event.respondWith(find(file).then((reply) => reply ?? late()));
  } else if (url.startsWith(`${HOME}flutter-`) && url.endsWith(".woff2")) {
    // Flutter waits for fonts that the site does not have; a poor signal must not hold it up.
    event.respondWith(new Response(null, {status: 404}));
  }
});

const find = (file) => caches.match(file.key, {cacheName: CACHE, ignoreVary: true}).catch(() => null);

const quiet = (_news) => {};
const READER = FILES.filter((file) => file.path.startsWith("reader-"));

async function tellReady() {
  if ((await Promise.all(READER.map(find))).every(Boolean)) await tell({reader: 100});
  await tell({offline: "ready"});
}

// The app is ready offline without it, so a failure here is no news of that.
async function fetchReader() {
  const progress = ({percent}) => percent && tell({reader: Math.min(percent - percent % 10, 90)});
  await tell({reader: await fill(progress, READER).then(() => 100, () => null)});
}

async function wanted() {
  const kept = await caches.open(CACHE).then((cache) => cache.keys()).catch(() => []);
  const inUse = (file) => kept.some(({url}) => url.includes(`/${file.path.split("/").pop()}?`));
  return FILES.filter((file) => !file.optional || inUse(file));
}

// The downloads under way, so that a file which the page wants meanwhile is fetched only once.
const arriving = new Map();

// Fetches whatever the cache lacks. An update does so without a word to the open pages.
async function fill(say, files) {
  try {
    const cache = await caches.open(CACHE);
    const kept = new Set((await cache.keys()).map((request) => request.url));
    const missing = files.filter((file) => !kept.has(file.key));
    const total = missing.reduce((sum, file) => sum + file.size, 0);
    let arrived = 0, percent = 0;
    const count = (bytes) => {
      arrived += bytes;
      const now = Math.floor(100 * arrived / total);
      if (now > percent) say({percent: now});
      percent = now;
    };
    const keep = (file) => download(file, count).then((reply) => cache.put(file.key, reply));
    for (const file of missing.filter(({key}) => !arriving.has(key))) {
      arriving.set(file.key, keep(file).finally(() => arriving.delete(file.key)));
    }
    await Promise.all(missing.map((file) => arriving.get(file.key)));
  } catch (error) {
    await say({offline: error.name === "QuotaExceededError" ? "full" : "interrupted"});
    throw error;
  }
}

async function download(file, count) {
  const reply = await fetch(file.url, {cache: "no-store"});
  const reader = reply.clone().body.getReader();
  const chunks = [];
  for (let step = await reader.read(); !step.done; step = await reader.read()) {
    chunks.push(step.value);
    count(step.value.length);
  }
  const content = await new Blob(chunks).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const sha256 = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (sha256 !== file.sha256) throw new Error(`${file.path} is not the file that was built`);

  // The host's own reply is better where it will do: the browser keeps compiled code beside it.
  const type = TYPES[file.path.split(".").pop()];
  const given = reply.headers.get("Content-Type") ?? "";
  if (!type || given.includes(type.split("/")[1])) return reply;
  return new Response(content, {headers: {"Content-Type": type}});
}

async function prune() {
  if (registration.installing || registration.waiting) return; // a still newer version's files
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (!FILES.some((file) => file.key === request.url)) await cache.delete(request);
  }
}

async function tell(news) {
  for (const page of await clients.matchAll({includeUncontrolled: true})) {
    if (page.url.startsWith(HOME)) page.postMessage(news);
  }
}

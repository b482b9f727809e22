// The page's side of the service worker: the first download, and new versions.
import {report} from "./status.js";

const CHECK_EVERY_MS = 60 * 60 * 1000;
let registration;
let kept = false;
let onWhole = (_value) => {};

// Returns once the app can start: from its copy or, if none can be kept, from the network.
export async function keepOffline(renderer, onPercent) {
  if (!isSecureContext) return report({offline: "insecure"});
  let workers;
  try {
    workers = navigator.serviceWorker;
    registration = await workers.getRegistration();
  } catch {
    return report({offline: "unsupported"});
  }
  let failure = "interrupted";
  workers.onmessage = ({data}) => {
    if ("reader" in data) return report(data);
    if (data.offline === "ready") onWhole();
    failure = data.offline ?? failure;
    if (data.offline) report({offline: failure});
    else if (!registration?.active) onPercent(data.percent);
  };
  const register = () => workers.register(`service-worker.js?renderer=${renderer}`, {updateViaCache: "none"});

  // A registration further up the path is another site's.
  if (registration?.active && registration.scope === new URL(".", location.href).href) {
    register().catch(() => {});
  } else {
    try {
      registration = await register();
    } catch (error) {
      return report({offline: error.name === "TypeError" ? "interrupted" : "unsupported"});
    }
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    if (!await activated(worker)) return report({offline: failure});
    report({fetched: true});
  }
  kept = true;
  watchForUpdates(workers);
}

// Returns once the copy is whole, which may be never.
export function fetchTheRest() {
  if (kept) registration.active.postMessage("check");
  return new Promise((resolve) => { onWhole = resolve; });
}

export function fetchReader() {
  if (kept) registration.active.postMessage("reader");
}

// On a connection that may cost money, the ticket reader waits for its first use.
export function fetchReaderUnlessMetered() {
  const attempt = () => {
    const {saveData, type} = navigator.connection ?? {};
    if (!saveData && type !== "cellular") fetchReader();
  };
  addEventListener("online", attempt);
  attempt();
}

function activated(worker) {
  return new Promise((resolve) => {
    const look = () => {
      if (!worker || worker.state === "redundant") resolve(false);
      else if (worker.state === "activated") resolve(true);
    };
    worker?.addEventListener("statechange", look);
    look();
  });
}

function watchForUpdates(workers) {
  const running = registration.active;
  // The new version is either waiting, or already taken up by another tab.
  const look = () => report({update: Boolean(registration.waiting) || registration.active !== running});
  const follow = () => registration.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", follow);
  workers.addEventListener("controllerchange", look);
  follow();
  look();

  const check = () => { if (!document.hidden) registration.update().catch(() => {}); };
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  setInterval(check, CHECK_EVERY_MS);
  check();
}

export async function update() {
  const worker = registration.waiting;
  worker?.postMessage("take over");
  await activated(worker);
  location.reload();
}

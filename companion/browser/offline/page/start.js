// The page's start: get a copy of the app, start Python and Flutter side by side, then fetch the rest.
import {keepAwake} from "./awake.js";
import {chooseRenderer, startFlutter} from "./flutter.js";
import {install} from "./install.js";
import {fetchReader, fetchReaderUnlessMetered, fetchTheRest, keepOffline, update} from "./offline.js";
import {makeSnapshot, startPython} from "./python.js";
import {reconnect} from "./recovery.js";
import * as splash from "./splash.js";
import {askToPersist} from "./status.js";

const SNAPSHOT_AFTER_MS = 5000; // the first taps come before it
const REQUESTS = {
  update,
  install,
  fetchReader,
  stayAwake: () => keepAwake(true),
  allowSleep: () => keepAwake(false),
  reload: () => reconnect(false),
  reloadAfterTap: () => reconnect(true),
};
const folder = (name) => new URL(document.documentElement.dataset[name], location.href).href;

// Flutter stops repainting in a page that comes back from the back-forward cache.
addEventListener("pageshow", (event) => { if (event.persisted) location.reload(); });

try {
  const renderer = chooseRenderer();
  await keepOffline(renderer, splash.showDownload);
  splash.showStart();
  performance.mark("page ready");
  let hideSplash;
  const drawn = new Promise((resolve) => { hideSplash = resolve; }).then(splash.hide);
  const [restored] = await Promise.all([
    startPython(folder("python"), folder("reader"), {...REQUESTS, hideSplash}),
    startFlutter(folder("flutter"), renderer),
    drawn,
  ]);
  performance.mark("Home drawn");
  askToPersist();
  await fetchTheRest();
  fetchReaderUnlessMetered();
  if (!restored) setTimeout(makeSnapshot, SNAPSHOT_AFTER_MS, folder("python"));
} catch (error) {
  splash.showFailure(error);
}

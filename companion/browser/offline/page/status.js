// What the page knows and Home tells. companion/phone/browser_device.py reads it.
import {canStayAwake} from "./awake.js";
import {lostATap} from "./recovery.js";

const status = {
  installed: Boolean(navigator.standalone) || matchMedia("(display-mode: standalone)").matches,
  ios: "standalone" in navigator && navigator.maxTouchPoints > 0,
  stays_awake: canStayAwake,
  lost_a_tap: lostATap,
  online: navigator.onLine,
};
let listener = (_status) => {};

export function report(news) {
  if (Object.entries(news).every(([name, value]) => status[name] === value)) return;
  listener(JSON.stringify(Object.assign(status, news)));
}

for (const change of ["online", "offline"]) addEventListener(change, () => report({online: navigator.onLine}));

export function watchStatus(callback) {
  listener = callback;
  listener(JSON.stringify(status));
}

export const askToPersist = () => navigator.storage?.persist?.().then((persisted) => report({persisted})).catch(() => {});

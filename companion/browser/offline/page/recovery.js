// When WebKit's network process dies, as it may while a phone sleeps, the page loses IndexedDB until
// it is reloaded. The window's name is the one thing sure to outlast both.
const UNSAVED = "ttr-unsaved";

export const lostATap = window.name === UNSAVED;
if (lostATap) window.name = "";

export function reconnect(duringATap) {
  if (duringATap) window.name = UNSAVED;
  location.reload();
}

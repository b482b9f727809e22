// Keeps the screen on during a game, where the browser allows it.

// In a home-screen app the lock does nothing before iOS 18.4, the release that brought `Iterator`.
export const canStayAwake = "wakeLock" in navigator && !(navigator.standalone && !globalThis.Iterator);

let wanted = false;
let lock = null;
let queue = Promise.resolve();

export function keepAwake(awake) {
  wanted = awake;
  // A refusal, such as in battery saving, only means that the screen sleeps as usual.
  queue = queue.then(apply).catch(() => {});
}

async function apply() {
  const held = lock && !lock.released;
  if (wanted && !held && !document.hidden) lock = await navigator.wakeLock?.request("screen");
  if (!wanted && held) await lock.release();
}

// The browser lets go whenever the page is hidden, and Safari may want a touch before it agrees.
for (const type of ["visibilitychange", "pointerup"]) {
  document.addEventListener(type, () => keepAwake(wanted), true);
}

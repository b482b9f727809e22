// The cover that is shown until the app has drawn.
const splash = document.getElementById("splash");
const bar = splash.querySelector("progress"), retry = splash.querySelector("button");
const words = splash.querySelector("span"), cause = splash.querySelector("small");
const PATIENCE_MS = 60_000; // Pyodide hangs if its WebAssembly does not compile
let deadline;

export function showDownload(percent) {
  bar.hidden = false;
  bar.value = percent / 100;
  words.textContent = say("Fetching the app, once only: {percent}%").replace("{percent}", percent);
}

export function showStart() {
  bar.hidden = true; // moving, it would take time from the start
  words.textContent = say("Starting…");
  deadline = setTimeout(() => {
    words.textContent = say("The app is taking too long to start. Close other apps or update this browser, then try again. Your games are untouched.");
    retry.hidden = false;
  }, PATIENCE_MS);
}

export function showFailure(error) {
  console.error(error);
  clearTimeout(deadline);
  words.textContent = say("The app could not start. Check the connection; your games are untouched.");
  cause.textContent = String(error?.message ?? error).trim().split("\n").pop();
  bar.hidden = true;
  retry.hidden = false;
}

export function hide() {
  clearTimeout(deadline);
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(() => resolve(splash.remove())));
  });
}

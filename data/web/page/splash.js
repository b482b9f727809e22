// The cover that is shown until the app has drawn.
const splash = document.getElementById("splash");
const [bar, words, retry] = ["progress", "span", "button"].map((tag) => splash.querySelector(tag));

export function showDownload(percent) {
  bar.value = percent / 100;
  words.textContent = `Fetching the app, once only: ${percent}%`;
}

export function showStart() {
  bar.removeAttribute("value");
  words.textContent = "Starting…";
}

export function showFailure(error) {
  console.error(error);
  const cause = String(error?.message ?? error).trim().split("\n").pop();
  words.textContent = `The app could not start (${cause}). Your games are untouched.`;
  bar.hidden = true;
  retry.hidden = false;
}

export function hide() {
  requestAnimationFrame(() => requestAnimationFrame(() => splash.remove()));
}

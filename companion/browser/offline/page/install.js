// Putting the app on the home screen, where a browser does not clear its games.
import {askToPersist, report} from "./status.js";

let offer;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = event;
  report({can_prompt: true});
});

// An offer is good for one prompt. After it, Home gives the steps until the browser offers again.
export function install() {
  report({can_prompt: false});
  offer.prompt().catch(() => {});
}

// Browsers are readier to promise storage to an installed app.
addEventListener("appinstalled", () => {
  report({installed: true});
  askToPersist();
});

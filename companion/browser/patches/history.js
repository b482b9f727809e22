// Flet can only add to the browser's history, so Back would replay every screen ever shown.
// This keeps the history a stack: going to an address that is already in it returns to that entry.
(() => {
  const push = history.pushState.bind(history);
  const whole = (url) => new URL(url, document.baseURI).href;
  const STORED = "ttr-trail";
  let trail = JSON.parse(sessionStorage.getItem(STORED) ?? "[]");
  let returning = false;
  const waiting = [];

  history.pushState = (state, title, url) => {
    if (returning) {
      waiting.push([state, title, url]);
      return;
    }
    const here = trail.indexOf(location.href);
    trail = here < 0 ? [location.href] : trail.slice(0, here + 1);
    const earlier = trail.indexOf(whole(url));
    if (earlier === trail.length - 1) return;
    if (earlier >= 0) {
      returning = true;
      history.go(earlier - (trail.length - 1));
      return;
    }
    // A sheet is not a place to come back to.
    if (location.href.endsWith("?sheet")) {
      trail.pop();
      history.replaceState(state, title, url);
    } else {
      push(state, title, url);
    }
    trail.push(whole(url));
    sessionStorage.setItem(STORED, JSON.stringify(trail));
  };

  addEventListener("popstate", (event) => {
    if (!returning) return;
    // The app asked for this step, so it must not hear of it as a press of Back.
    event.stopImmediatePropagation();
    returning = false;
    for (const [state, title, url] of waiting.splice(0)) history.pushState(state, title, url);
  });

  // A new visit in this tab starts a new trail; a reload or a step through history keeps it.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type === "navigate") {
    trail = [];
    sessionStorage.removeItem(STORED);
  }
})();

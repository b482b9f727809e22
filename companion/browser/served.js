// Flet's start-up script reads this object, and Flet's server adds to it in the page.
window.flet = {multiView: false, webRenderer: "auto"};
flet.flutterAppLoaded = new Promise((resolve) => { flet.flutterAppResolve = resolve; });

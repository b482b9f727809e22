// The build puts this into the page, so that it runs even if no other file arrives.
// It is written for any browser, so that an old one is told so before it fetches the app.
var folders = document.documentElement.dataset;

function stop(words, canRetry) {
  document.querySelector("#splash span").textContent = window.say ? say(words) : words;
  document.querySelector("button").hidden = !canRetry;
}
function isRecent() {
  try {
    return Boolean(new Function("class Pyodide { static {} }"));
  } catch (_error) {
    return false;
  }
}
function load(address, type) {
  var script = document.createElement("script");
  script.src = address;
  script.type = type;
  script.async = false;
  script.onerror = function () { stop("The app did not arrive. Check the connection.", true); };
  document.head.appendChild(script);
}
if (window.sayAll) sayAll();
if (!isRecent()) {
  stop("This browser is too old for the app. It needs iOS 16.4 or later, or an up-to-date Chrome or Firefox.");
} else if (!window.WebAssembly) {
  stop("The app needs WebAssembly, which this browser has turned off. On an iPhone, exclude this site from Lockdown Mode.");
} else {
  load(folders.flutter + "flutter.js", "text/javascript");
  load(folders.app + "start.js", "module");
}

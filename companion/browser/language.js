// Picks the page's language, and words the page in it. It follows `texts.js`, and is written for
// any browser, since it also tells an old one that it is too old.
var pageLanguage = (function () {
  var wanted = [].concat(navigator.languages || navigator.language);
  try {
    var chosen = JSON.parse(localStorage.getItem("flutter.ttr-companion.language"));
    if (chosen) {
      wanted.unshift(chosen);
      // A server then knows it before its first screen.
      document.cookie = "ttr-language=" + chosen + "; path=/; max-age=34560000; samesite=lax";
    }
  } catch (_error) {
    // Storage is blocked.
  }
  for (var n = 0; n < wanted.length; n++) {
    var code = String(wanted[n]).split("-")[0].toLowerCase();
    if (PAGE_TEXTS.hasOwnProperty(code)) return code;
  }
  return "en";
})();

function say(text) {
  return PAGE_TEXTS[pageLanguage][text] || text;
}

function sayAll() {
  document.documentElement.lang = pageLanguage;
  var parts = document.querySelectorAll("[data-say], progress");
  for (var n = 0; n < parts.length; n++) {
    var label = parts[n].getAttribute("aria-label");
    if (label) parts[n].setAttribute("aria-label", say(label));
    else parts[n].textContent = say(parts[n].textContent);
  }
}

// Over plain HTTP a browser has no navigator.clipboard, which is all that Flutter knows.
/** @type {{clipboard?: object}} */ (navigator).clipboard ??= {
  async writeText(text) {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    // Safari copies only while something is selected.
    const mark = document.body.appendChild(document.createElement("span"));
    mark.textContent = text;
    mark.style.cssText = "position: fixed; opacity: 0; -webkit-user-select: text; user-select: text";
    getSelection().selectAllChildren(mark);
    addEventListener("copy", fill, {capture: true, once: true});
    document.execCommand("copy");
    removeEventListener("copy", fill, true);
    mark.remove();
  },
};

// Flutter stops repainting after its websocket reconnects, and phones reconnect whenever they wake.
// So a lost connection covers the screen and reloads the page as soon as the server answers.
// The game and the place in it come back from the database.
(() => {
  // Forget Flet's session, so that every load starts from what is stored.
  for (const name of Object.keys(sessionStorage)) {
    if (name.includes("flet")) sessionStorage.removeItem(name);
  }

  let lost = false;
  let answers = () => Promise.resolve(false);
  const whilePicking = () => window.picking ?? Promise.resolve(); // see picker.js
  window.isConnected = () => answers();

  async function reloadWhenReachable() {
    try {
      const reply = await fetch("manifest.json", {cache: "no-store", signal: AbortSignal.timeout(3000)});
      if (reply.ok) return whilePicking().then(() => location.reload());
    } catch {
      // Still unreachable.
    }
    setTimeout(reloadWhenReachable, 500);
  }

  const liftSplash = () => requestAnimationFrame(() => document.getElementById("splash").remove());

  function onLost() {
    if (lost) return;
    lost = true;
    document.getElementById("lost").hidden = false;
    // The pause keeps a server that refuses the socket from causing a reload storm.
    setTimeout(reloadWhenReachable, 300);
  }

  // A phone can wake with a socket that is dead and never says so.
  function checkOnReturn(socket) {
    let deadline;
    const waiting = [];
    const tell = (alive) => {
      clearTimeout(deadline);
      if (!alive) onLost();
      for (const resolve of waiting.splice(0)) resolve(alive);
    };
    answers = () => new Promise((resolve) => {
      waiting.push(resolve);
      clearTimeout(deadline);
      if (lost || socket.readyState !== WebSocket.OPEN) return tell(false);
      deadline = setTimeout(tell, 3000, false);
      socket.send("ping");
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) clearTimeout(deadline);
      else if (socket.readyState !== WebSocket.CONNECTING) answers();
    });
    socket.addEventListener("close", () => tell(false));
    socket.addEventListener("message", (event) => {
      if (event.data !== "pong") return;
      event.stopImmediatePropagation();
      tell(true);
    });
  }

  window.WebSocket = class extends WebSocket {
    constructor(address, ...rest) {
      super(navigator.standalone ? `${address}?standalone` : address, ...rest);
      checkOnReturn(this);
      this.addEventListener("open", (event) => { if (lost) event.stopImmediatePropagation(); });
      // The first message only opens the session. Until the second, Flet shows a white page.
      let heard = 0;
      this.addEventListener("message", () => { if (++heard === 2) setTimeout(liftSplash, 100); });
    }
  };

  // A page restored from the back-forward cache has the same repainting fault.
  addEventListener("pageshow", (event) => { if (event.persisted) location.reload(); });
})();

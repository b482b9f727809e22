// Flet's file picker cannot open the camera, shrink a picture or refuse a large file. When the app
// asks it for a made-up file type, this script picks instead. It hands Flet the file, a small copy
// of a photo, or an empty file whose name is the refusal.
{
  // As in companion/photo/findings.py, and companion/files/backup.py.
  const MAX_BYTES = 50e6, MAX_PIXELS = 80e6, MAX_JPEG_PIXELS = 210e6, MAX_WEBP_PIXELS = 25e6, SIDE = 1600, HAND_SIDE = 2400;
  const MAX_BACKUP_BYTES = 30e6;
  const MOST_PIXELS = {"image/jpeg": MAX_JPEG_PIXELS, "image/webp": MAX_WEBP_PIXELS, "image/avif": MAX_WEBP_PIXELS};
  const raw = "raw" in document.currentScript.dataset; // Python in a browser cannot decode a JPEG
  const refusal = (flaw) => new File(["-"], flaw);
  let serial = 0;

  // A browser that resists fingerprinting gives back other pixels than were drawn.
  const scrambles = (pen) => {
    pen.fillStyle = "rgb(200 40 90)";
    pen.fillRect(0, 0, 4, 4);
    return pen.getImageData(0, 0, 4, 4).data.some((value, n) => Math.abs(value - [200, 40, 90, 255][n % 4]) > 8);
  };

  const shrunk = async (file, longest) => {
    if (file.size > MAX_BYTES) return refusal("too-many-bytes");
    const image = new Image(), url = URL.createObjectURL(file), name = `photo-${++serial}`;
    try {
      await new Promise((onload, onerror) => Object.assign(image, {onload, onerror, src: url}));
      if (image.width * image.height > (MOST_PIXELS[file.type] ?? MAX_PIXELS)) return refusal("too-many-pixels");
      const scale = Math.min(longest / Math.max(image.width, image.height), 1);
      const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
      const canvas = Object.assign(document.createElement("canvas"), {width, height});
      const pen = canvas.getContext("2d", {willReadFrequently: true});
      if (Math.min(width, height) >= 4 && scrambles(pen)) return refusal("scrambled");
      pen.imageSmoothingQuality = "high";
      pen.drawImage(image, 0, 0, width, height);
      if (!raw) return new File([await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.92))], name);
      const pixels = new Uint8Array(8 + 4 * width * height);
      new Uint32Array(pixels.buffer).set([height, width]);
      pixels.set(pen.getImageData(0, 0, width, height).data, 8);
      dispatchEvent(new CustomEvent("ttr-photo", {detail: {name, pixels}})); // see photos.js
      return new File(["-"], name);
    } catch {
      return refusal("not-a-picture");
    } finally {
      URL.revokeObjectURL(url);
    }
  };

  const whole = (file) => file.size > MAX_BACKUP_BYTES ? refusal("too-many-bytes") : file;

  const give = (input, file) => {
    if (!file) return input.dispatchEvent(new Event("cancel"));
    const copy = new DataTransfer();
    copy.items.add(file);
    input.files = copy.files;
    return input.dispatchEvent(new Event("change"));
  };

  // While the camera or the picker is open, a phone may freeze the page or close it. This note
  // outlives the page, and `waiting` is a file that a frozen page could no longer send.
  const NOTE = "ttr-picking", NOTE_MS = 10 * 60 * 1000;
  const note = (value) => {
    try {
      const before = JSON.parse(localStorage.getItem(NOTE));
      if (value) localStorage.setItem(NOTE, JSON.stringify({...value, address: location.href, time: Date.now()}));
      else localStorage.removeItem(NOTE);
      return before;
    } catch {
      return null; // storage is blocked
    }
  };
  const waiting = (work) => new Promise((resolve) => {
    const opening = indexedDB.open(NOTE);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = () => resolve(undefined);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = work(transaction.objectStore("files"));
      transaction.oncomplete = transaction.onabort = () => resolve(request.result);
      opening.result.close();
    };
  }).catch(() => {});
  const takeWaiting = (files) => {
    const request = files.get(0);
    files.clear();
    return request;
  };

  let left = note();
  const leftFile = left?.waits ? waiting(takeWaiting) : undefined;
  if (left && Date.now() - left.time > NOTE_MS) left = null;
  // An installed app starts again at Home.
  if (left?.source === "camera") history.replaceState(history.state, "", left.address);

  // On Safari Flet opens no picker outside a tap, but handing over a kept file needs none.
  const activation = navigator.userActivation;
  if (left && activation) {
    Object.defineProperty(navigator, "userActivation", {get: () => left ? {isActive: true} : activation});
  }

  const giveKept = async (input, kind) => {
    const was = (left?.source === "backup") === (kind === "backup") ? left : null;
    left = null;
    const kept = was && await leftFile;
    give(input, kept ? new File([kept.bytes], kept.name) : was?.source === "camera" && refusal("interrupted"));
  };

  const click = HTMLInputElement.prototype.click;
  let picker, picks = 0;
  HTMLInputElement.prototype.click = function () {
    const [, source, kind] = /ttr-(camera|gallery|backup|kept)-?(\w*)/.exec(this.accept) ?? [];
    if (!source) return click.call(this);
    if (source === "kept") return void giveKept(this, kind);
    picker?.remove();
    const own = Object.assign(document.createElement("input"), {type: "file", hidden: true});
    picker = own;
    if (source !== "backup") own.accept = "image/*";
    if (source === "camera") own.setAttribute("capture", "environment");

    let done;
    window.picking = new Promise((resolve) => { done = resolve; }); // a reload waits for it
    const closed = () => {
      if (own.files.length || picker !== own) return;
      note();
      done();
    };
    own.oncancel = () => {
      closed();
      give(this);
    };
    // Not every browser reports a cancel, but a touch on the page shows that the picker has gone.
    setTimeout(() => addEventListener("pointerdown", closed, {once: true, capture: true}));
    own.onchange = async () => {
      const latest = ++picks;
      note();
      try {
        const file = source === "backup" ? whole(own.files[0]) : await shrunk(own.files[0], kind === "hand" ? HAND_SIDE : SIDE);
        if (await window.isConnected?.() ?? true) return void give(this, latest === picks && file);
        const kept = {name: file.name, bytes: await file.arrayBuffer()};
        await waiting((files) => files.put(kept, 0));
        note({source, waits: true});
      } finally {
        done();
      }
    };
    note({source});
    document.body.append(own); // Safari reports nothing from an input outside the page
    click.call(own);
  };
}

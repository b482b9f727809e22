// For letters that the app's fonts lack, Flutter asks for one of some 700 pieces of Noto by address.
// This answers from the few fonts that the app carries, which tools/fallback_fonts.py makes.
(() => {
  const PIECE = /^(.*assets\/fonts\/)noto(?:sans|serif|color)?([a-z0-9]*)\/v\d+\//;
  const STAND_INS = {
    "": "latin", devanagari: "latin", sc: "cjk", tc: "cjk", hk: "cjk", jp: "cjk", kr: "cjk", math: "cjk",
  };
  const plainFetch = fetch.bind(window);
  const sent = new Set();

  window.fetch = async (address, ...rest) => {
    const [, folder, script] = PIECE.exec(String(address)) ?? [];
    if (!folder) return plainFetch(address, ...rest);
    const get = (name) => plainFetch(`${folder}fallback/${name}.woff2`);
    const name = STAND_INS[script] ?? script;
    // Refused a piece, Flutter would lay out the page and ask again without end.
    if (sent.has(name)) return get("blank");
    sent.add(name);
    const reply = await get(name);
    return reply.ok ? reply : get("blank");
  };
})();

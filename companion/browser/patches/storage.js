// Where site data is blocked, Flutter would hang on these before the app could say what is wrong.
// No game is ever kept in them.
for (const name of ["sessionStorage", "localStorage"]) {
  try {
    window[name].getItem("");
  } catch {
    const items = new Map();
    const standIn = {
      length: 0,
      getItem: (key) => items.get(key) ?? null,
      setItem: (key, value) => { items.set(key, String(value)); },
      removeItem: (key) => { items.delete(key); },
    };
    Object.defineProperty(window, name, {value: standIn});
  }
}

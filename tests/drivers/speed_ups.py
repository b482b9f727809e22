"""Sparing a browser with no graphics card the work that a test does not look at.

Layout, touch and the accessibility tree stay as they are. Benchmarks do not use this.
"""

from contextlib import contextmanager

# Flutter times its ripples and glides by this clock, so each ends within a frame.
_QUICK_ANIMATIONS = """{
  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => request((time) => callback(50 * time));
}"""
# Skwasm, the usual renderer, is handed nothing to draw. CanvasKit is stopped later, at WebGL.
_NO_PIXELS = """{
  const skipped = (draw) => function (...given) { if (window.painting) draw.apply(this, given); };
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = (module, imports, ...more) => {
    for (const [name, draw] of Object.entries(imports?.skwasm ?? {})) {
      if (/^canvas_draw/.test(name)) imports.skwasm = {...imports.skwasm, [name]: skipped(draw)};
    }
    return instantiate(module, imports, ...more);
  };
  const gl = WebGL2RenderingContext.prototype, extension = gl.getExtension;
  for (const name of Object.keys(gl)) {
    if (/^(draw(Arrays|Elements|Range)|clear$|blit)/.test(name)) gl[name] = skipped(gl[name]);
  }
  gl.getExtension = function (name) {
    return /multi_draw|base_instance/.test(name) ? null : extension.call(this, name);
  };
}"""
UNPAINTED = _QUICK_ANIMATIONS + _NO_PIXELS

# The phone-only build loads Python a second time for its snapshot, which only a later start reads.
NO_SNAPSHOT = """{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...more) {
    if (!message.makeSnapshot) post.call(this, message, ...more);
  };
}"""


# Chromium promises to keep a site's storage only once the site has been in use for a while.
KEEPS_STORAGE = """if (navigator.storage) navigator.storage.persist = async () => {
  if (window.seen) seen.persist++;
  return true;
};"""


def hasten(context, painted=False):
    """A test that reads pixels must ask for `painted`, or use `painting`."""
    context.add_init_script(_QUICK_ANIMATIONS if painted else UNPAINTED)
    return context


@contextmanager
def painting(phone):
    """Paint for a while, until a reload at most. What is already on the screen may stay blank."""
    phone.page.evaluate("window.painting = true")
    yield
    phone.page.evaluate("window.painting = false")

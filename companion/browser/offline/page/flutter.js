// Starts Flet's Flutter client.
const BUILDS = {
  skwasm: {compileTarget: "dart2wasm", mainWasmPath: "main.dart.wasm", jsSupportRuntimePath: "main.dart.mjs"},
  canvaskit: {compileTarget: "dart2js", mainJsPath: "main.dart.js"},
};
// A module that declares one garbage-collected struct.
const WASM_GC = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 3, 1, 95, 0]);

// Chosen here and not by Flutter, because the offline copy holds only one renderer.
export function chooseRenderer() {
  const fast = navigator.vendor === "Google Inc." && globalThis.ImageDecoder && Intl.v8BreakIterator
    && Intl.Segmenter && WebAssembly.validate(WASM_GC) && !keptRendererIs("canvaskit")
    && document.createElement("canvas").getContext("webgl2");
  return fast ? "skwasm" : "canvaskit";
}

function keptRendererIs(name) {
  try {
    return navigator.serviceWorker.controller.scriptURL.endsWith(name);
  } catch {
    return false;
  }
}

export function startFlutter(folder, renderer) {
  // A static host knows no address but the page's own, so the screen goes after the "#".
  globalThis.flet = {pyodide: true, multiView: false, routeUrlStrategy: "hash", assetBase: folder};
  _flutter.buildConfig = {builds: [{renderer, ...BUILDS[renderer]}]};
  const config = {
    assetBase: folder,
    entrypointBaseUrl: folder,
    canvasKitBaseUrl: `${folder}canvaskit/`,
    canvasKitVariant: "full",
    fontFallbackBaseUrl: `${folder}assets/fonts/`,
  };
  return new Promise((resolve, reject) => {
    const run = async (engine) => (await engine.initializeEngine(config)).runApp();
    _flutter.loader.load({config, onEntrypointLoaded: (engine) => resolve(run(engine))}).catch(reject);
  });
}

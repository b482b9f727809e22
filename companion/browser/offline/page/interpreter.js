// Python with the app on its path. `folder` is the address of the site's Python folder.

const PREPARE = `
import gc, operator, sys
# Pyodide crashes when the collector clears a built-in one, which SQLAlchemy also makes.
operator.methodcaller = lambda name, /, *args, **named: lambda it: getattr(it, name)(*args, **named)
gc.disable()  # starting makes many objects and little garbage; the app turns it back on
sys.path += ["/app/app.zip", "/app/libraries.zip", "/app"]
`;

// `extensions` is from `downloadExtensions`, and `options` are Pyodide's.
export async function loadPython(folder, extensions, options = {}) {
  const [python, libraries, app, ...loose] = await Promise.all([
    import(`${folder}pyodide.mjs`).then(({loadPyodide}) => loadPyodide(options)),
    ...[`${folder}libraries.pack`, "app.pack", "data.zip", `${folder}extensions.zip`].map(download),
  ]);
  for (const archive of loose) unpack(python, archive);
  const files = [["/app/libraries.zip", libraries], ["/app/app.zip", app], ...await extensions];
  for (const file of files) write(python, ...file);
  if (!options._loadSnapshot) python.runPython(PREPARE);
  return python;
}

// Gives the path and the content of each compiled extension.
export async function downloadExtensions(folder) {
  const paths = await (await fetch(`${folder}extensions.json`)).json();
  return Promise.all(paths.map(async (path) => [`/app/${path}`, await download(`${folder}${path}.wasm`)]));
}

export function write({FS}, path, content) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, content, {canOwn: true});
}

// Python imports straight from a zip, but not data or compiled extensions.
export const unpack = (python, archive) => python.unpackArchive(archive, "zip", {extractDir: "/app"});

export function addSql(python, archive) {
  write(python, "/app/sql.zip", archive);
  python.runPython(`import sys; "/app/sql.zip" in sys.path or sys.path.append("/app/sql.zip")`);
}

export async function download(url) {
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(`${url.split("/").pop()} did not arrive`);
  // A pack is a gzipped zip. Under a name that said so, some hosts would unpack it on the way.
  const body = url.endsWith(".pack") ? reply.body.pipeThrough(new DecompressionStream("gzip")) : reply.body;
  return new Uint8Array(await new Response(body).arrayBuffer());
}

// Runs compile.py in Pyodide: node run.mjs PYODIDE_FOLDER SOURCE_ZIP RESULT_ZIP
import {readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {pathToFileURL} from "node:url";

const [folder, source, result] = process.argv.slice(2);
try {
  const {loadPyodide} = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
  // Column numbers for tracebacks would make the bytecode a sixth larger.
  const python = await loadPyodide({env: {PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1"}});
  python.FS.writeFile("source.zip", readFileSync(source));
  python.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
  writeFileSync(result, python.FS.readFile("result.zip"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

// Runs the ticket reader's networks in a worker of their own, which is ended to give its memory back.
const FILES = ["ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm", "finder.onnx", "speller.onnx"];

// `folder` is the address of the site's folder for the reader.
export function networksIn(folder) {
  const fetchOne = async (name) => {
    const reply = await fetch(folder + name);
    await reply.body?.cancel();
    return reply.ok;
  };

  // Tells whether all the files can be had.
  const arrive = () => Promise.all(FILES.map(fetchOne)).then((found) => !found.includes(false), () => false);

  function open() {
    const worker = new Worker(new URL("networks-worker.js", import.meta.url), {type: "module"});
    // `values` and `shape` are Python objects, which last only as long as this call.
    const run = (network, values, shape) => new Promise((resolve, reject) => {
      worker.onmessage = ({data}) => data.failure ? reject(new Error(data.failure)) : resolve(data);
      worker.onerror = () => reject(new Error("the ticket reader did not start"));
      worker.postMessage({folder, network, values: values.toJs(), shape: shape.toJs()});
    });
    return {run, close: () => worker.terminate()};
  }
  return {arrive, open};
}

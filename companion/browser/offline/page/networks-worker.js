// Answers each request from networks.js with ONNX Runtime.
const sessions = {};

async function answer({folder, network, values, shape}) {
  const {env, InferenceSession, Tensor} = await import(`${folder}ort.wasm.bundle.min.mjs`);
  env.wasm.numThreads = 1; // more need headers that a static host does not send
  sessions[network] ??= await InferenceSession.create(`${folder}${network}.onnx`);
  const x = new Tensor("float32", new Float32Array(values.buffer), shape);
  const [answers] = Object.values(await sessions[network].run({x}));
  return {values: answers.data, shape: answers.dims};
}

addEventListener("message", ({data}) => answer(data).then(
  (found) => postMessage(found, [found.values.buffer]),
  (error) => postMessage({failure: String(error)}),
));

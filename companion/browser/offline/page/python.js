// Joins Flutter to the worker that runs Python. Flet's own bridge would start that worker only
// after Flutter has loaded.
import {watchStatus} from "./status.js";

const newWorker = () => new Worker(new URL("worker.js", import.meta.url), {type: "module"});

export const makeSnapshot = (folder) => newWorker().postMessage({makeSnapshot: true, folder});

// Tells whether Python started from a snapshot.
export function startPython(folder, reader, requests) {
  const worker = newWorker();
  worker.postMessage({folder, reader, address: location.href, language: pageLanguage});
  let toFlutter;

  const ready = new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message ?? "part of it did not arrive"));
    worker.onmessage = ({data}) => {
      if (data instanceof Uint8Array) {
        toFlutter(data);
      } else if (data.request) {
        requests[data.request]();
      } else if (data.failure) {
        reject(new Error(data.failure));
      } else {
        watchStatus((status) => worker.postMessage({status}));
        resolve(data.restored);
      }
    };
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) worker.postMessage({probe: true});
  });

  addEventListener("ttr-photo", ({detail: photo}) => worker.postMessage({photo}, [photo.pixels.buffer]));

  // Flutter calls these three.
  globalThis.jsConnect = (_app, _args, receive) => {
    performance.mark("Flutter ready");
    toFlutter = receive;
    return ready.then(() => {});
  };
  globalThis.jsSend = (_app, packet) => worker.postMessage(packet, [packet.buffer]);
  globalThis.jsDisconnect = () => {};
  return ready;
}

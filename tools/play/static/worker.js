// Python, in a thread of its own, so that the page never freezes and an endless loop can be stopped.
import createPyodideModule from "./python/pyodide.asm.js";
import { loadPyodide } from "./python/pyodide.js";

const MOST_PRINTED = 200; // Lines, for one request.

let printed = 0;
const print = (line) => ++printed > MOST_PRINTED || postMessage({ printed: line });

/** Pyodide reports no progress, so count the bytes of the large files as they pass. */
function countFetches(size) {
  const plainFetch = fetch;
  let loaded = 0;
  const counting = () => new TransformStream({
    transform(chunk, onward) {
      postMessage({ progress: Math.min(1, (loaded += chunk.length) / size) });
      onward.enqueue(chunk);
    },
  });
  self.fetch = async (address) => {
    try {
      const response = await plainFetch(address);
      if (!response.ok) throw new Error(`${address}: ${response.status}`);
      // Not every host knows this type, and without it the browser will not compile the file.
      const headers = String(address).endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
      return new Response(response.body.pipeThrough(counting()), { headers });
    } catch (error) {
      postMessage({ failed: String(error) }); // Pyodide would only log it, and wait for ever.
      throw error;
    }
  };
}

async function start() {
  countFetches(await (await fetch("python/size.json")).json());
  const library = fetch("python/library.zip").then((response) => response.arrayBuffer());
  const indexURL = new URL("python/", location).href;
  const pyodide = await loadPyodide({ indexURL, createPyodideModule, stdout: print, stderr: print });
  pyodide.unpackArchive(await library, "zip", { extractDir: pyodide.sitePackages });
  return pyodide.pyimport("host").answer;
}

const started = start();
onmessage = async ({ data: { id, request } }) => {
  try {
    const answer = await started;
    printed = 0;
    postMessage({ id, reply: answer(request) });
  } catch (error) {
    postMessage({ failed: String(error) });
  }
};

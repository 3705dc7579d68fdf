// Python, in a thread of its own, so that the page never freezes and an endless loop can be stopped.
const MOST_PRINTED = 200; // Lines, for one request.

let printed = 0;
const print = (line) => ++printed > MOST_PRINTED || postMessage({ printed: line });

/** Tell the page what failed. Pyodide would only log it, and wait for ever. */
const blame = (file) => (error) => {
  postMessage({ failed: `${String(file).split("/").at(-1)} (${error.message})` });
  throw error;
};

/** Pyodide reports no progress, so count the bytes of the large files as they pass. */
function watchFetches(size) {
  const [plainFetch, { instantiateStreaming }] = [fetch, WebAssembly];
  let loaded = 0;
  async function download(address) {
    const response = await plainFetch(address);
    if (!response.ok) throw new Error(response.status);
    const { readable, writable } = new TransformStream({
      transform(chunk, onward) {
        postMessage({ progress: Math.min(1, (loaded += chunk.length) / size) });
        onward.enqueue(chunk);
      },
    });
    response.body.pipeTo(writable).catch(blame(address));
    // Not every host knows this type, and without it the browser will not compile the file.
    return new Response(readable, { headers: String(address).endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {} });
  }
  self.fetch = (address) => download(address).catch(blame(address));
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(blame("pyodide.asm.wasm"));
}

async function start() {
  const load = (file) => import(file).catch(blame(file));
  const [{ default: createPyodideModule }, { loadPyodide }] = await Promise.all(["./python/pyodide.asm.js", "./python/pyodide.js"].map(load));
  watchFetches(await fetch("python/size.json").then((response) => response.json()).catch(blame("size.json")));
  const library = await (await fetch("python/library.zip")).arrayBuffer();
  const indexURL = new URL("python/", location).href;
  const pyodide = await loadPyodide({ indexURL, createPyodideModule, stdout: print, stderr: print });
  pyodide.unpackArchive(library, "zip", { extractDir: pyodide.sitePackages });
  const { answer } = pyodide.pyimport("host");
  postMessage({ ready: true });
  return answer;
}

const started = start().catch(blame("Python"));
onmessage = async ({ data: { id, request } }) => {
  const answer = await started;
  try {
    printed = 0;
    postMessage({ id, reply: answer(request) });
  } catch (error) {
    postMessage({ crashed: String(error) });
  }
};

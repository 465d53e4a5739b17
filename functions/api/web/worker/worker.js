/** Runs the library on Pyodide, for shared/python.js. `make site` puts this file beside Python's own. */

const SIZES = import.meta.hosting?.sizes ?? {};
const TOTAL = Object.values(SIZES).reduce((sum, size) => sum + size, 0);
const EMPTY_MODULE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
let loaded = 0;

/** @param {PythonNews} news */
const tell = (news) => postMessage(news);
/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url).href;

/**
 * @param {string} name
 * @returns {never}
 */
function lost(name) {
  throw new Error(`${name} did not load. Check your connection, or reload the page.`);
}

/** @param {string} name */
async function download(name) {
  const counter = new TransformStream({
    transform(chunk, stream) {
      tell({ loaded: (loaded += chunk.length) / TOTAL });
      stream.enqueue(chunk);
    },
  });
  const bytes = await fetch(beside(name))
    .then(({ ok, body }) => (ok ? new Response(body?.pipeThrough(counter)).arrayBuffer() : null))
    .catch(() => null);
  // Some hosts answer for a missing file with a page of their own.
  return bytes?.byteLength === SIZES[name] ? bytes : lost(name);
}

async function start() {
  // Pyodide would wait for ever where WebAssembly is refused.
  try {
    await WebAssembly.compile(EMPTY_MODULE);
  } catch {
    throw new Error("This browser, or the host's Content-Security-Policy, does not allow WebAssembly.");
  }
  /** @type {[any, any, ...[string, ArrayBuffer][]]} */
  const [{ loadPyodide }, { default: createPyodideModule }, ...entries] = await Promise.all([
    import(beside("pyodide.js")).catch(() => lost("pyodide.js")),
    import(beside("pyodide.asm.js")).catch(() => lost("pyodide.asm.js")),
    ...Object.keys(SIZES).map(
      async (name) => /** @type {[string, ArrayBuffer]} */ ([beside(name), await download(name)]),
    ),
  ]);
  const files = new Map(entries);
  // Pyodide fetches its files itself, with no progress, and needs a media type that not every host knows.
  globalThis.fetch = async (url) =>
    new Response(files.get(String(url)), { headers: { "Content-Type": "application/wasm" } });
  const pyodide = await loadPyodide({ indexURL: beside("."), createPyodideModule });
  pyodide.unpackArchive(files.get(beside("library.zip")), "zip");
  files.clear();
  return pyodide.runPython(`
from maycrawl._service.in_browser import respond
from pyodide.ffi import to_js
lambda route, query, type, body: to_js(respond(route, query, type, body.to_bytes()))
`);
}

try {
  const respond = await start();
  addEventListener("message", (/** @type {MessageEvent<PythonRequest>} */ { data }) => {
    try {
      const [status, text] = respond(data.route, data.query, data.type, data.body);
      tell({ status, text });
    } catch (error) {
      console.error(error);
      tell({ failure: "It broke off while it worked on this file." });
    }
  });
  tell({});
} catch (error) {
  tell({ failure: error instanceof Error ? error.message : String(error) });
}

// Starts Pyodide with the app's files in place. The page and the snapshot maker both use it.
import { site } from "./site.js";
import { restoringOptions } from "./memory.js";
import { splitPieces } from "./pieces.js";

const APP_FOLDER = "/app";

export class DownloadError extends Error {}

// A browser reports a failed request and a failed import as plain TypeErrors.
export const downloading = (promise) =>
  promise.catch((error) => {
    throw error instanceof TypeError ? new DownloadError(error.message) : error;
  });

const plainFetch = fetch.bind(globalThis);

export async function download(url) {
  const response = await downloading(plainFetch(url));
  if (!response.ok) throw new DownloadError(`${response.status} ${url}`);
  return response;
}

export async function unpack(response) {
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
  return splitPieces(await downloading(new Response(stream).arrayBuffer()));
}

export function install({ FS }, files) {
  const paths = files.map(([name]) => `${APP_FOLDER}/${name}`);
  for (const folder of new Set(paths.map((path) => path.replace(/\/[^/]*$/, "")))) FS.mkdirTree(folder);
  files.forEach(([, data], at) => FS.writeFile(paths[at], data, { canOwn: true }));
}

// Pyodide's loader fetches and compiles late, one thing after another, and hangs when either fails.
// So both are begun here, and handed to it through the two functions that it calls for them.
function lend(wasm, library, onError) {
  const { instantiateStreaming } = WebAssembly;
  globalThis.fetch = async (url, options) => {
    if (String(url).endsWith("pyodide.asm.wasm")) return null;
    return String(url).endsWith(site.library) ? new Response(await library) : plainFetch(url, options);
  };
  WebAssembly.instantiateStreaming = async (response, imports) => {
    const module = await wasm;
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(onError) };
  };
  return () => {
    globalThis.fetch = plainFetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  };
}

async function compile(response) {
  // Streaming lets the browser keep the machine code, but it insists on the right content type.
  const typed = response.headers.get("Content-Type") === "application/wasm";
  if (typed && WebAssembly.compileStreaming) return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

// `readMemory` may bring a snapshot to start from; `options` go to Pyodide.
export async function startPython(base, { get = download, readMemory, options }) {
  const at = (path) => new URL(path, base).href;
  const wasm = downloading(get(at(`${site.pyodide}pyodide.asm.wasm`)).then(compile));
  const library = downloading(get(at(site.library)).then((response) => response.arrayBuffer()));
  const [{ loadPyodide }, runtime, files, memory] = await Promise.all([
    downloading(import(at(`${site.pyodide}pyodide.mjs`))),
    downloading(import(at(`${site.pyodide}pyodide.asm.mjs`))),
    get(at(site.parts.core)).then(unpack),
    readMemory?.(),
    wasm,
    library,
  ]);
  let giveBack;
  const python = await new Promise((resolve, reject) => {
    giveBack = lend(wasm, library, reject);
    loadPyodide({
      indexURL: at(site.pyodide),
      stdLibURL: at(site.library),
      lockFileContents: site.lock,
      createPyodideModule: runtime.default,
      ...(memory && restoringOptions(memory, runtime.default)),
      ...options,
    }).then(resolve, reject);
  }).finally(() => giveBack());
  install(python, files);
  python._api.sys.path.insert(0, APP_FOLDER);
  return python;
}

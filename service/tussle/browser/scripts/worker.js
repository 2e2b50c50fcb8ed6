/**
 * Runs Python in a Web Worker. Its first message brings the engine's files, and each later one is a call of entry.py.
 * It is started from a blob, so it cannot import its neighbours.
 */

/** @type {any} */
let call;

addEventListener("message", async ({ data }) => {
  try {
    postMessage(data.files ? await start(data.files) : run(data.name, data.given, data.buffers));
  } catch (error) {
    fail(error);
  }
});

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  const message = String(Object(error).message ?? error);
  const lines = message.trim().split("\n");
  postMessage({ failure: lines.findLast((line) => /^[\w.]+: /.test(line)) ?? lines[0] }); // Of a traceback, its reason.
}

/** @param {Record<keyof import("./files.js").Files, Blob>} files */
async function start(files) {
  if (!globalThis.WebAssembly) throw new Error("This browser has WebAssembly turned off.");
  const compiled = files.wasm.arrayBuffer().then(WebAssembly.compile);
  const [{ loadPyodide }, runtime, library, app, module] = await Promise.all([
    import(URL.createObjectURL(files.loader)).catch(unusable("pyodide.js")),
    import(URL.createObjectURL(files.runtime)).catch(unusable("pyodide.asm.js")),
    inflate(files.library).catch(unusable("library.bin")),
    inflate(files.app).catch(unusable("app.bin")),
    compiled.catch(unusable("pyodide.asm.wasm")),
  ]);
  // Pyodide would fetch its WebAssembly and its standard library. It gets both from here, and can reach nothing else.
  globalThis.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const instance = WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (module), imports);
    instance.catch(fail); // Pyodide would only log it, and wait for ever.
    return { module, instance: await instance };
  };
  const contents = new Map([...filesIn(library), ...filesIn(app)]);
  const pyodide = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule: runtime.default,
    lockFileContents: library.index.lock,
    env: { PYTHONPATH: "/python", PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: (/** @type {any} */ fileSystem) => unpack(contents, fileSystem),
  });
  const entry = pyodide.pyimport("tussle.browser.entry");
  entry.prepare((/** @type {string} */ path) => contents.get(path));
  call = entry.call;
  return {};
}

/**
 * @param {string} name
 * @param {object} given
 * @param {Record<string, Uint8Array>} buffers
 */
function run(name, given, buffers) {
  const returned = call(name, JSON.stringify(given), buffers);
  const [result, body] = returned.toJs();
  returned.destroy();
  return { ...JSON.parse(result), body };
}

/** @param {string} name */
function unusable(name) {
  return (/** @type {unknown} */ error) => {
    const reason = String(error).replaceAll("\n", " ");
    throw new Error(`Its file ${name} is damaged, or this browser is too old or not allowed to run it (${reason}).`);
  };
}

/**
 * Reads a bundle, as build/bundles.py writes it.
 * @param {Blob} blob
 * @returns {Promise<{index: {files: [string, number][], lock?: object}, content: Uint8Array}>}
 */
async function inflate(blob) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf(10);
  return { index: JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), content: bytes.subarray(end + 1) };
}

/**
 * @param {Awaited<ReturnType<typeof inflate>>} bundle
 * @returns {[string, Uint8Array][]}
 */
function filesIn({ index, content }) {
  let end = 0;
  return index.files.map(([path, size]) => {
    end += size;
    return [path, content.subarray(end - size, end)];
  });
}

/**
 * @param {Map<string, Uint8Array>} contents
 * @param {any} fileSystem Emscripten's.
 */
function unpack(contents, fileSystem) {
  const folders = new Set([...contents.keys()].map((path) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) fileSystem.mkdirTree(folder);
  for (const [path, content] of contents) fileSystem.writeFile(path, content, { canOwn: true });
}

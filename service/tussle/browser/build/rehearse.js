/**
 * `node rehearse.js FOLDER`, run where Pyodide is installed, starts the app from the bundles in FOLDER. It writes what
 * precompiled.py has recorded to precompiled.bin there.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";

const REHEARSE = `
from tussle.browser.entry import rehearse
rehearse()
`;

const { loadPyodide } = await import(pathToFileURL("node_modules/pyodide/pyodide.mjs").href);
const pyodide = await loadPyodide({
  env: { PYTHONPATH: "/python", PYTHONHASHSEED: "0" },
  fsInit(/** @type {any} */ fileSystem) {
    for (const name of ["library.bin", "app.bin"]) {
      const bytes = inflateSync(readFileSync(join(argv[2], name)));
      let start = bytes.indexOf(10) + 1;
      for (const [path, size] of JSON.parse(bytes.toString("ascii", 0, start)).files) {
        fileSystem.mkdirTree(dirname(path));
        fileSystem.writeFile(path, bytes.subarray(start, start + size));
        start += size;
      }
    }
  },
});
writeFileSync(join(argv[2], "precompiled.bin"), pyodide.runPython(REHEARSE).toJs());

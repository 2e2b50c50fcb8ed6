/**
 * `node compile.js SOURCES OUTPUT` compiles Python in Pyodide, because bytecode suits only the version that made it.
 * SOURCES is a JSON list of [path, source, level of optimization]. OUTPUT gets a JSON list of .pyc files in base64.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { loadPyodide } from "pyodide";

const COMPILE = `
import base64, importlib.util, json, marshal

def compile_all(sources):
    header = importlib.util.MAGIC_NUMBER + bytes(12)
    codes = (compile(text, path, "exec", dont_inherit=True, optimize=level) for path, text, level in json.loads(sources))
    return json.dumps([base64.b64encode(header + marshal.dumps(code)).decode() for code in codes])

compile_all
`;

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
writeFileSync(argv[3], pyodide.runPython(COMPILE)(readFileSync(argv[2], "utf-8")));

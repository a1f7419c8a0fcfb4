// Runs compile_site.py in Pyodide, whose Python is the one that will read the bytecode.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [packages, library] = process.argv.slice(2);
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" } }); // smaller, and the same each time
python.mountNodeFS(python.runPython("import site; site.getsitepackages()[0]"), packages);
python.mountNodeFS("/library", library);
python.runPython(readFileSync(new URL("compile_site.py", import.meta.url), "utf-8"));

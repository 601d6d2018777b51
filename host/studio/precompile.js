/** Runs glowmaze_studio/bytecode.py in Pyodide, on what glowmaze_studio/assets.py wrote. */

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const built = fileURLToPath(new URL("../../build/assets", import.meta.url));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } }); // so that each build is alike
for (const archive of ["python.zip", "numpy.whl"]) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(`${built}/${archive}`)), "zip");
}
pyodide.mountNodeFS("/built", built);
pyodide.pyimport("glowmaze_studio.bytecode").write("/built");

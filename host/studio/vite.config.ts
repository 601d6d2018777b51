import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { version } from "pyodide";
import { defineConfig, type Plugin } from "vite";

const here = import.meta.dirname;
const PYODIDE = `pyodide-${version}`;
const MODULES = ["pyodide.mjs", "pyodide.asm.mjs"];
const FETCHED = ["pyodide.asm.wasm", "pyodide-lock.json"];
const ARCHIVES = ["stdlib", "python", "numpy"];
const inPyodide = (name: string) => resolve(here, "node_modules/pyodide", name);
// glowmaze_studio.assets and precompile.js write this folder.
const BUILT = resolve(here, "../../build/assets");
const sizeOf = (path: string) => statSync(path).size;

/** Pyodide finds its files by their names, so they are copied as they are. */
const pyodide: Plugin = {
  name: "pyodide",
  generateBundle() {
    for (const name of [...MODULES, ...FETCHED]) {
      const source = readFileSync(inPyodide(name));
      this.emitFile({ type: "asset", fileName: `assets/${PYODIDE}/${name}`, source });
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [pyodide],
  resolve: { alias: { "@built": BUILT } },
  define: {
    PYODIDE_FOLDER: JSON.stringify(PYODIDE),
    SIZES: Object.fromEntries([
      ...FETCHED.map((name) => [name, sizeOf(inPyodide(name))]),
      ...ARCHIVES.map((name) => [name, sizeOf(resolve(BUILT, `${name}.zlib`))]),
    ]),
  },
  worker: { format: "es" },
  build: {
    outDir: "../../build/site",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "licences.md" },
  },
});

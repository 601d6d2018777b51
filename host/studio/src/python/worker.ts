/** A worker with Pyodide and the project's Python in it. */

import numpyUrl from "@built/numpy.zlib?url";
import oursUrl from "@built/python.zlib?url";
import stdlibUrl from "@built/stdlib.zlib?url";
import { expose } from "comlink";
import type { PyodideAPI } from "pyodide";
import type { PyCallable } from "pyodide/ffi";
import type { Ask } from "./calls";
import { cutShort, download, inflate, Progress } from "./download";
import { decodePicture, type Scale } from "./picture";

type PyodideFile = "pyodide.asm.wasm" | "pyodide-lock.json";

// vite.config.ts defines these. The sizes are in bytes.
declare const PYODIDE_FOLDER: string;
declare const SIZES: Record<PyodideFile | "stdlib" | "python" | "numpy", number>;

const OUR_PACKAGES = "/lib/glowmaze.zip"; // Python imports from it, so it is never unpacked

type Entry = "call" | "call_telling" | "call_asking" | "call_with_picture" | "kind_of_picture";
let python: Record<Entry | "size_of_shape", PyCallable> & { MAX_SIDE: number };
let pyodide: PyodideAPI;
let numpy: Promise<void> | undefined;

/** Pyodide has no hook for its downloads, and waits for ever on one that fails. So we make them. */
async function fetchPyodide(indexURL: string, progress: Progress) {
  const fetchFile = (name: PyodideFile) => progress.download(indexURL + name, SIZES[name]);
  const [module, , wasm, lock, stdlib] = await Promise.all([
    import(/* @vite-ignore */ `${indexURL}pyodide.mjs`) as Promise<typeof import("pyodide")>,
    import(/* @vite-ignore */ `${indexURL}pyodide.asm.mjs`),
    fetchFile("pyodide.asm.wasm"),
    fetchFile("pyodide-lock.json"),
    progress.download(stdlibUrl, SIZES.stdlib).then(inflate),
  ]);
  const files = new Map([
    [`${indexURL}pyodide.asm.wasm`, wasm],
    [`${indexURL}pyodide-lock.json`, lock],
    [`${indexURL}python_stdlib.zip`, stdlib],
  ]);
  self.fetch = async (url) => {
    const file = files.get(String(url));
    files.delete(String(url));
    // WebAssembly must come with this type, and Pyodide ignores the type of its other files.
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  return module;
}

async function fetchNumpy() {
  const archive = await download(numpyUrl, SIZES.numpy).catch(() => {
    numpy = undefined; // so that the next picture tries again
    throw cutShort("NumPy, which reads pictures,", "open the picture again");
  });
  pyodide.unpackArchive(await inflate(archive), "zip");
}

const sizeOfShape: Scale = (width, height) => JSON.parse(python.size_of_shape(width, height));

const worker = {
  async start(onShare: (share: number) => void) {
    const indexURL = new URL(`${PYODIDE_FOLDER}/`, location.href).href;
    const progress = new Progress(onShare);
    const [{ loadPyodide }, ours] = await Promise.all([
      fetchPyodide(indexURL, progress),
      progress.download(oursUrl, SIZES.python).then(inflate),
    ]).catch(() => {
      throw cutShort("Python", "reload the page");
    });
    pyodide = await loadPyodide({ indexURL, jsglobals: {} });
    pyodide.FS.writeFile(OUR_PACKAGES, ours);
    pyodide.pyimport("sys").path.append(OUR_PACKAGES);
    python = pyodide.pyimport("glowmaze_studio.in_pyodide");
  },
  call: (name: string, json: string, buffers: Uint8Array[]): string =>
    python.call(name, json, ...buffers),
  /** Python gets the file's bytes, and for a picture its pixels too. The first picture fetches NumPy. */
  async callWithMazeFile(
    name: string,
    json: string,
    data: Uint8Array,
    isShape?: boolean,
  ): Promise<string> {
    const kind: string = python.kind_of_picture(data);
    if (!kind) return python.call(name, json, data);
    numpy ??= fetchNumpy();
    const scale = isShape ? sizeOfShape : undefined;
    const decoding = decodePicture(new Uint8Array(data), kind, python.MAX_SIDE, scale);
    const [decoded] = await Promise.all([decoding, numpy]);
    return python.call_with_picture(name, json, data, decoded);
  },
  callTelling: (name: string, json: string, tell: () => void): string =>
    python.call_telling(name, json, () => void tell()),
  callAsking: (name: string, json: string, ask: Ask): Promise<string> =>
    python.call_asking.callPromising(name, json, (question: string, argument: never) =>
      ask(question, argument),
    ),
};

export type PythonWorker = typeof worker;
expose(worker);

/** A worker with Pyodide and the project's Python in it. */

import numpyWheel from "@built/numpy.whl?url";
import archive from "@built/python.zip?url";
import { expose } from "comlink";
import type { PyodideAPI } from "pyodide";
import type { PyCallable } from "pyodide/ffi";
import type { Ask } from "./calls";
import { cutShort, download } from "./download";
import { decodePicture } from "./picture";

// vite.config.ts defines these. The sizes are in bytes, and Pyodide's go by their files' names.
declare const PYODIDE_FOLDER: string;
declare const SIZES: { pyodide: Record<string, number>; archive: number; numpy: number };

type Entry = "call" | "call_telling" | "call_asking" | "call_with_picture" | "kind_of_picture";
let python: Record<Entry, PyCallable> & { MAX_SIDE: number };
let pyodide: PyodideAPI;
let numpy: Promise<void> | undefined;

/** Pyodide has no hook for its downloads, and waits for ever on one that fails. So we make them. */
async function fetchPyodide(indexURL: string, onShare: (share: number) => void) {
  const sum = (sizes: number[]) => sizes.reduce((total, size) => total + size);
  const sizes = Object.values(SIZES.pyodide);
  const fetched = sizes.map(() => 0);
  const files = new Map<string, Uint8Array<ArrayBuffer>>();
  const downloads = Object.entries(SIZES.pyodide).map(async ([name, size], index) => {
    const onProgress = (bytes: number) => {
      fetched[index] = bytes;
      onShare(sum(fetched) / sum(sizes));
    };
    files.set(indexURL + name, await download(indexURL + name, size, onProgress));
  });
  const [module] = await Promise.all([
    import(/* @vite-ignore */ `${indexURL}pyodide.mjs`) as Promise<typeof import("pyodide")>,
    import(/* @vite-ignore */ `${indexURL}pyodide.asm.mjs`),
    ...downloads,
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
  const wheel = await download(numpyWheel, SIZES.numpy).catch(() => {
    numpy = undefined; // so that the next picture tries again
    throw cutShort("NumPy, which reads pictures,", "open the picture again");
  });
  pyodide.unpackArchive(wheel, "zip");
}

const worker = {
  async start(onShare: (share: number) => void) {
    const indexURL = new URL(`${PYODIDE_FOLDER}/`, location.href).href;
    const [{ loadPyodide }, ours] = await Promise.all([
      fetchPyodide(indexURL, onShare),
      download(archive, SIZES.archive),
    ]).catch(() => {
      throw cutShort("Python", "reload the page");
    });
    pyodide = await loadPyodide({ indexURL, jsglobals: {} });
    pyodide.unpackArchive(ours, "zip");
    python = pyodide.pyimport("glowmaze_studio.in_pyodide");
  },
  call: (name: string, json: string, buffers: Uint8Array[]): string =>
    python.call(name, json, ...buffers),
  /** Python gets the file's bytes, and for a picture its pixels too. The first picture fetches NumPy. */
  async callWithMazeFile(name: string, json: string, data: Uint8Array): Promise<string> {
    const kind: string = python.kind_of_picture(data);
    if (!kind) return python.call(name, json, data);
    numpy ??= fetchNumpy();
    const decoding = decodePicture(new Uint8Array(data), kind, python.MAX_SIDE);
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

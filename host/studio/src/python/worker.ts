/** A worker with Pyodide and the project's Python in it. */

import archive from "@built/python.zip?url";
import { expose } from "comlink";
import type { PyCallable } from "pyodide/ffi";
import type { Ask } from "./calls";
import { decodePicture } from "./picture";

declare const PYODIDE_FOLDER: string;
declare const PYODIDE_BYTES: number;

type Entry = "call" | "call_telling" | "call_asking" | "call_with_picture" | "kind_of_picture";
let python: Record<Entry, PyCallable> & { MAX_SIDE: number };

/** Pyodide has no hook for its downloads, so its fetches are counted on their way. */
function countDownloads(onShare: (share: number) => void) {
  const plainFetch = fetch;
  let bytes = 0;
  const count = (piece: Uint8Array) => {
    bytes += piece.length;
    onShare(Math.min(1, bytes / PYODIDE_BYTES));
  };
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    // Pyodide meets any fault in its own copy, and reports it.
    response
      .clone()
      .body?.pipeTo(new WritableStream({ write: count }))
      .catch(() => {});
    return response;
  };
}

const worker = {
  async start(onShare: (share: number) => void) {
    const ours = fetch(archive).then((response) => response.arrayBuffer());
    countDownloads(onShare);
    const indexURL = new URL(`${PYODIDE_FOLDER}/`, location.href).href;
    const { loadPyodide }: typeof import("pyodide") = await import(
      /* @vite-ignore */ `${indexURL}pyodide.mjs`
    );
    const pyodide = await loadPyodide({ indexURL, jsglobals: {} });
    pyodide.unpackArchive(await ours, "zip");
    python = pyodide.pyimport("glowmaze_studio.in_pyodide");
  },
  call: (name: string, json: string, buffers: Uint8Array[]): string =>
    python.call(name, json, ...buffers),
  /** Python gets the file's bytes, and for a picture its pixels too. */
  async callWithMazeFile(name: string, json: string, data: Uint8Array): Promise<string> {
    const kind: string = python.kind_of_picture(data);
    if (!kind) return python.call(name, json, data);
    const decoded = await decodePicture(new Uint8Array(data), kind, python.MAX_SIDE);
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

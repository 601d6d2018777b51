import { signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import { Superseded } from "../state/notice";
import type { Calls, Extras } from "./calls";
import type { PythonWorker } from "./worker";

interface Running {
  worker: Worker;
  ready: Promise<Remote<PythonWorker>>;
}

/** Python's refusal of what it was given, as against a fault of its own. */
export class BadInput extends Error {}
class Restarted extends Superseded {}

/** One interpreter in a worker. It starts when it is first needed, and again after a stop. */
export class Python {
  readonly downloaded = signal(0);
  readonly hasStarted = signal(false);
  #running?: Running;
  #waiting = new Set<(reason: Error) => void>();

  get isBusy() {
    return this.#waiting.size > 0;
  }

  start() {
    if (!this.#running) {
      const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      const remote = wrap<PythonWorker>(worker);
      const onShare = (share: number) => {
        this.downloaded.value = share;
      };
      const ready = new Promise<Remote<PythonWorker>>((resolve, reject) => {
        const failed = (reason: Error) => {
          reject(reason);
          this.stop(reason);
        };
        worker.onerror = () => failed(new Error("Python could not start; reload the page"));
        const started = () => {
          this.hasStarted.value = true;
          resolve(remote);
        };
        remote.start(proxy(onShare)).then(started, failed);
      });
      this.#running = { worker, ready };
    }
    return this.#running.ready;
  }

  /** Ends it wherever it is. The calls under way fail for this reason. */
  stop(reason: Error) {
    this.#running?.worker.terminate();
    this.#running = undefined;
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
  }

  /** Ends a call that takes too long. The others under way are made again, but for callOnce's. */
  restart() {
    this.stop(new Restarted());
  }

  async call<Name extends keyof Calls>(
    name: Name,
    given: Parameters<Calls[Name]>,
    extras?: Extras,
  ) {
    while (true) {
      try {
        return await this.callOnce(name, given, extras);
      } catch (error) {
        if (!(error instanceof Restarted)) throw error;
      }
    }
  }

  /** For a call about the loaded show, which a new interpreter would not have. */
  callOnce<Name extends keyof Calls>(
    name: Name,
    given: Parameters<Calls[Name]>,
    extras: Extras = {},
  ) {
    return new Promise<ReturnType<Calls[Name]>>((resolve, reject) => {
      this.#waiting.add(reject);
      this.#send(name, JSON.stringify(given), extras)
        .finally(() => this.#waiting.delete(reject))
        .then((text) => {
          const answer = JSON.parse(text);
          if ("error" in answer) reject(new (answer.isBadInput ? BadInput : Error)(answer.error));
          else resolve(answer.value);
        }, reject);
    });
  }

  async #send(name: string, json: string, { buffers = [], mazeFile, isShape, tell, ask }: Extras) {
    const remote = await this.start();
    if (mazeFile) return remote.callWithMazeFile(name, json, mazeFile, isShape);
    if (ask) return remote.callAsking(name, json, proxy(ask));
    if (tell) return remote.callTelling(name, json, proxy(tell));
    return remote.call(name, json, buffers);
  }
}

/** The show, the drawing and the files. Work that may take long has interpreters of its own. */
export const python = new Python();

export const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));

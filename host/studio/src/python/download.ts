/** Downloads whose size is known, so that one that is cut short can say so. */

type OnProgress = (bytes: number) => void;

const plainFetch = fetch; // the worker replaces the global one

export const cutShort = (what: string, remedy: string) =>
  new Error(`the download of ${what} was cut short; check the connection and ${remedy}`);

/** The browser may have cached a cut file as if it were whole, so a second try skips the cache. */
export function download(url: string, size: number, onProgress: OnProgress = () => {}) {
  const attempt = async (cache: RequestCache) =>
    readWhole(await plainFetch(url, { cache }), size, onProgress);
  return attempt("default").catch(() => attempt("reload"));
}

async function readWhole(response: Response, size: number, onProgress: OnProgress) {
  const whole = new Uint8Array(size);
  let length = 0;
  const write = (piece: Uint8Array) => {
    whole.set(piece, length);
    length += piece.length;
    onProgress(length);
  };
  await response.body?.pipeTo(new WritableStream({ write }));
  if (length < size) throw new Error(`${response.url} has ${length} bytes of ${size}`);
  return whole;
}

/** Makes downloads that begin together, and tells what share of all their bytes has come. */
export class Progress {
  #total = 0;
  #fetched = new Map<string, number>();

  constructor(private onShare: (share: number) => void) {}

  download(url: string, size: number) {
    this.#total += size;
    return download(url, size, (bytes) => {
      this.#fetched.set(url, bytes);
      this.onShare([...this.#fetched.values()].reduce((sum, each) => sum + each) / this.#total);
    });
  }
}

/** Undoes zlib's compression. */
export async function inflate(data: Uint8Array<ArrayBuffer>) {
  const stream = new Response(data).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

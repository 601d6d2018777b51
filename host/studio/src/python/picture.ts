/** Decodes a picture with the browser's own decoders, as Pyodide has no Pillow. */

export interface Decoded {
  width: number;
  height: number;
  isAnimated: boolean;
  rgba: Uint8Array; // empty if the picture is too large, which Python then refuses
}

/** From a picture's size to that at which it is wanted. */
export type Scale = (width: number, height: number) => [width: number, height: number];

/** The picture's pixels, upright. It is undefined if the browser cannot decode the file. */
export async function decodePicture(
  data: Uint8Array<ArrayBuffer>,
  kind: string,
  mostSide: number,
  scale?: Scale,
) {
  const options = { colorSpaceConversion: "none" } as const;
  const bitmap = await createImageBitmap(new Blob([data]), options).catch(() => null);
  if (!bitmap) return undefined;
  const [width, height] = scale?.(bitmap.width, bitmap.height) ?? [bitmap.width, bitmap.height];
  const fits = Math.max(width, height) <= mostSide;
  const rgba = fits ? pixelsOf(bitmap, width, height) : new Uint8Array();
  bitmap.close();
  return { width, height, isAnimated: await isAnimated(data, kind), rgba } satisfies Decoded;
}

function pixelsOf(bitmap: ImageBitmap, width: number, height: number) {
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Error("this browser cannot read pictures");
  canvas.imageSmoothingQuality = "high"; // or thin lines would break up as it shrinks
  canvas.drawImage(bitmap, 0, 0, width, height);
  return new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer);
}

/** In a browser with no ImageDecoder, an animation passes for its first frame. */
async function isAnimated(data: Uint8Array, kind: string) {
  if (!["GIF", "WebP", "PNG"].includes(kind) || !("ImageDecoder" in self)) return false;
  const decoder = new ImageDecoder({ data, type: `image/${kind.toLowerCase()}` });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const frames = decoder.tracks.selectedTrack?.frameCount ?? 1;
  decoder.close();
  return frames > 1;
}

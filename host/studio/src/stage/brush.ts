/** The inks and shapes of a plan. The unit is one room. */

export type Point = readonly [number, number];
export type Pen = CanvasRenderingContext2D;

export const INK = {
  floor: "#131724",
  grid: "#232a3d",
  wall: "#c9d1e8",
  white: "#dfe4f2",
  dimWhite: "#3a425c",
  black: "#11141f",
  start: "#6db3ff",
  goal: "#46d983",
  path: "#ffc94d",
  fault: "#ff5d6c",
  text: "#ffffff",
};
export const LEGIBLE = 30; // the least CSS pixels of a room that is to hold a number

export class Brush {
  constructor(
    readonly pen: Pen,
    readonly middle: (room: number) => Point,
    readonly pitch: number,
  ) {
    pen.lineCap = pen.lineJoin = "round";
  }

  /** Fills every room with one of the colours. As one small picture, that is quick in any maze. */
  tiles(
    size: { width: number; height: number },
    colours: string[],
    pick: (room: number) => number,
  ) {
    const image = new ImageData(size.width, size.height);
    const pixels = new DataView(image.data.buffer);
    const rgba = colours.map((colour) => Number.parseInt(colour.slice(1).padEnd(8, "f"), 16));
    for (let room = 0; room < size.width * size.height; room++) {
      pixels.setUint32(4 * room, rgba[pick(room)] ?? 0);
    }
    const picture = new OffscreenCanvas(size.width, size.height);
    picture.getContext("2d")?.putImageData(image, 0, 0);
    this.pen.imageSmoothingEnabled = false;
    this.pen.drawImage(picture, 0, 0);
  }

  line(points: Point[], colour: string, width: number) {
    this.pen.beginPath();
    for (const point of points) this.pen.lineTo(...point);
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = width;
    this.pen.stroke();
  }

  arrow(from: number, to: number) {
    const [[x, y], [u, v]] = [this.middle(from), this.middle(to)];
    const angle = Math.atan2(v - y, u - x);
    const back = (length: number, turn: number) =>
      [u - length * Math.cos(angle + turn), v - length * Math.sin(angle + turn)] as const;
    const width = Math.min(0.05, 1.3 / this.pitch);
    this.line([[x, y], back(0.28, 0)], "#ffffffa0", width);
    this.line([back(0.42, 0.22), back(0.28, 0), back(0.42, -0.22)], "#ffffffa0", width);
  }

  badge(room: number, colour: string, label: string) {
    const [x, y] = this.middle(room);
    this.pen.beginPath();
    this.pen.arc(x, y, this.pitch >= LEGIBLE ? 0.26 : 0.38, 0, 2 * Math.PI);
    this.pen.fillStyle = colour;
    this.pen.fill();
    const size = (this.pitch >= LEGIBLE ? 0.3 : 0.48) * (label.length > 2 ? 0.75 : 1);
    if (this.pitch >= 14) this.text(label, x, y, size, INK.black);
  }

  /** Words on a plate, of one size on the screen whatever the size of a room. */
  label(words: string, [x, y]: Point, colour: string) {
    const [width, height] = [(7 * words.length + 10) / this.pitch, 18 / this.pitch];
    this.pen.fillStyle = colour;
    this.pen.fillRect(x - width / 2, y - height / 2, width, height);
    this.text(words, x, y, 12 / this.pitch, INK.black);
  }

  frame(x: number, y: number, side: number, colour: string, opacity: number) {
    this.pen.fillStyle = colour;
    this.pen.globalAlpha = opacity;
    this.pen.fillRect(x, y, side, side);
    this.pen.globalAlpha = 1;
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = Math.min(0.2, 2.5 / this.pitch);
    this.pen.strokeRect(x, y, side, side);
  }

  /** Browsers round the size of a font, so it is set in pixels and not in rooms. */
  text(words: string, x: number, y: number, size: number, colour: string) {
    const { pen, pitch } = this;
    pen.save();
    pen.scale(1 / pitch, 1 / pitch);
    pen.font = `600 ${size * pitch}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillStyle = colour;
    pen.fillText(words, x * pitch, y * pitch + 1);
    pen.restore();
  }
}

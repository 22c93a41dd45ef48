// Draws the window's letters with the browser's own fonts.

const FAMILIES = '"DejaVu Sans", system-ui, sans-serif';
const LINE = 1.4; // times the size, which leaves room for accents
const BASELINE = 0.35; // below the middle of the line, so that capitals are centred

const picture = document.createElement("canvas");
// The hint keeps it off the graphics card, where each small picture would cost a round trip.
const pen = /** @type {CanvasRenderingContext2D} */ (
  picture.getContext("2d", { willReadFrequently: true })
);

/**
 * Returns the picture's width and height, its offset from the pen, and the pen's advance.
 * @type {Page["drawLetter"]}
 */
export function drawLetter(code, sizePx, bold) {
  const letter = String.fromCodePoint(Math.min(code, 0x10ffff));
  const font = `${bold ? "bold" : "normal"} ${sizePx}px ${FAMILIES}`;
  pen.font = font;
  const measures = pen.measureText(letter);
  const offset = -Math.ceil(Math.max(measures.actualBoundingBoxLeft, 0));
  picture.width = Math.ceil(Math.max(measures.actualBoundingBoxRight, 0)) - offset + 1;
  picture.height = 2 * Math.ceil((sizePx * LINE) / 2);
  pen.font = font; // a new size resets the pen
  pen.fillStyle = "white";
  pen.fillText(letter, -offset, picture.height / 2 + Math.round(sizePx * BASELINE));
  return [picture.width, picture.height, offset, Math.round(measures.width)];
}

/**
 * White times its alpha leaves the coverage in red.
 * @type {Page["copyLetter"]}
 */
export function copyLetter(gl, x, y) {
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RED, gl.UNSIGNED_BYTE, picture);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
}

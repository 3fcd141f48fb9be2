// From a file to its pixels, by the browser's decoders; and where those differ from the command's.
import { contextOf, make } from "./dom.js";

const MOST_PIXELS = 4096 * 4096;
const MOST_BYTES = 200e6;

/**
 * @typedef {object} Picture
 * @property {string} name
 * @property {ImageData} pixels
 * @property {number} channels Those that the command would read.
 * @property {string} caveat Why the command may read other pixels; empty if it reads these.
 * @property {string} kind Of a reference, as `--truth-as` takes it.
 */

/** @typedef {{width: number, height: number, channels: number, caveat: string}} Header */

/**
 * @param {DataView} bytes
 * @param {number} start
 * @param {number} length
 */
function textAt(bytes, start, length) {
  return String.fromCharCode(...new Uint8Array(bytes.buffer.slice(start, start + length)));
}

/**
 * @param {DataView} bytes
 * @returns {Header}
 */
function pngHeader(bytes) {
  const chunks = new Set();
  for (let at = 8; at + 8 <= bytes.byteLength; at += 12 + bytes.getUint32(at)) {
    chunks.add(textAt(bytes, at + 4, 4));
  }
  if (!chunks.has("IEND")) throw new RangeError();
  const colourType = bytes.getUint8(25);
  const hasAlpha = (colourType & 4) !== 0 || chunks.has("tRNS");
  let caveat = "";
  if (chunks.has("eXIf")) caveat = "has EXIF data, by which not every browser turns a PNG";
  if (chunks.has("acTL")) caveat = "is an animation, of which the browser chose a frame";
  if (bytes.getUint8(24) === 16) caveat = "has 16 bits, and the browser keeps only the upper 8";
  const channels = (colourType & 2 ? 3 : 1) + Number(hasAlpha);
  return { width: bytes.getUint32(16), height: bytes.getUint32(20), channels, caveat };
}

/**
 * @param {DataView} bytes
 * @returns {Header}
 */
function jpegHeader(bytes) {
  const isFrame = (/** @type {number} */ marker) => marker >= 0xffc0 && marker <= 0xffcb && marker !== 0xffc4;
  let at = 2;
  while (!isFrame(bytes.getUint16(at))) {
    const isPadding = bytes.getUint8(at) !== 0xff || bytes.getUint8(at + 1) === 0xff;
    at += isPadding ? 1 : 2 + bytes.getUint16(at + 2);
  }
  const components = bytes.getUint8(at + 9);
  const isChromium = navigator.userAgent.includes("Chrome/");
  let caveat = isChromium ? "" : "is a JPEG, which only Chromium is known to decode as the command does";
  if (components === 4) caveat = "is in CMYK, which the browser converts in its own way";
  const channels = Math.min(components, 3);
  return { width: bytes.getUint16(at + 7), height: bytes.getUint16(at + 5), channels, caveat };
}

/**
 * An image element learns the size without decoding the pixels.
 * @param {Blob} file
 * @returns {Promise<Header>}
 */
function otherHeader(file) {
  const caveat = "is no PNG or JPEG, and the browser decodes it in its own way";
  const image = make("img", { src: URL.createObjectURL(file) });
  return new Promise((resolve, reject) => {
    image.onload = () => resolve({ width: image.width, height: image.height, channels: 4, caveat });
    image.onerror = reject;
  }).finally(() => URL.revokeObjectURL(image.src));
}

/**
 * @param {Blob} file
 * @param {string} name
 * @returns {Promise<Picture>} Or an error that names the file and the cause.
 */
export async function readPicture(file, name) {
  const refuse = (/** @type {string} */ cause) => {
    throw new Error(`${name}: ${cause}.`);
  };
  if (file.size > MOST_BYTES) refuse(`is over the page's limit of ${MOST_BYTES / 1e6} MB`);
  const bytes = new DataView(await file.arrayBuffer().catch(() => refuse("cannot be read")));
  if (bytes.byteLength === 0) refuse("is empty");
  const start = textAt(bytes, 0, 4);
  if (/^(II[*+]|MM.[*+])/.test(start)) refuse("is a TIFF, which the command reads and the page cannot");
  const parse = start === "\x89PNG" ? pngHeader : start.startsWith("\xff\xd8\xff") ? jpegHeader : null;
  const refuseContent = () =>
    refuse(parse ? "is damaged or cut off" : "is not an image that this browser reads; try a PNG or a JPEG");

  const reading = parse ? Promise.resolve(bytes).then(parse) : otherHeader(file);
  const { width, height, channels, caveat } = await reading.catch(refuseContent);
  if (width * height > MOST_PIXELS || Math.max(width, height) > 16384) {
    refuse(`${width}×${height} pixels is too large. The page takes ${(MOST_PIXELS / 1e6).toFixed(1)} ` +
      "million, and 16,384 a side; the command takes more");
  }
  // The command ignores colour profiles.
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(refuseContent);
  const context = contextOf(make("canvas", {}), bitmap);
  context.drawImage(bitmap, 0, 0);
  const pixels = context.getImageData(0, 0, bitmap.width, bitmap.height);
  bitmap.close();
  const isTranslucent = channels % 2 === 0 && pixels.data.some((value, at) => at % 4 === 3 && value % 255);
  const rounding = isTranslucent ? "has translucent pixels, whose colours the browser rounds" : "";
  return { name, pixels, channels, caveat: caveat || rounding, kind: "lines" };
}

// The picture on the stage: zoomed by buttons, keys or Ctrl and the wheel; moved by scrolling or dragging.
import { byId, contextOf } from "./dom.js";

const STEP = Math.SQRT2;
const MOST_ZOOM = 32;

export class Viewer {
  constructor() {
    this.port = byId("port", HTMLElement);
    this.canvas = byId("picture", HTMLCanvasElement);
    this.size = { width: 1, height: 1 };
    /**
     * Null while the picture is fitted to the stage.
     * @type {number | null}
     */
    this.zoom = null;

    /** @type {Record<string, () => void>} */
    const keys = { "+": () => this.zoomBy(STEP), "-": () => this.zoomBy(1 / STEP), 0: () => this.fit() };
    keys["="] = keys["+"];
    byId("zoom-in", HTMLElement).onclick = keys["+"];
    byId("zoom-out", HTMLElement).onclick = keys["-"];
    byId("zoom-fit", HTMLElement).onclick = keys[0];
    this.port.onkeydown = (event) => {
      if (event.key in keys && !event.ctrlKey && !event.metaKey) keys[event.key]();
    };
    this.port.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(STEP ** Math.max(-1, Math.min(-event.deltaY / 50, 1)), event);
    }, { passive: false });
    this.canvas.onpointermove = (event) => {
      if (event.pointerType !== "mouse" || event.buttons !== 1) return;
      this.port.scrollBy(-event.movementX, -event.movementY);
    };
    new ResizeObserver(() => this.layOut()).observe(this.port);
  }

  /** @param {{width: number, height: number}} size Of the image. A film's frames may have fewer pixels. */
  reset({ width, height }) {
    this.size = { width, height };
    this.fit();
  }

  /** @param {ImageData} pixels */
  show(pixels) {
    contextOf(this.canvas, pixels).putImageData(pixels, 0, 0);
  }

  fittingZoom() {
    const { offsetWidth, offsetHeight } = this.port;
    return Math.min(offsetWidth / this.size.width, offsetHeight / this.size.height, MOST_ZOOM);
  }

  fit() {
    this.zoom = null;
    this.layOut();
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} [fixed] The point of the window that stays; by default the middle.
   */
  zoomBy(factor, fixed) {
    const stage = this.port.getBoundingClientRect();
    const { x, y } = fixed || { x: stage.x + stage.width / 2, y: stage.y + stage.height / 2 };
    const before = this.canvas.getBoundingClientRect();
    const wanted = (this.zoom || this.fittingZoom()) * factor;
    this.zoom = Math.min(Math.max(wanted, Math.min(this.fittingZoom(), 1)), MOST_ZOOM);
    this.layOut();
    const after = this.canvas.getBoundingClientRect();
    const growth = after.width / before.width;
    this.port.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
  }

  layOut() {
    const zoom = this.zoom || this.fittingZoom();
    this.canvas.style.width = `${Math.max(Math.floor(this.size.width * zoom), 1)}px`;
    this.canvas.style.height = `${Math.max(Math.floor(this.size.height * zoom), 1)}px`;
    this.canvas.classList.toggle("enlarged", zoom >= 3);
    byId("zoom-fit", HTMLElement).textContent = `${Math.round(100 * zoom)}%`;
  }
}

// Plays the colony's film over a dimmed image.
import { byId, contextOf, make } from "./dom.js";

const FRAME_TIME = 90;
const FINAL_PAUSE = 1500;

export class Player {
  /** @param {(frame: ImageData) => void} show */
  constructor(show) {
    this.show = show;
    this.button = byId("play", HTMLButtonElement);
    this.slider = byId("frame", HTMLInputElement);
    /** @type {(Answers["film"] & {data: Uint8Array, backdrop: ImageData}) | null} */
    this.film = null;
    this.isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.timer = 0;
    this.button.onclick = () => this.setPlaying(!this.isPlaying);
    this.slider.oninput = () => this.setPlaying(false);
  }

  /**
   * @param {Answers["film"] & {data: Uint8Array}} film
   * @param {ImageData} image
   */
  load(film, image) {
    const whole = make("canvas", {});
    contextOf(whole, image).putImageData(image, 0, 0);
    const context = contextOf(make("canvas", {}), film);
    context.fillRect(0, 0, film.width, film.height);
    context.globalAlpha = 0.35;
    context.imageSmoothingQuality = "high";
    context.drawImage(whole, 0, 0, film.width, film.height);
    this.film = { ...film, backdrop: context.getImageData(0, 0, film.width, film.height) };
    this.slider.max = String(film.stepsDone.length - 1);
    if (this.isPlaying) this.slider.valueAsNumber = 0;
    this.draw();
  }

  unload() {
    this.film = null;
    clearTimeout(this.timer);
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.draw();
  }

  draw() {
    clearTimeout(this.timer);
    this.button.textContent = this.isPlaying ? "Pause" : "Play";
    if (!this.film) return;
    const { width, height, data, colours, stepsDone, steps, backdrop } = this.film;
    const index = this.slider.valueAsNumber;
    const frame = new ImageData(backdrop.data.slice(), width, height);
    data.subarray(index * width * height, (index + 1) * width * height).forEach((mark, pixel) => {
      if (mark > 0) frame.data.set(colours[mark - 1], 4 * pixel);
    });
    this.show(frame);
    const counter = `step ${stepsDone[index]} of ${steps}`;
    byId("step", HTMLElement).textContent = counter;
    this.slider.setAttribute("aria-valuetext", counter);
    if (!this.isPlaying) return;
    const next = (index + 1) % stepsDone.length;
    this.timer = setTimeout(() => {
      this.slider.valueAsNumber = next;
      this.draw();
    }, next === 0 ? FINAL_PAUSE : FRAME_TIME);
  }
}

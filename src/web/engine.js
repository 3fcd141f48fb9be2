// The page's side of the worker.

/** How long a computation that is no longer wanted may go on, in ms. A new worker is slow at first. */
const PATIENCE = 1500;

export class Interrupted extends Error {}

export class Engine {
  /** @param {(doing: string) => void} onDoing */
  constructor(onDoing) {
    this.onDoing = onDoing;
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    /** @type {Worker | null} */
    this.worker = null;
    /**
     * What this worker has been given, by task.
     * @type {Map<string, unknown>}
     */
    this.given = new Map();
    /**
     * Of the request that the worker has.
     * @type {{task: string, reject: (error: Error) => void} | null}
     */
    this.pending = null;
    this.computingSince = Infinity;
    this.timer = 0;
  }

  /**
   * @template {keyof Requests} Task
   * @param {Task} task
   * @param {Requests[Task]} request
   * @param {ArrayLike<number>} data
   * @returns {Promise<Answers[Task] & {data: Uint8Array}>}
   */
  ask(task, request, data = []) {
    const answer = this.queue.then(() => this.send(task, request, data));
    this.queue = answer.catch(() => {});
    return answer;
  }

  /**
   * Sends an image or a reference, unless the worker has this very one.
   * @param {"image" | "reference"} task
   * @param {import("./images.js").Picture} picture
   */
  async give(task, picture) {
    if (this.given.get(task) === picture) return;
    const { pixels: { width, height, data }, channels, kind } = picture;
    await this.ask(task, { width, height, channels, kind }, data);
    this.given.set(task, picture);
  }

  /** The picture or film in the making is no longer wanted: if it takes long, it ends with Interrupted. */
  hurry() {
    clearTimeout(this.timer);
    if (!this.pending || !["picture", "film"].includes(this.pending.task)) return;
    if (performance.now() - this.computingSince > PATIENCE) this.stop(new Interrupted());
    else this.timer = setTimeout(() => this.hurry(), 100);
  }

  /** @param {Error} reason */
  stop(reason) {
    if (this.worker) this.worker.terminate();
    if (this.pending) this.pending.reject(reason);
    this.worker = this.pending = null;
    this.given.clear();
  }

  /**
   * @param {string} task
   * @param {object} request
   * @param {ArrayLike<number>} data
   * @returns {Promise<any>}
   */
  send(task, request, data) {
    const worker = (this.worker = this.worker || new Worker("worker.js"));
    return new Promise((resolve, reject) => {
      this.pending = { task, reject };
      this.computingSince = Infinity;
      worker.onerror = () => this.stop(new Error("The detector could not be loaded. Reload the page."));
      worker.onmessage = (/** @type {MessageEvent<WorkerMessage>} */ { data: message }) => {
        if (worker !== this.worker) return;
        if ("doing" in message) {
          this.computingSince = message.doing === "computing" ? performance.now() : Infinity;
          return this.onDoing(message.doing);
        }
        clearTimeout(this.timer);
        this.pending = null;
        if (message.json.error) reject(new Error(message.json.error));
        else resolve({ ...message.json, data: message.data });
      };
      worker.postMessage({ request: { task, ...request }, data });
    });
  }
}

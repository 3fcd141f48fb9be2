// What passes between the page and its worker. session.cpp and parameter_rows.cpp are the other side.

interface Preset {
  name: string;
  summary: string;
  isOwn: boolean;
}

interface ParameterRow {
  name: string;
  kind: "integer" | "real" | "flag" | "word" | "text";
  low: number;
  high: number;
  words: string[];
  help: string;
  value: string;
  usual: string;
}

type View = "image" | "heuristic" | "pheromone" | "edges" | "regions" | "errors" | "colony";

/** A preset, and the values that differ from its own. */
interface Method {
  preset: string;
  changes: Record<string, string>;
}

/** The data is RGBA; `channels` says how many the file has. */
interface Pixels {
  width: number;
  height: number;
  channels: number;
}

interface Requests {
  presets: {};
  describe: Method;
  weights: { name: string };
  image: Pixels;
  reference: Pixels & { kind: string };
  picture: Method & { view: View; overlay: boolean; scored: boolean };
  film: Method;
  file: Method & { view: View; format: string };
}

interface Answers {
  presets: { presets: Preset[]; version: string };
  describe: { rows: ParameterRow[]; refusal: string };
  weights: {};
  image: {};
  reference: {};
  /** The data is RGBA, or empty for the view of the image. */
  picture: {
    edgePixels: number;
    milliseconds: number;
    automatic: Record<string, number>;
    regions?: number;
    advice?: { cause: string; remedy: [string, string][] };
    scores?: { precision: number; recall: number; f: number; doubt: string };
  };
  /** The data has a byte for each pixel of each frame: 0, or a place in `colours` counted from 1. */
  film: { width: number; height: number; steps: number; stepsDone: number[]; colours: number[][] };
  file: {};
}

/** The worker tells what it is doing, and then answers. */
type WorkerMessage =
  | { doing: "fetching" | "computing" }
  | { json: { error?: string; missingWeights?: string }; data: Uint8Array };

/** Newer than Debian's TypeScript. */
declare const DecompressionStream: new (format: "gzip") => TransformStream;

/** Of core.js, which Emscripten writes. */
declare function loadCore(options: { wasmBinary: ArrayBuffer }): Promise<{
  HEAPU8: Uint8Array;
  _room_for_request(length: number): number;
  _answer_request(jsonLength: number): number;
}>;

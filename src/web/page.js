// What the user has chosen, and the loop that keeps the stage in step with it.
import { commandFor, flagsOf, outputName } from "./command.js";
import { Controls } from "./controls.js";
import { byId, make } from "./dom.js";
import { Engine, Interrupted } from "./engine.js";
import { readPicture } from "./images.js";
import { fetchSample, listenForFiles } from "./inputs.js";
import { Player } from "./player.js";
import { Viewer } from "./viewer.js";

/** @typedef {import("./images.js").Picture} Picture */

/** @type {{changes: Record<string, string>, image: Picture | null, reference: Picture | null}} */
const chosen = { changes: {}, image: null, reference: null };
/**
 * What the stage shows; null after a failure.
 * @type {Requests["picture"] | null}
 */
let shown = null;
/** @type {Preset[]} */
let presets = [];
let isStale = false;
let isUpdating = false;
const latestOpening = { image: 0, reference: 0 };

const element = (/** @type {string} */ id) => byId(id, HTMLElement);
const presetList = byId("preset", HTMLSelectElement);
const sampleList = byId("sample", HTMLSelectElement);
const kindList = byId("truth-as", HTMLSelectElement);
const overlayBox = byId("overlay", HTMLInputElement);
const viewButton = (/** @type {View} */ view) => byId(`view-${view}`, HTMLInputElement);

const engine = new Engine((doing) => {
  element("busy").textContent = doing === "fetching" ? "Downloading the network…" : "The ants are walking…";
});
const viewer = new Viewer();
const player = new Player((frame) => viewer.show(frame));
const controls = new Controls((name, value) => change(() => (chosen.changes[name] = value)));

/** @param {unknown} failure An error, or "" for none. */
function complain(failure) {
  element("error").textContent = failure instanceof Error ? failure.message : String(failure);
}

/**
 * Makes a change, and has the stage follow. While it is busy, only the latest state waits.
 * @param {() => unknown} action
 */
function change(action = () => {}) {
  complain("");
  action();
  isStale = true;
  engine.hurry();
  if (!isUpdating) catchUp();
}

async function catchUp() {
  isUpdating = true;
  element("stage").setAttribute("aria-busy", "true");
  while (isStale) {
    isStale = false;
    await update().catch((failure) => {
      if (!(failure instanceof Interrupted) && !isStale) showFailure(failure);
    });
  }
  element("stage").setAttribute("aria-busy", "false");
  isUpdating = false;
}

/** Leaves only the choices that this preset and these files have, and returns the view. */
function settleChoices() {
  const preset = presets[presetList.selectedIndex];
  element("summary").textContent = `${preset.summary}.`;
  element("weak-feedback").hidden = !["photo", "deep", "fine"].includes(preset.name);
  element("image-name").textContent = chosen.image ? chosen.image.name : "";
  element("reference-name").textContent = chosen.reference ? chosen.reference.name : "";
  element("reference").classList.toggle("filled", chosen.reference !== null);
  viewButton("regions").disabled = !preset.isOwn;
  viewButton("errors").disabled = !chosen.reference;
  if (document.querySelector("#views :checked:disabled")) viewButton("edges").checked = true;
  const view = /** @type {View} */ (new FormData(byId("views", HTMLFormElement)).get("view"));
  element("stage").dataset.view = view;
  return view;
}

/** @param {ParameterRow[]} rows */
function keepAcceptedChanges(rows) {
  const changed = rows.filter((row) => row.value !== row.usual);
  chosen.changes = Object.fromEntries(changed.map((row) => [row.name, row.value]));
  return { ...chosen.changes };
}

async function update() {
  const { image, reference } = chosen;
  if (!image) return;
  const view = settleChoices();
  const preset = presetList.value;
  const { rows, refusal } = await engine.ask("describe", { preset, changes: chosen.changes });
  if (isStale) return;
  if (refusal) complain(refusal);
  const method = { preset, changes: keepAcceptedChanges(rows) };
  controls.show(rows);

  const overlay = overlayBox.checked && (view === "edges" || view === "regions");
  const scoredAgainst = view === "regions" ? null : reference;
  const request = { ...method, view, overlay, scored: scoredAgainst !== null };
  await engine.give("image", image);
  if (scoredAgainst) await engine.give("reference", scoredAgainst);
  if (isStale) return;
  const result = await engine.ask("picture", view === "colony" ? { ...request, view: "image" } : request);
  if (view === "colony" && isStale) return;
  const film = view === "colony" ? await engine.ask("film", method) : null;
  if (image !== chosen.image) return;

  player.unload();
  const { width, height } = image.pixels;
  if (film) player.load(film, image.pixels);
  else if (view === "image") viewer.show(image.pixels);
  else viewer.show(new ImageData(new Uint8ClampedArray(result.data.buffer), width, height));
  if (!isStale) controls.show(rows, result.automatic);
  showFigures(result, image, scoredAgainst);
  setShown(request, commandFor(request, image.name, scoredAgainst));
}

/**
 * @param {Requests["picture"] | null} request
 * @param {string} command
 */
function setShown(request, command) {
  shown = request;
  element("command").replaceChildren(...command.split(/( )/).map((word) => make("span", {}, word)));
  byId("keep", HTMLFieldSetElement).disabled = !request;
}

/** @param {unknown} failure */
function showFailure(failure) {
  complain(failure);
  player.unload();
  if (chosen.image) viewer.show(chosen.image.pixels);
  for (const id of ["figures", "scores", "notices"]) element(id).replaceChildren();
  setShown(null, "");
}

/**
 * @param {Answers["picture"]} result
 * @param {Picture} image
 * @param {Picture | null} reference
 */
function showFigures({ edgePixels, regions, milliseconds, automatic, scores, advice }, image, reference) {
  const count = (/** @type {number} */ number, /** @type {string} */ noun) =>
    `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
  element("figures").textContent = [
    `${image.pixels.width}×${image.pixels.height}`,
    `${count(automatic.ants, "ant")}, ${count(automatic.steps, "step")}`,
    regions === undefined ? count(edgePixels, "edge pixel") : count(regions, "region"),
    `${Math.round(milliseconds)} ms`,
  ].join(" · ");
  const named = scores ? { Precision: scores.precision, Recall: scores.recall, F: scores.f } : {};
  element("scores").replaceChildren(...Object.entries(named).map(([name, score]) =>
    make("span", {}, `${name} `, make("b", {}, score.toFixed(3)))));

  const caveats = [image, reference].flatMap((file) =>
    file && file.caveat ? [`${file.name} ${file.caveat}. The command may give another result.`] : []);
  element("caveat").textContent = caveats.join(" ");
  const doubts = reference && scores && scores.doubt ? [`${reference.name} ${scores.doubt}.`] : [];
  const notices = [...caveats, ...doubts].map((text) => make("p", {}, text));
  if (advice) notices.push(make("p", {}, `Nearly blank: ${advice.cause}. `, ...remedyButtons(advice.remedy)));
  element("notices").replaceChildren(...notices);
}

/** @param {[string, string][]} remedy */
function remedyButtons(remedy) {
  const follow = () => {
    const { preset = presetList.value, ...values } = Object.fromEntries(remedy);
    presetList.value = preset;
    Object.assign(chosen.changes, values);
  };
  const label = `Try ${flagsOf(remedy).join(" ")}`;
  return remedy.length > 0 ? [make("button", { onclick: () => change(follow) }, label)] : [];
}

/**
 * Of two files that are being read, the later counts. Returns whether this one was taken.
 * @param {"image" | "reference"} role
 * @param {Blob | Promise<Blob>} file
 * @param {string} name
 * @param {() => void} alongside What changes with it.
 */
async function open(role, file, name, alongside = () => {}) {
  const turn = ++latestOpening[role];
  try {
    const picture = await readPicture(await file, name);
    if (turn !== latestOpening[role]) return false;
    if (role === "reference") requireImageSize(picture);
    change(() => {
      if (role === "image") takeImage(picture);
      else chosen.reference = { ...picture, kind: kindList.value };
      alongside();
    });
    return true;
  } catch (failure) {
    if (turn === latestOpening[role]) complain(failure);
    return false;
  }
}

/** @param {Picture} reference */
function requireImageSize(reference) {
  const [own, wanted] = [reference, chosen.image].map((file) =>
    file ? `${file.pixels.width}×${file.pixels.height}` : "none");
  if (own !== wanted) throw new Error(`${reference.name}: is ${own} pixels, but the image is ${wanted}.`);
}

/** @param {Picture} image */
function takeImage(image) {
  Object.assign(chosen, { image, reference: null });
  sampleList.value = image.name;
  if (sampleList.selectedIndex < 0) sampleList.selectedIndex = 0;
  player.unload();
  setShown(null, "");
  viewer.reset(image.pixels);
  viewer.show(image.pixels);
}

/** @param {string} preset */
function choosePreset(preset) {
  presetList.value = preset;
  chosen.changes = {};
}

/** A sample comes with the preset that suits it, and perhaps a reference. */
async function openSample() {
  const { value, dataset: { preset, reference } } = sampleList.selectedOptions[0];
  const isTaken = await open("image", fetchSample(value), value, () => choosePreset(preset || "photo"));
  if (!isTaken || !reference) return;
  kindList.value = "lines";
  await open("reference", fetchSample(reference), reference);
}

/** @param {string} format */
async function save(format) {
  const { image } = chosen;
  if (!shown || !image) return;
  const { view } = shown;
  /** @type {Blob | null} */
  let content = null;
  if (format === "png") {
    content = await new Promise((resolve) => viewer.canvas.toBlob(resolve));
  } else {
    const request = { ...shown, format };
    await engine.give("image", image);
    content = new Blob([(await engine.ask("file", request)).data]);
  }
  if (!content) throw new Error("The browser could not make the PNG.");
  const subject = format === "png" || view === "regions" ? view : "edges";
  const download = outputName(image.name, format === "toml" ? "parameters.toml" : `${subject}.${format}`);
  const link = make("a", { href: URL.createObjectURL(content), download });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function copyCommand() {
  const selection = getSelection();
  if (selection) selection.selectAllChildren(element("command"));
  try {
    await navigator.clipboard.writeText(element("command").textContent || "");
  } catch {
    return complain("The browser withholds the clipboard. The command is selected: copy it yourself.");
  }
  element("copied").textContent = "Copied";
  setTimeout(() => element("copied").replaceChildren(), 2000);
}

async function start() {
  const answer = await engine.ask("presets", {});
  presets = answer.presets;
  presetList.append(...presets.map(({ name }) => new Option(name, name)));
  element("version").textContent = answer.version;

  listenForFiles((role, file) => open(role, file, file.name));
  sampleList.onchange = openSample;
  presetList.onchange = element("reset").onclick = () => change(() => choosePreset(presetList.value));
  element("try-classic").onclick = () => change(() => choosePreset("classic"));
  element("views").onchange = overlayBox.onchange = () => change();
  kindList.onchange = () =>
    change(() => (chosen.reference = chosen.reference && { ...chosen.reference, kind: kindList.value }));
  element("remove-reference").onclick = () => change(() => (chosen.reference = null));
  for (const format of ["png", "svg", "csv", "toml"]) {
    element(`save-${format}`).onclick = () => save(format).catch(complain);
  }
  element("copy").onclick = copyCommand;
  await openSample();
}

start().catch((failure) => {
  complain(failure);
  element("stage").setAttribute("aria-busy", "false");
});

// The command line that gives what the page shows.

/** @param {string} word */
function quoted(word) {
  if (/^[\w./:=+,-]+$/.test(word)) return word;
  // A control character, pasted, would be a key to the terminal.
  const escape = (/** @type {string} */ letter) =>
    `'$'\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}''`;
  return `'${word.replace(/'/g, "'\\''").replace(/\p{Cc}/gu, escape)}'`;
}

/**
 * A file's name could otherwise be taken for a flag or a command.
 * @param {string} name
 */
function asPath(name) {
  return name.startsWith("-") || !name.includes(".") ? `./${name}` : name;
}

/**
 * @param {string} image The input's name.
 * @param {string} ending
 */
export function outputName(image, ending) {
  return `${image.replace(/^.*\//, "").replace(/\.[^.]*$/, "")}-${ending}`;
}

/** @param {[string, string][]} settings */
export function flagsOf(settings) {
  return settings.flatMap(([name, value]) =>
    /^(-|true$|false$)/.test(value) ? [`--${name}=${value}`] : [`--${name}`, value]);
}

/**
 * @param {Requests["picture"]} shown
 * @param {string} image
 * @param {{name: string, kind: string} | null} reference
 */
export function commandFor({ preset, changes, view, overlay }, image, reference) {
  const output = (/** @type {string} */ ending) => asPath(outputName(image, ending));
  const words = ["aco-edges", asPath(image), ...flagsOf([["preset", preset], ...Object.entries(changes)])];
  const map = ["heuristic", "pheromone", "regions"].includes(view) ? view : "edges";
  if (map !== "edges") words.push("--map", map);
  if (overlay) words.push("--overlay");
  if (view === "colony") words.push("--timelapse", output("colony.gif"));
  if (reference) words.push("--reference", asPath(reference.name));
  if (reference && reference.kind !== "lines") words.push("--truth-as", reference.kind);
  if (view === "errors") words.push("--diff", output("errors.png"));
  // As a PNG, regions are labels and not colours.
  words.push("-o", output(map === "regions" && !overlay ? "regions.webp" : `${map}.png`));
  return words.map(quoted).join(" ");
}

// A control for each row of the table of parameters.
import { byId, make } from "./dom.js";

/** These come first; every other row lies under "More parameters". */
const FOREMOST = ["ants", "steps", "alpha", "beta", "rho", "threshold", "scale", "ink", "detail"];

/** A slider ends here, before a run takes minutes. The field beside it takes more. */
const SLIDER_END = 65536;
const STOPS = 100;

/**
 * The values that a slider stops at: evenly spaced, or by ratio over a wide range.
 * @param {ParameterRow} row
 */
function stopsOf({ kind, low, high, usual }) {
  const end = Math.min(high, SLIDER_END);
  const start = low || (Number(usual) > 0 && Number(usual) < end / 100 ? Number(usual) / 10 : 1);
  const byRatio = end / start > 100;
  const stops = Array.from({ length: STOPS + 1 }, (_, stop) => {
    const value = byRatio ? start * (end / start) ** (stop / STOPS) : low + ((end - low) * stop) / STOPS;
    const round = Number(value.toPrecision(2));
    return Math.min(Math.max(kind === "integer" ? Math.round(round) : round, low), end);
  });
  const all = new Set([low, ...stops, end, Number(usual)].filter(Number.isFinite));
  return [...all].sort((one, other) => one - other);
}

/** @typedef {{element: HTMLElement, show: (value: string, automatic?: number) => void}} Control */
/** @typedef {(value: string) => void} OnValue */

/**
 * @param {ParameterRow} row
 * @param {OnValue} onValue
 * @returns {Control}
 */
function choiceControl(row, onValue) {
  const id = `value-${row.name}`;
  if (row.kind === "flag") {
    const box = make("input", { id, type: "checkbox" });
    box.onchange = () => onValue(String(box.checked));
    return { element: box, show: (value) => (box.checked = value === "true") };
  }
  const options = row.words.map((word) => new Option(word, word));
  const list = make("select", { id }, ...options);
  list.onchange = () => onValue(list.value);
  return { element: list, show: (value) => (list.value = value) };
}

/**
 * A field, and for a number a slider too.
 * @param {ParameterRow} row
 * @param {OnValue} onValue
 * @returns {Control}
 */
function fieldControl(row, onValue) {
  const field = make("input", { id: `value-${row.name}`, autocomplete: "off", spellcheck: false });
  let isTyping = false;
  field.oninput = () => (isTyping = true);
  field.onblur = () => (isTyping = false);
  field.onchange = () => {
    isTyping = false;
    onValue(field.value.trim().replace(",", ".") || row.usual);
  };
  const words = make("datalist", { id: `words-${row.name}` }, ...row.words.map((word) => new Option(word)));
  if (row.words.length > 0) field.setAttribute("list", words.id);

  const stops = stopsOf(row);
  const slider = make("input", { id: `slider-${row.name}`, type: "range", max: String(stops.length - 1) });
  slider.hidden = row.kind === "text";
  slider.setAttribute("aria-label", row.name);
  slider.oninput = () => onValue((field.value = String(stops[slider.valueAsNumber])));
  return {
    element: make("span", { className: "field" }, slider, field, words),
    show(value, automatic) {
      if (!isTyping) field.value = value;
      slider.setAttribute("aria-valuetext", value);
      const number = value === "auto" ? automatic : Number(value);
      if (number === undefined || Number.isNaN(number)) return;
      const gaps = stops.map((stop) => Math.abs(stop - number));
      slider.valueAsNumber = gaps.indexOf(Math.min(...gaps));
    },
  };
}

export class Controls {
  /** @param {(name: string, value: string) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    /** @type {Map<string, Control & {line: HTMLElement}>} */
    this.controls = new Map();
    this.layout = "";
  }

  /**
   * @param {ParameterRow[]} rows
   * @param {Record<string, number>} automatic What "auto" came to, as far as that is known.
   */
  show(rows, automatic = {}) {
    const layout = JSON.stringify(rows.map((row) => ({ ...row, value: "" })));
    if (layout !== this.layout) this.build(rows);
    this.layout = layout;
    for (const { name, value, usual } of rows) {
      const control = this.controls.get(name);
      if (!control) continue;
      control.show(value, automatic[name]);
      control.line.classList.toggle("changed", value !== usual);
    }
  }

  /** @param {ParameterRow[]} rows */
  build(rows) {
    const focused = document.activeElement ? document.activeElement.id : "";
    const [foremost, more] = ["foremost", "more"].map((id) => byId(id, HTMLElement));
    foremost.replaceChildren();
    more.replaceChildren();
    this.controls.clear();
    const rank = (/** @type {ParameterRow} */ row) => FOREMOST.indexOf(row.name);
    for (const row of [...rows].sort((one, other) => rank(one) - rank(other))) {
      const makeControl = row.kind === "flag" || row.kind === "word" ? choiceControl : fieldControl;
      const control = makeControl(row, (value) => this.onChange(row.name, value));
      const label = make("label", { htmlFor: `value-${row.name}` }, row.name);
      const line = make("div", { className: "parameter", title: row.help }, label, control.element);
      line.addEventListener("focusin", () => {
        byId("help", HTMLElement).textContent = `${row.name}: ${row.help}.`;
      });
      (rank(row) < 0 ? more : foremost).append(line);
      this.controls.set(row.name, { ...control, line });
    }
    const heir = document.getElementById(focused);
    if (heir) heir.focus();
  }
}

// The ways in which a file comes to the page: chosen, dropped, pasted, or as a sample.
import { byId } from "./dom.js";

/** @typedef {"image" | "reference"} Role */

/**
 * @param {string} name
 * @returns {Promise<Blob>}
 */
export async function fetchSample(name) {
  const response = await fetch(name).catch(() => Response.error());
  if (!response.ok) throw new Error(`${name}: could not be downloaded.`);
  return response.blob();
}

/** @param {(role: Role, file: File) => void} onFile */
export function listenForFiles(onFile) {
  for (const role of /** @type {Role[]} */ (["image", "reference"])) {
    const input = byId(`${role}-file`, HTMLInputElement);
    byId(`open-${role}`, HTMLElement).onclick = () => input.click();
    input.onchange = () => {
      if (input.files && input.files[0]) onFile(role, input.files[0]);
      input.value = ""; // So that the same file can be chosen again.
    };
  }
  /** @returns {Role} */
  const roleAt = (/** @type {DragEvent} */ { target }) =>
    target instanceof Element && target.closest("#reference") ? "reference" : "image";
  document.ondragover = (event) => {
    event.preventDefault();
    document.body.dataset.dropping = roleAt(event);
  };
  document.ondragleave = () => delete document.body.dataset.dropping;
  document.ondrop = (event) => {
    event.preventDefault();
    delete document.body.dataset.dropping;
    if (event.dataTransfer && event.dataTransfer.files[0]) onFile(roleAt(event), event.dataTransfer.files[0]);
  };
  document.onpaste = ({ clipboardData }) => {
    if (clipboardData && clipboardData.files[0]) onFile("image", clipboardData.files[0]);
  };
}

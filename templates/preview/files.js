// Files coming from the user's machine and going back to it.

import { h } from "./dom.js";

/** @typedef {import("./types.js").Parcel} Parcel */

/**
 * @param {string} data Bytes in base 64.
 * @param {string} [type]
 * @returns {Blob}
 */
export function blob(data, type = "") {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes], { type });
}

/**
 * @param {File} file
 * @param {string} [name] What the engine is to call it.
 * @returns {Promise<Parcel>}
 */
export function parcel(file, name = file.name) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: name.normalize(), data: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`\`${file.name}\` cannot be read. If it is a folder, zip it first.`));
    reader.readAsDataURL(file);
  });
}

/**
 * Hands the user a file.
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A button that asks for files.
 * @param {string} label
 * @param {string} accept Their extensions, with commas between.
 * @param {(files: File[]) => void} take
 * @param {import("./dom.js").Props} [props]
 * @returns {HTMLButtonElement}
 */
export function fileButton(label, accept, take, props = {}) {
  const { multiple, ...own } = props;
  const onclick = () => {
    const input = h("input", { type: "file", accept, multiple });
    input.onchange = () => input.files?.length && take([...input.files]);
    input.click();
  };
  return h("button", { type: "button", ...own, onclick }, label);
}

export const PICTURES = ".svg,.png,.jpg,.jpeg";
export const SPREADSHEETS = ".csv,.tsv,.xlsx,.xlsm,.xls,.ods";

/**
 * @param {File[]} files
 * @param {string} extensions With commas between.
 * @returns {File | undefined} The only one of `files`, if it is of that kind.
 */
export function only(files, extensions) {
  return files.find((file) => files.length === 1 && extensions.split(",").some((it) => file.name.toLowerCase().endsWith(it)));
}

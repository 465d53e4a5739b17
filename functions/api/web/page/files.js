/** Files from the visitor's own machine. */

import { ApiError } from "../shared/api.js";
import { clip } from "../shared/dom.js";
import { element } from "../shared/site.js";

/**
 * Read at once, because the browser refuses a file that has been saved again since it was chosen.
 * @param {File} file
 * @param {number} mebibytes the most that it may have
 */
export async function bytesIn(file, mebibytes) {
  if (file.size > mebibytes * 2 ** 20)
    throw new ApiError("body-too-large", `${clip(file.name)} is over ${mebibytes} MiB.`);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new ApiError(
      "unreadable-file",
      `${clip(file.name)} is a folder, or a file that the browser may not read.`,
    );
  }
}

/**
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => void} open
 */
export function onPick(buttonId, inputId, open) {
  const picker = element(inputId, HTMLInputElement);
  element(buttonId).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) open(picker.files[0]);
    picker.value = "";
  });
}

/** @param {(files: File[], target: Node) => void} open */
export function onDrop(open) {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open([...event.dataTransfer.files], /** @type {Node} */ (event.target));
  });
}

/** @param {File[]} files */
export function onlyOne(files) {
  if (files.length > 1)
    throw new ApiError("unreadable-file", `These are ${files.length} files. Drop one at a time.`);
  return files[0];
}

const DIRECTIVE = /^[ \t]*(?:user-agent|(?:dis)?allow|sitemap)\s*:/im;
const ADDRESS = /^(?!#)(?:.*[,;\t])?["' ]?(?:https?:\/\/|www\.|\/(?![/*]))|^[\w-]+(?:\.[\w-]+)+\//m;

/**
 * What a file's start shows it to be. A list may be packed, or be a sitemap.
 * @param {File} file
 * @returns {Promise<"robots" | "list" | "unclear">}
 */
export async function kindOf(file) {
  const start = await file
    .slice(0, 65_536)
    .text()
    .catch(() => "");
  const text = start.replace(/[\0\ufffd]/g, ""); // What is left of UTF-16 is its ASCII.
  if (start.startsWith("\x1f\ufffd") || start.startsWith("PK\x03\x04")) return "list";
  if (/^\s*</.test(text))
    return /<(?:\w+:)?(?:urlset|sitemapindex|rss|feed)\b/.test(text) ? "list" : "unclear";
  if (DIRECTIVE.test(text)) return "robots";
  return ADDRESS.test(text) && !start.includes("\0\0") ? "list" : "unclear";
}

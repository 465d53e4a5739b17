/** What the page and the API reference share, and the widget does not need. */

import { apiBase, remote } from "./api.js";
import { button, h } from "./dom.js";
import { addNotices } from "./notices.js";
import { Python } from "./python.js";

const { hosting } = import.meta;

/** The page's own address. As static files, its scripts stand one folder below it. */
export const HOME = hosting
  ? new URL("..", import.meta.url)
  : apiBase(location.origin + location.pathname.replace(/\/docs\/?$/, ""));
/** Null where there is an API. */
export const PYTHON = hosting && !hosting.api ? new Python() : null;
export const API = PYTHON ?? remote(apiBase(hosting?.api ?? HOME.href));

addNotices({
  "python-failed": [
    "!",
    "The checker did not run in this browser",
    "Your text is kept, but was not checked.",
  ],
});
for (const part of document.querySelectorAll("[data-only]")) {
  part.toggleAttribute("hidden", part.getAttribute("data-only") !== (PYTHON ? "browser" : "api"));
}

// Under a path prefix with no final slash, a relative link would leave the prefix.
for (const link of document.querySelectorAll("a[data-route]")) {
  link.setAttribute("href", new URL(link.getAttribute("href") ?? "", HOME).href);
}

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @param {string} label
 * @param {() => string} text
 * @param {() => void} [onCopied]
 */
export function copyButton(label, text, onCopied) {
  const copy = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      copy.textContent = "Copied";
      onCopied?.();
    } catch {
      copy.textContent = "The browser refused; copy it by hand";
    }
    setTimeout(() => (copy.textContent = label), 2500);
  });
  copy.setAttribute("aria-live", "polite");
  return copy;
}

/**
 * @param {string} name
 * @param {BlobPart[]} parts
 */
export function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

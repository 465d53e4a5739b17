/** What the page and the API reference share, and the widget does not need. */

import { apiBase } from "./api.js";
import { button, h } from "./dom.js";

export const BASE = apiBase(location.origin + location.pathname.replace(/\/docs\/?$/, ""));

// Under a path prefix with no final slash, a relative link would leave the prefix.
for (const link of document.querySelectorAll("a[data-route]")) {
  link.setAttribute("href", new URL(link.getAttribute("href") ?? "", BASE).href);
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

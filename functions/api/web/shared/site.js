/** What the page and the API reference share, and the widget does not need. */

import { apiBase } from "./api.js";
import { button } from "./dom.js";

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
 */
export function copyButton(label, text) {
  const copy = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "The browser refused; copy it by hand";
    }
    setTimeout(() => (copy.textContent = label), 2500);
  });
  copy.setAttribute("aria-live", "polite");
  return copy;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Choosing light or dark text by what really lies behind it, which CSS cannot see. */

/**
 * @param {HTMLElement} host
 * @param {HTMLElement} frame
 */
export function suitBackdrop(host, frame) {
  frame.style.removeProperty("color-scheme");
  frame.style.removeProperty("--opaque");
  if (!getComputedStyle(host).getPropertyValue("--maycrawl-background")) return;
  /** @type {Element[]} */
  const layers = [frame];
  /** @type {Node | null} */
  let node = host;
  for (; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
    if (node instanceof Element) layers.unshift(node);
  }
  const colours = layers.map((layer) => getComputedStyle(layer).backgroundColor);
  const theme = host.getAttribute("theme");
  // An image cannot be measured, so where the backdrop shows through, `theme` has the last word.
  const [red, green, blue] = painted(
    theme ? [blank(theme === "dark"), ...colours.slice(-1)] : [blank(pageIsDark()), ...colours],
  );
  frame.style.colorScheme = 0.299 * red + 0.587 * green + 0.114 * blue < 128 ? "dark" : "light";
  frame.style.setProperty("--opaque", `rgb(${red} ${green} ${blue})`);
}

/** @param {boolean} isDark */
function blank(isDark) {
  return isDark ? "#121212" : "#fff";
}

function pageIsDark() {
  const stated = getComputedStyle(document.documentElement).colorScheme;
  const schemes =
    stated === "normal"
      ? (document.querySelector('meta[name="color-scheme"]')?.getAttribute("content") ?? "")
      : stated;
  return (
    schemes.includes("dark") &&
    (!schemes.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches)
  );
}

/**
 * A canvas reads any CSS colour, and blends those that are not opaque.
 * @param {string[]} colours from the back to the front
 */
function painted(colours) {
  const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d")
  );
  for (const colour of colours) {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
  }
  return canvas.getImageData(0, 0, 1, 1).data;
}

/**
 * Calls back when the visitor's system or the host page may have changed its theme.
 * @param {() => void} changed
 * @returns {() => void} ends that
 */
export function watchTheme(changed) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const observer = new MutationObserver(changed);
  system.addEventListener("change", changed);
  addEventListener("load", changed);
  for (const element of [document.documentElement, document.body])
    observer.observe(element, { attributes: true });
  return () => {
    observer.disconnect();
    system.removeEventListener("change", changed);
    removeEventListener("load", changed);
  };
}

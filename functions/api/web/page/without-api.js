/** What the page shows only where it has no API: Python's progress, and how to bring a site's file. */

import { ApiError } from "../shared/api.js";
import { button, safeLink } from "../shared/dom.js";
import { noticeBox } from "../shared/notices.js";
import { siteOf } from "../shared/paths.js";
import { element } from "../shared/site.js";

/** @param {import("../shared/python.js").Python} python */
export function startPython(python) {
  python.onProgress = (part) => {
    const bar = element("python-bar", HTMLProgressElement);
    const step = part === 1 ? "Starting the checker…" : "Loading the checker…";
    element("python").hidden = part === null;
    if (element("python-step").textContent !== step) element("python-step").textContent = step;
    if (part && part < 1) bar.value = part;
    else bar.removeAttribute("value");
  };
  python.start();
}

/** @param {string} site as it was typed */
export function notFetched(site) {
  return /^https?:/.test(siteOf(site).origin ?? "")
    ? new ApiError("no-api", "This page has no API, and a browser cannot fetch other sites' files.")
    : new ApiError("invalid-parameter", "Enter a site, such as example.com.");
}

/**
 * @param {string} site
 * @param {() => void} paste
 */
export function howToPaste(site, paste) {
  return noticeBox(
    "no-api",
    ["✎", "Nothing is checked yet. Open the site's file, and paste it here"],
    [
      "This page works in your browser alone, which may not fetch other sites' files. Open ",
      safeLink(`${siteOf(site).origin}/robots.txt`),
      ", and copy all that it shows. ",
      "If the site says “not found” (404), it has no file, and you can start one. " +
        "Any other error, or a test for bots, may hide a file that it does have.",
    ],
    button("Paste the file", paste, "primary"),
  );
}

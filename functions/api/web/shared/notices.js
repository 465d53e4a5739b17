/** What must be said instead of a policy, or before it. Each has its own words, sign and look. */

import { h } from "./dom.js";

const NO_VERDICT = "This says nothing about the site's policy.";

/** @type {Record<string, [sign: string, title: string, meaning: string]>} */
const NOTICES = {
  loading: ["…", "Reading robots.txt", ""],
  missing: [
    "∅",
    "This site has no robots.txt",
    "It states no policy, so every crawler may fetch every page.",
  ],
  forbidden: [
    "⊘",
    "The site would not show us its robots.txt",
    "Crawlers that get the same answer may fetch everything, but they may be served a file that we were not.",
  ],
  unreachable: [
    "↯",
    "The site's robots.txt is not answering",
    "Crawlers stay out while that lasts. This is an outage, not the site's policy.",
  ],
  faulty: ["!", "The file does not do what it means to", ""],
  "address-refused": ["⊗", "We do not fetch from that address", NO_VERDICT],
  "host-not-found": ["?", "No such site", "Check the spelling."],
  "invalid-parameter": ["✎", "That cannot be checked", ""],
  "body-too-large": ["✎", "The file is too large", ""],
  "fix-refused": ["!", "No safe edit was found", ""],
  throttled: ["⧗", "maycrawl is getting too many requests", NO_VERDICT],
  "api-unreachable": ["⚠", "The maycrawl API cannot be reached", NO_VERDICT],
  "internal-error": ["!", "maycrawl failed", ""],
};

/**
 * @param {string} kind a file's state or an error's code
 * @param {string} [detail]
 * @param {...Child} actions
 */
export function notice(kind, detail, ...actions) {
  const [sign, title, meaning] = NOTICES[kind] ?? NOTICES["internal-error"];
  return h(
    "div",
    { class: "notice", part: "notice", "data-kind": kind },
    h("span", { class: "sign", "aria-hidden": "true" }, sign),
    h(
      "div",
      {},
      h("strong", {}, title),
      h("p", {}, [detail, meaning].filter(Boolean).join(" ")),
      actions.some(Boolean) && h("div", { class: "actions" }, actions),
    ),
  );
}

/**
 * Null for a file that was read.
 * @param {RobotsReport} robots
 * @param {...Child} actions
 */
export function stateNotice(robots, ...actions) {
  if (robots.state === "ok") return null;
  return notice(robots.state, robots.cause ?? "", ...actions);
}

/** What must be said instead of a policy, or before it. Each has its own words, sign and look. */

import { button, dated, h } from "./dom.js";

export const TOO_SOON =
  "We fetch a site at most every 30 seconds, and this copy is newer than that. Fetch again in a moment.";
const NO_VERDICT = "This says nothing about the site's policy.";

/** @type {Record<string, [sign: string, title: string, meaning: string]>} */
const NOTICES = {
  loading: ["…", "Reading robots.txt", ""],
  missing: [
    "∅",
    "This site has no robots.txt",
    "It states no policy, so every crawler may fetch every page.",
  ],
  ignored: ["≠", "Crawlers ignore this site's robots.txt", "Have the server answer 200 for it."],
  withheld: [
    "≠",
    "The site served no robots.txt",
    "Crawlers that get this answer may fetch every page, but the site may well have a file.",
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
  unsure: ["?", "Not sure", ""],
  "address-refused": ["⊗", "We do not fetch from that address", NO_VERDICT],
  "host-not-found": ["?", "No such site", "Check the spelling."],
  "invalid-parameter": ["✎", "That cannot be checked", ""],
  "body-too-large": ["✎", "The file is too large", ""],
  "file-changed": ["↻", "The file has changed since it was checked", ""],
  throttled: ["⧗", "maycrawl is getting too many requests, or has closed for today", NO_VERDICT],
  busy: ["⧖", "maycrawl is busy for a few seconds", NO_VERDICT],
  "quota-exceeded": ["◔", "You have used today's checks", NO_VERDICT],
  "ceiling-reached": ["◕", "maycrawl has spent today's budget", NO_VERDICT],
  "meter-unavailable": ["⧖", "maycrawl is pausing", NO_VERDICT],
  "invalid-key": ["⚿", "This maycrawl only answers those with a key", NO_VERDICT],
  "src-unreachable": ["⚠", "The saved report cannot be loaded", NO_VERDICT],
  "no-api": ["✎", "The site was not asked", NO_VERDICT],
  "not-an-audit": ["!", "The answer is no maycrawl report", NO_VERDICT],
  "api-unreachable": ["⚠", "The maycrawl API cannot be reached", NO_VERDICT],
  "internal-error": ["!", "maycrawl failed", ""],
};

/** @param {typeof NOTICES} notices those that the widget need not carry */
export function addNotices(notices) {
  Object.assign(NOTICES, notices);
}

/**
 * @param {string} kind
 * @param {[sign: string, title: string]} heading
 * @param {Child[]} text
 * @param {...Child} actions
 */
export function noticeBox(kind, [sign, title], text, ...actions) {
  return h(
    "div",
    { class: "notice", part: "notice", "data-kind": kind },
    h("span", { class: "sign", "aria-hidden": "true" }, sign),
    h(
      "div",
      {},
      h("strong", {}, title),
      h("p", {}, text),
      actions.some(Boolean) && h("div", { class: "actions" }, actions),
    ),
  );
}

/**
 * @param {string} kind a file's state or an error's code
 * @param {Child | Child[]} [detail]
 * @param {...Child} actions
 */
export function notice(kind, detail, ...actions) {
  const [sign, title, meaning] = NOTICES[Object.hasOwn(NOTICES, kind) ? kind : "internal-error"];
  return noticeBox(kind, [sign, title], [...[detail].flat(), " ", meaning], ...actions);
}

/**
 * @param {import("./api.js").ApiError} error
 * @param {() => void} retry
 * @param {...Child} actions
 */
export function errorNotice({ code, message, retryAfter, mayPass }, retry, ...actions) {
  const detail =
    code === "invalid-key" ? "Ask its operator for one, and use the API or the command line." : message;
  const when =
    retryAfter && !mayPass
      ? [" Come back after ", dated(Date.now() + retryAfter * 1000), ", your time."]
      : [];
  return notice(code, [detail, ...when], mayPass && button("Try again", retry), ...actions);
}

/**
 * Null where the answer is sure.
 * @param {Doubt[]} doubts
 */
export function doubtsNotice(doubts) {
  return doubts.length ? notice("unsure", doubts.map(({ message }) => message).join(" ")) : null;
}

/**
 * Null for a file that was read.
 * @param {RobotsReport} robots
 * @param {...Child} actions
 */
export function stateNotice(robots, ...actions) {
  if (robots.state === "ok") return null;
  const isWithheld = robots.state === "missing" && !robots.is_absent;
  const kind = hasIgnoredRules(robots) ? "ignored" : isWithheld ? "withheld" : robots.state;
  return notice(kind, robots.cause, ...actions);
}

/** @param {RobotsReport} robots */
export function hasIgnoredRules(robots) {
  return robots.warnings.some(({ code }) => code === "rules-with-404");
}

/** One platform's steps, as they fit the file that is to go there. */

import { h, safeLink } from "../../shared/dom.js";
import { copyButton } from "../../shared/site.js";
import { linesOf } from "../editor/file-text.js";

const BLOCK = /^# BEGIN maycrawl \d[^]*?^# END maycrawl.*(?:\r?\n)?/m;
const CLOUDFLARES_LINES = /^\s*#\s*BEGIN Cloudflare /im;

/**
 * @param {import("./platforms.js").Platform} platform
 * @param {string} old the file that is there now
 * @param {string} text
 * @returns {Child[]}
 */
export function platformView({ name, takes, steps, docs }, old, text) {
  /** @param {string} step */
  const item = (step) =>
    h(
      "li",
      {},
      step.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part)),
    );
  return [
    takes === "nothing" && warning(`You cannot put this file on ${name}.`),
    CLOUDFLARES_LINES.test(text) &&
      warning(
        "This file holds lines that Cloudflare adds by itself. Delete them first, or they are served twice.",
      ),
    h("ul", { class: "steps" }, steps.map(item)),
    ...(takes === "lines" ? linesView(name, old, text) : []),
    h(
      "p",
      {},
      safeLink(docs, docs.includes("rfc") ? "The standard, RFC 9309" : `${name}'s own instructions`),
    ),
  ];
}

/** @param {string} text */
function warning(text) {
  return h("p", { class: "finding warning" }, text);
}

/**
 * For a platform that builds the file's start itself, and only takes lines after that.
 * @param {string} name
 * @param {string} old
 * @param {string} text
 * @returns {Child[]}
 */
function linesView(name, old, text) {
  const [oldOwn, own] = [old, text].map((one) => one.replace(BLOCK, "").trimEnd());
  const block = BLOCK.exec(text)?.[0] ?? "";
  const onlyAppends =
    own.startsWith(oldOwn) && (!oldOwn || /^[ \t]*(?:[\r\n]|$)/.test(own.slice(oldOwn.length)));
  const lines = onlyAppends ? `${own.slice(oldOwn.length)}\n\n${block}`.replace(/\n+$/, "\n") : `\n${block}`;
  const oldLines = new Set(linesOf(old).map((line) => line.trim()));
  const others = linesOf(own).filter(
    (line) => !oldLines.has(line.trim()) && !/ maycrawl (?!set aside)/.test(line),
  );
  const area = h("textarea", { readonly: true, rows: "6", wrap: "off", "aria-label": "The lines to add" });
  area.value = lines.trimStart();
  return [
    BLOCK.test(old) &&
      h("p", {}, "Delete the old lines from “# BEGIN maycrawl” to “# END maycrawl” in the template."),
    !onlyAppends &&
      warning(
        `Your file also changes lines that ${name} builds, and adding lines at the end cannot do that. ` +
          "Without that part, the site does not do all that you chose. Change the Liquid itself, " +
          "or put the whole file in place of the template, which ends the updates.",
      ),
    !onlyAppends &&
      others.length > 0 &&
      h(
        "div",
        { class: "changed-lines" },
        others.slice(0, 20).map((line) => h("ins", {}, line.trimEnd())),
      ),
    Boolean(area.value) && h("p", {}, "Add these lines at the end of the template."),
    Boolean(area.value) && area,
    Boolean(area.value) && copyButton("Copy only the new lines", () => lines),
  ];
}

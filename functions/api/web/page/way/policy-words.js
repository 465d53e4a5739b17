/** A policy in sentences. */

import { listed } from "../../shared/dom.js";
import { PURPOSES } from "../../shared/verdicts.js";

/** @type {Record<string, string>} */
export const USES = {
  "ai-train": "Training AI models",
  "ai-input": "Use in AI answers",
  search: "Listing in search",
};

/** @param {string[]} words */
function whom(words) {
  return listed(
    words.map((word) =>
      word === "*" ? "everyone else" : Object.hasOwn(PURPOSES, word) ? PURPOSES[word] : word,
    ),
    8,
  );
}

/** @param {Pick<Policy, "paths" | "except">} section */
export function where({ paths, except }) {
  const place = paths?.length ? listed(paths) : "the whole site";
  return except?.length ? `${place}, except ${listed(except)}` : place;
}

/** @param {Policy} policy */
export function policyInWords(policy) {
  const { allow, signal, sitemap } = policy;
  const blocks = [policy, ...(policy.section ?? [])].map(
    (one) => one.block && `Kept out of ${where(one)}: ${whom(one.block)}.`,
  );
  const signals = (signal ?? []).map((one) => one.split("=")).map(([use, word]) => `${USES[use]}: ${word}.`);
  return [
    ...blocks,
    allow && `Let in: ${whom(allow)}.`,
    ...signals,
    sitemap && `Sitemap: ${listed(sitemap)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

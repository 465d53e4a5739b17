/** What a file says about how its site's content may be used. */

import { clip, h, listed, safeLink } from "./dom.js";

/** @type {Record<string, string>} */
const USES = {
  "ai-training": "AI training",
  "ai-input": "Use as AI input",
  search: "Search",
  reuse: "Reuse",
  license: "Licence",
};

/** @param {Schemas["Preference"]} one */
export function preferenceItem(one) {
  const stance = one.permitted === null ? safeLink(one.value) : one.permitted ? "permitted" : "not permitted";
  const audience = one.user_agents.length ? `, for ${listed(one.user_agents)}` : "";
  return h(
    "li",
    {},
    h("b", {}, `${USES[one.use] ?? clip(one.use)}: `),
    stance,
    one.scope !== null && [" under ", h("code", {}, clip(one.scope, 60))],
    h("small", {}, `${one.signal} on line ${one.line}${audience} (${one.standing})`),
  );
}

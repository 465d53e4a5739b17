/**
 * Keeping plans in the browser: one for each site, which all tabs share, and one for the pasted file.
 *
 * Two tabs may hold two pasted files, so each tab also keeps its own. A new tab starts with the latest.
 */

import { PYTHON } from "../../shared/site.js";
import { Plan } from "./plan.js";

/** A page with an API sends its plan there. So it must not find one that was promised to stay in the browser. */
const PREFIX = PYTHON ? "maycrawl-unsent-plan-1 " : "maycrawl-plan-1 ";

/** @type {Map<string, Plan>} */
const plans = new Map();
/** What each was when it was last read or written, so that only a change is written. @type {Map<Plan, string | null>} */
const stored = new Map();
/** Those that the browser would not keep. @type {Set<Plan>} */
export const unkept = new Set();

/** @param {Plan} plan */
function placesOf({ site }) {
  return site ? [localStorage] : [sessionStorage, localStorage];
}

/** @param {Plan} plan */
function serialised(plan) {
  return plan.isEmpty ? null : JSON.stringify(plan);
}

/**
 * Whether another tab had changed it.
 * @param {Plan} plan
 */
export function reread(plan) {
  try {
    const text = placesOf(plan).reduce(
      (/** @type {string | null} */ found, place) => found ?? place.getItem(PREFIX + plan.site),
      null,
    );
    if (unkept.has(plan) || text === (stored.get(plan) ?? null)) return false;
    if (text) plan.restore(JSON.parse(text));
    else plan.drop();
    stored.set(plan, text);
    if (text && !plan.site) sessionStorage.setItem(PREFIX, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} site an origin, or "" for the pasted file */
export function planFor(site) {
  const known = plans.get(site);
  const plan = known ?? new Plan(site);
  plans.set(site, plan);
  if (site || !known) reread(plan);
  return plan;
}

/** @param {Plan} plan */
export function keep(plan) {
  const text = serialised(plan);
  if (text === (stored.get(plan) ?? null) && !unkept.has(plan)) return;
  try {
    for (const place of placesOf(plan)) {
      if (text) place.setItem(PREFIX + plan.site, text);
      else place.removeItem(PREFIX + plan.site);
    }
    stored.set(plan, text);
    unkept.delete(plan);
  } catch {
    if (text) unkept.add(plan);
    else unkept.delete(plan);
    forget(plan);
  }
}

/**
 * If the new one is refused, an older one must not come back in its place.
 * @param {Plan} plan
 */
function forget(plan) {
  try {
    for (const place of placesOf(plan)) place.removeItem(PREFIX + plan.site);
  } catch {
    // A browser that refuses storage holds none.
  }
}

export function sitesWithPlans() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key !== PREFIX);
    return keys.map((key) => key.slice(PREFIX.length)).sort();
  } catch {
    return [];
  }
}

/** Whether another tab's pasted file has taken the place of this one's, which would then end with the tab. */
function isDisplaced() {
  const plan = plans.get("");
  const text = plan && stored.get(plan);
  return Boolean(text && plan.draft.isUnsaved && text !== localStorage.getItem(PREFIX));
}

addEventListener("beforeunload", (event) => (unkept.size || isDisplaced()) && event.preventDefault());

/** Holding a plan against what its site serves now, and applying choices to it. */

import { ApiError, call } from "../../shared/api.js";
import { API } from "../../shared/site.js";
import { Draft } from "../editor/draft.js";
import { undone } from "../editor/file-text.js";

/**
 * One look at a site. `check` is about `sent`. `obstacle` says why the plan could not follow a changed file.
 * @typedef {import("../../shared/checked.js").Checked} Checked
 * @typedef {import("./plan.js").Plan} Plan
 * @typedef {{checked: Checked, sent: Publication | null, check: LiveCheck | null, obstacle: string}} Visit
 */

/**
 * @param {{url: string} | {served: string}} source the site, or the file that it serves
 * @param {Publication} publication
 * @returns {Promise<LiveCheck>}
 */
export function checkLive(source, { text, previous }) {
  return call(API, "v1/live", { json: { ...source, robots: text, previous } });
}

/**
 * @param {string} from
 * @param {Wish} wish
 * @param {string} [cdn] Cloudflare's lines. The new file leaves them out, and says where they would overrule it.
 * @returns {Promise<import("./plan.js").Making>}
 */
export async function making(from, wish, cdn = "") {
  /** @type {Fix} */
  const fix = await call(API, "v1/fix", { json: { robots: cdn + from, ...wish } });
  if (fix.text === null) throw new ApiError("fix-refused", "The new file is too large to send back.");
  return { from, wish, fix };
}

/**
 * Where there is a plan, an older copy of the site's file will not do.
 * @param {Plan} plan
 * @param {(fresh: boolean) => Promise<Checked>} audit
 * @returns {Promise<Visit>}
 */
export async function visit(plan, audit) {
  const [sent, { text }] = [plan.publication, plan.draft];
  const check = sent && (await checkLive({ url: plan.site }, sent));
  const checked = await audit(Boolean(sent));
  // What was typed meanwhile comes first. The next look will see to it.
  if (plan.draft.text !== text) return { checked, sent, check, obstacle: "" };
  const obstacle = await follow(plan, checked, check);
  const remade = plan.publication;
  if (!remade || remade.text === sent?.text) return { checked, sent, check, obstacle };
  return { checked, sent: remade, check: await checkLive({ url: plan.site }, remade), obstacle };
}

/**
 * @param {Plan} plan
 * @param {Checked} checked
 * @param {LiveCheck | null} check
 * @returns {Promise<string>} the obstacle, if any
 */
async function follow(plan, checked, check) {
  const { policy, summary } = checked.audit;
  const served = Draft.lackIn(checked) ? new Draft({ text: "" }) : Draft.ofSite(checked);
  const isSame = () => served.baseline?.text === plan.draft.baseline?.text;
  if (isSame() && plan.draft.baseline) plan.draft.baseline.cdn = served.baseline?.cdn;
  if (!check) {
    if (!isSame()) plan.startFrom(served, policy);
    return "";
  }
  const hasArrived =
    check.state === "live" || (check.state === "changed" && !check.missing.length && plan.hasWork);
  if (hasArrived && served.baseline && (plan.hasWork || !isSame())) return (plan.finish(served, policy), "");
  // An outage, a challenge or a file that is deleted before the upload is nothing to start again from.
  const hasFile = served.text.trim() && summary.search.is_policy;
  if (!plan.hasWork && !isSame() && check.state !== "unknown") {
    const lacksEdit = !hasFile || (plan.policy ? !policy : served.text === plan.published?.previous);
    if (check.state === "not-yet" && lacksEdit) plan.resume();
    else {
      plan.startFrom(served, policy);
      plan.news = "It is no longer the one that your plan made. The page shows it as it is now.";
    }
  }
  return isSame() || !hasFile ? "" : carryOver(plan, checked, check);
}

/**
 * Applies an open plan to a file other than the one that it was made from.
 * @param {Plan} plan
 * @param {Checked} checked
 * @param {LiveCheck} check
 * @returns {Promise<string>} the obstacle, if any
 */
async function carryOver(plan, checked, check) {
  if (check.state !== "not-yet")
    return "It has your edit, but lacks some of your lines. If you took those out, another upload would bring them back.";
  const own = editsOn(Draft.ofSite(checked).text, plan);
  if (own === null)
    return "Your edits by hand cannot be carried over to it, so uploading your file would undo that change.";
  try {
    await restart(plan, checked, own);
    return "";
  } catch (error) {
    if (!(error instanceof ApiError) || error.mayPass) throw error;
    return `Your plan cannot be applied to the new one: ${error.fault?.reason ?? error.message}`;
  }
}

/**
 * The served text with the owner's edits by hand. Null where both have touched the same lines.
 * @param {string} served
 * @param {Plan} plan
 */
function editsOn(served, plan) {
  const base = plan.draft.baseline?.text;
  if (!plan.isHandEdited) return served;
  return base ? undone(served, { before: plan.own, after: base }) : null;
}

/**
 * Makes the plan's file again, from what the site serves now.
 * @param {Plan} plan
 * @param {Checked} checked
 * @param {string} [own] with edits by hand. Without it, those are given up.
 */
export async function restart(plan, checked, own) {
  const [served, { policy }, { text }] = [Draft.ofSite(checked), checked.audit, plan.draft];
  const from = own ?? served.editable;
  const wish = plan.policy ? { policy: plan.policy } : plan.making?.wish.remove && { remove: true };
  const made = wish && (await making(from, wish, served.baseline?.cdn));
  if (plan.draft.text !== text) return;
  const isReplaced = made && policy && JSON.stringify(policy) !== JSON.stringify(made.fix.policy);
  const { isUnderWay } = plan;
  plan.startFrom(served, policy);
  plan.isUnderWay = isUnderWay;
  if (from !== served.text) served.take("Carried your edits over", from, false);
  if (made) plan.take(made);
  const outcome = served.text === text ? "which gives the same file as before" : "so take the file again";
  plan.news = plan.hasWork
    ? `Your plan was applied to the new one, ${outcome}.`
    : "The page shows it as it is now, and there is nothing left to upload.";
  if (isReplaced) plan.news += " The site's file records another policy, which yours replaces.";
}

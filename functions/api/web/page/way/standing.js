/** Where a plan stands, and the way to drop it. */

import { button, fill } from "../../shared/dom.js";
import { notice } from "../../shared/notices.js";
import { element } from "../../shared/site.js";
import { unkept } from "../plan/store.js";

/**
 * @param {import("../plan/plan.js").Plan} plan
 * @param {{check: LiveCheck | null, obstacle: string, isEditing: boolean}} facts
 * @param {{keep: () => void, drop: () => void, restart: () => void}} actions
 */
export function showStanding(plan, { check, obstacle, isEditing }, { keep, drop, restart }) {
  const { site, hasWork, published, choices, news } = plan;
  const kind = site && (hasWork || published) && kindOf(check, hasWork);
  const subject = isEditing ? "your new file" : "what the site serves now";
  const remarks = [
    choices && "Your latest choices are not applied yet.",
    hasWork && `The answer below is about ${subject}.`,
    kind === "overruled" && check?.diff?.effect,
    !hasWork && check?.doubts.find(({ code }) => code === "cached-copy")?.message,
  ];
  fill(
    element("standing"),
    obstacle && notice("site-changed", obstacle, button("Start again from the site's file", restart)),
    news && notice("site-changed", news),
    unkept.has(plan) && notice("unkept"),
    kind &&
      notice(
        kind,
        remarks.filter(Boolean).join(" "),
        hasWork && !choices && !isEditing && button("Use this file as it is", keep),
        button("Drop the plan", drop),
      ),
  );
}

/**
 * @param {LiveCheck | null} check null where the file has changed since the site was last asked
 * @param {boolean} hasWork
 */
function kindOf(check, hasWork) {
  if (check?.state === "not-yet" || (hasWork && !check)) return "not-live";
  if (hasWork || !check || check.state === "unknown") return "planned";
  if (!check.diff) return "arrived";
  return check.diff.equivalent && !check.diff.other_changes.length ? "arrived-changed" : "overruled";
}

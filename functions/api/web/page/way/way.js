/** The way from the plain answer to a file that is live. All that it shows follows from the plan. */

import { ApiError, Latest } from "../../shared/api.js";
import { button, fill, h } from "../../shared/dom.js";
import { errorNotice, notice, noticeBox } from "../../shared/notices.js";
import { element } from "../../shared/site.js";
import { CurrentFile } from "../current-file.js";
import { Draft } from "../editor/draft.js";
import { making, restart } from "../plan/following.js";
import { keep } from "../plan/store.js";
import { showAnswer, startingPolicy } from "./answer.js";
import { Choices } from "./choices.js";
import { showNewFile } from "./new-file.js";
import { Publishing } from "./publishing.js";
import { showStanding } from "./standing.js";

/**
 * @typedef {import("../plan/plan.js").Plan} Plan
 * @typedef {import("../plan/following.js").Visit} Visit
 * @typedef {object} Page
 * @property {() => {plan: Plan, visit: Visit | null, isEditing: boolean}} view
 * @property {() => Promise<Visit>} revisit fetches the site's file afresh, and shows it
 * @property {() => void} changed the current file is another
 * @property {() => void} edit
 * @property {() => void} paste
 * @property {() => void} drop
 */

export class Way {
  #page;
  #choices = new Choices((choices) => this.#choose(choices));
  #publishing;
  #file;
  #status = element("fix-status");
  #working = new Latest();
  /** @type {Audit | null} */
  #audit = null;
  /** The plan that the last message was about. @type {Plan | null} */
  #plan = null;
  /** The file that a failure on show is about. @type {Draft | null} */
  #failed = null;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    const plan = () => page.view().plan;
    this.#publishing = new Publishing(plan, page.revisit);
    this.#file = new CurrentFile(plan, () => this.draw());
    element("fix-form").addEventListener("submit", (event) => (event.preventDefault(), this.#make()));
    element("take-back").addEventListener("click", () => this.#make({ remove: true }));
    element("undo-choices").addEventListener("click", () => (this.#choose(null), this.#openChoices()));
    element("go-on").addEventListener("click", page.edit);
  }

  /** @param {Audit | null} audit null where there is no policy to speak of */
  show(audit) {
    this.#audit = audit;
    element("way").hidden = false;
    this.draw();
  }

  /** @param {number} [wait] */
  hide(wait) {
    this.#audit = null;
    element("way").hidden = true;
    this.draw(wait);
  }

  /** @param {number} [wait] before anything is asked of the API */
  draw(wait = 0) {
    const { plan, visit, isEditing } = this.#page.view();
    const audit = this.#audit;
    if (plan !== this.#plan) this.#enter(plan);
    if (this.#failed && this.#failed !== plan.draft) this.#say(null);
    keep(plan);
    const sent = visit?.sent;
    const check = (sent && sent.text === plan.publication?.text && visit.check) || null;
    const actions = {
      ...this.#page,
      make: () => this.#make(),
      keep: () => this.#keep(),
      choose: () => this.#openChoices(),
      restart: () => this.#restart(),
    };
    showStanding(plan, { check, obstacle: visit?.obstacle ?? "", isEditing }, actions);
    element("plain").hidden = !audit;
    if (audit) {
      this.#choices.show(plan.choices ?? startingPolicy(plan, audit), audit);
      showAnswer(audit, plan, isEditing || !plan.hasWork, actions);
    }
    element("take-back").hidden = !plan.policy;
    element("undo-choices").hidden = !plan.choices;

    // A file that was made for other choices must not stay on offer.
    const { text, foreign } = plan.draft;
    const isOffered =
      !plan.choices && !element("way").hidden && !foreign && Boolean(text || plan.making || plan.published);
    const isDone = Boolean(plan.published) && !plan.hasWork && !plan.isUnderWay;
    const hasFile = isOffered && !isDone && (plan.isUnderWay || (plan.hasWork && !isEditing));
    element("new-file").hidden = !hasFile;
    this.#file.draw(hasFile, isEditing, wait);
    if (hasFile) showNewFile(plan, isEditing);
    this.#publishing.show(hasFile || (isOffered && isDone), check);
  }

  /** @param {Plan} plan */
  #enter(plan) {
    this.#plan = plan;
    this.#say(null);
    this.#working.cancel();
    element("choices", HTMLDetailsElement).open = Boolean(plan.choices);
  }

  /** @param {Child} message */
  #say(message) {
    this.#failed = null;
    if (this.#status.parentElement !== element("way")) element("plain").after(this.#status);
    fill(this.#status, message);
  }

  /** @param {Policy | null} choices */
  #choose(choices) {
    this.#page.view().plan.choices = choices;
    this.#working.cancel();
    this.#say(null);
    this.draw();
  }

  #openChoices() {
    element("choices", HTMLDetailsElement).open = true;
    element("fix-form").querySelector("select")?.focus();
  }

  /** Goes on with the current file. */
  #keep() {
    const { plan } = this.#page.view();
    this.#run(async () => {
      await this.#startingText(plan);
      plan.isUnderWay = true;
    });
  }

  #restart() {
    const { plan, visit } = this.#page.view();
    const question = "Your edits by hand are not in the site's file. Give them up?";
    if (!visit || (plan.isHandEdited && !confirm(question))) return;
    this.#run(async () => {
      await restart(plan, visit.checked);
      visit.obstacle = "";
    });
  }

  /** @param {Wish} [given] in place of the form's */
  #make(given) {
    const { plan } = this.#page.view();
    this.#run(
      async (isWanted) => {
        const policy = given?.remove ? null : this.#choices.completed();
        if (!policy && !plan.policy)
          throw new ApiError("no-choice", "Choose whom to block or to let in, a signal or a sitemap.");
        const [from, { text }] = [await this.#startingText(plan), plan.draft];
        const force = given?.force || (plan.making?.from === from && plan.making.wish.force);
        const made = await making(
          from,
          { ...(policy ? { policy } : { remove: true }), force },
          plan.draft.baseline?.cdn,
        );
        if (!isWanted()) return;
        if (plan.draft.text !== text) throw new ApiError("file-changed", "It was edited in the meantime.");
        plan.take(made);
        plan.choices = null;
        keep(plan);
      },
      () => this.#make({ ...given, force: true }),
    );
  }

  /**
   * An edit of an old copy would undo what was published since.
   * @param {Plan} plan
   */
  async #startingText(plan) {
    if (!plan.site) return plan.own;
    const seen = JSON.stringify(plan.policy);
    const { checked } = await this.#page.revisit();
    if (JSON.stringify(plan.policy) !== seen)
      throw new ApiError("site-changed", "Its policy is now another. Look at your choices, and press again.");
    if (plan.hasWork || plan.draft.baseline) return plan.own;
    if (!checked.audit.answer.next_step?.starts_empty) return Draft.ofSite(checked).editable;
    return "";
  }

  /**
   * @param {(isWanted: () => boolean) => Promise<void>} job
   * @param {() => void} [force] for a refusal that the owner may overrule
   */
  #run(job, force) {
    this.#say(h("p", {}, "Making the file…"));
    this.#working.run(
      job,
      () => {
        this.#say(null);
        this.#page.changed();
        element("new-file").focus({ preventScroll: true });
        element("new-file").scrollIntoView();
      },
      (error) => {
        const { code, fault } = error;
        this.#say(null);
        if (fault && fault.field !== "force") {
          const title = this.#choices.reveal(fault, this.#status);
          fill(this.#status, noticeBox(code, ["✎", title], [fault.reason]));
        } else this.#say(this.#failure(error, () => this.#run(job, force), force));
        this.#failed = this.#page.view().plan.draft;
        this.#status.scrollIntoView({ block: "nearest" });
      },
    );
  }

  /**
   * @param {ApiError} error
   * @param {() => void} retry
   * @param {() => void} [force]
   */
  #failure(error, retry, force) {
    const { code, fault } = error;
    if (fault)
      return notice(
        code,
        fault.reason,
        button("Open the editor", this.#page.edit),
        force && button("Overwrite the block", force),
      );
    if (code === "invalid-parameter") return noticeBox(code, ["✎", "Check your choices"], [error.message]);
    return errorNotice(error, retry, code === "uneditable" && button("Open the editor", this.#page.paste));
  }
}

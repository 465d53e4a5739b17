/** What an owner means to publish: the one current file, how it was made, and the choices not yet applied. */

import { Draft } from "../editor/draft.js";

/**
 * @typedef {{from: string, wish: Wish, fix: Fix}} Making
 * @typedef {{from?: string, wish: Wish, fix: Omit<Fix, "text">}} Made a making, less the texts that the draft has
 */

export class Plan {
  /** Its baseline is the file as the site served it, or as it was pasted. */
  draft = new Draft({ text: "" });
  /** What the current file's block records. @type {Policy | null} */
  policy = null;
  /** The form, where the owner has changed it since. @type {Policy | null} */
  choices = null;
  /** The owner has gone on to the steps. */
  isUnderWay = false;
  /** The file that was seen to arrive. The draft is then the site's own. @type {(Publication & {made: Made | null}) | null} */
  published = null;
  /** What happened to the plan that its owner did not do, until they take the file again. */
  news = "";
  platform = "";
  /** For a pasted file, the site that it is meant for. */
  address = "";
  /** @type {Making | null} */
  #made = null;

  /** @param {string} site an origin, or "" for the pasted file */
  constructor(site) {
    this.site = site;
  }

  /** Null once the text has been edited by hand since. */
  get making() {
    return this.#made?.fix.text === this.draft.text ? this.#made : null;
  }

  /** The text that choices are applied to, so that a changed mind leaves no trace of the earlier one. */
  get own() {
    return this.making?.from ?? this.draft.editable;
  }

  /** The current file is not simply the site's. */
  get hasWork() {
    const { text, baseline, foreign } = this.draft;
    return !foreign && (text !== (baseline?.text ?? "") || Boolean(baseline?.isPasted));
  }

  get isHandEdited() {
    return this.hasWork && this.own !== (this.draft.baseline?.text ?? "");
  }

  get isEmpty() {
    return !(
      this.hasWork ||
      this.choices ||
      this.published ||
      (!this.site && this.draft.text && !this.draft.foreign)
    );
  }

  /** What the site should serve. Null where that is only what it serves already. @returns {Publication | null} */
  get publication() {
    const { text, baseline } = this.draft;
    if (this.site && !this.hasWork) return this.published;
    return { text, previous: baseline?.text === text ? undefined : baseline?.text };
  }

  /**
   * @param {Draft} draft
   * @param {Policy | null} policy what it records
   */
  startFrom(draft, policy) {
    [this.draft, this.policy] = [draft, policy];
    [this.#made, this.published, this.isUnderWay, this.news] = [null, null, false, ""];
  }

  /** @param {Making} making */
  take(making) {
    const { text, policy } = making.fix;
    if (text !== null && text !== this.draft.text)
      this.draft.take(policy ? "Applied your choices" : "Took the policy out", text, false);
    [this.#made, this.policy, this.isUnderWay, this.news] = [making, policy, true, ""];
    if (this.hasWork) this.published = null;
  }

  /**
   * The current file has arrived.
   * @param {Draft} served
   * @param {Policy | null} policy
   */
  finish(served, policy) {
    const { publication } = this;
    const published = this.hasWork && publication ? { ...publication, made: this.#packed } : this.published;
    this.startFrom(served, policy);
    this.published = published;
  }

  /** The site has lost the file that had arrived, so that is the current one again. */
  resume() {
    if (!this.published) return;
    const { text, previous, made } = this.published;
    const baseline =
      previous === undefined ? null : { name: this.draft.baseline?.name ?? "", text: previous };
    this.startFrom(Draft.restored({ text, baseline, isSaved: true }), this.policy);
    this.#unpack(made);
  }

  drop() {
    this.startFrom(new Draft({ text: "" }), null);
    [this.choices, this.address] = [null, ""];
  }

  /** Format 1. */
  toJSON() {
    const { policy, choices, isUnderWay, published, news, platform, address, draft } = this;
    return { draft, made: this.#packed, policy, choices, isUnderWay, published, news, platform, address };
  }

  /** @param {any} stored as `toJSON` gave it */
  restore({ draft, made, ...rest }) {
    this.draft = Draft.restored(draft);
    this.#unpack(made);
    Object.assign(this, rest);
  }

  /** A large file is stored as few times as can be. @returns {Made | null} */
  get #packed() {
    if (!this.making) return null;
    const { from, wish, fix } = this.making;
    const short = { ...fix, text: undefined, changes: [] };
    return { from: from === this.draft.baseline?.text ? undefined : from, wish, fix: short };
  }

  /** @param {Made | null} made */
  #unpack(made) {
    const { text, baseline } = this.draft;
    this.#made = made && {
      from: made.from ?? baseline?.text ?? "",
      wish: made.wish,
      fix: { ...made.fix, text },
    };
  }
}

/** What follows the new file: where it goes, whether it is live, and server rules. */

import { call, Latest } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { doubtsNotice, errorNotice, notice, noticeBox } from "../../shared/notices.js";
import { siteOf } from "../../shared/paths.js";
import { API, copyButton, element, PYTHON } from "../../shared/site.js";
import { changesView } from "../changes-view.js";
import { checkLive } from "../plan/following.js";
import { keep } from "../plan/store.js";
import { platformView } from "./platform-view.js";
import { PLATFORMS } from "./platforms.js";

/** @type {Record<LiveCheck["state"], string>} */
const SIGNS = { live: "✓", "not-yet": "…", changed: "≠", unknown: "?" };

export class Publishing {
  #platform = element("platform", HTMLSelectElement);
  #address = element("live-site", HTMLInputElement);
  #served = element("served", HTMLTextAreaElement);
  #server = element("server", HTMLSelectElement);
  #checking = new Latest();
  #writing = new Latest();
  #plan;
  #revisit;
  /** The plan and the text that the results are about. @type {unknown[]} */
  #subject = [];
  /** @type {LiveCheck | null} */
  #check = null;

  /**
   * @param {() => import("../plan/plan.js").Plan} plan the one that is shown
   * @param {() => Promise<import("../plan/following.js").Visit>} revisit
   */
  constructor(plan, revisit) {
    this.#plan = plan;
    this.#revisit = revisit;
    this.#platform.append(...PLATFORMS.map(({ name }) => h("option", {}, name)));
    this.#platform.addEventListener("change", () => {
      plan().platform = this.#platform.value;
      keep(plan());
      this.#drawPlatform();
    });
    this.#address.addEventListener("input", () => {
      plan().address = this.#address.value;
      keep(plan());
      this.#checking.cancel();
      this.#showCheck(null);
    });
    this.#served.disabled = !PYTHON;
    this.#served.addEventListener("input", () => (this.#checking.cancel(), this.#showCheck(null)));
    this.#server.addEventListener("change", () => this.#forgetRules());
    element("live-form").addEventListener("submit", (event) => (event.preventDefault(), this.#checkLive()));
    element("rules-form").addEventListener("submit", (event) => (event.preventDefault(), this.#writeRules()));
  }

  /**
   * @param {boolean} isShown
   * @param {LiveCheck | null} check of a site's plan, if the last one was about its current file
   */
  show(isShown, check) {
    const plan = this.#plan();
    const { site, draft, publication, hasWork } = plan;
    if (plan !== this.#subject[0] || draft.text !== this.#subject[1]) {
      this.#subject = [plan, draft.text];
      this.#checking.cancel();
      this.#showCheck(null);
      this.#forgetRules();
    }
    if (site && check !== this.#check) this.#showCheck(check);
    element("publishing").hidden = !isShown;
    element("upload").hidden = element("live-number").hidden = Boolean(site) && !hasWork;
    element("live").hidden = !publication;
    element("live-site-label").hidden = this.#address.disabled = Boolean(site || PYTHON);
    this.#platform.value = plan.platform;
    if (this.#address.value !== plan.address) this.#address.value = plan.address;
    if (isShown) this.#drawPlatform();
  }

  #drawPlatform() {
    const { platform, draft } = this.#plan();
    const chosen = PLATFORMS.find(({ name }) => name === platform);
    fill(element("platform-steps"), chosen && platformView(chosen, draft.baseline?.text ?? "", draft.text));
  }

  /** @param {LiveCheck | null} check */
  #showCheck(check) {
    this.#check = check;
    fill(element("live-result"), check && liveView(check));
  }

  #checkLive() {
    const box = element("live-result");
    const { site, address, publication } = this.#plan();
    if (!publication) return;
    fill(box, h("p", {}, PYTHON ? "Comparing…" : "Fetching the site's file…"));
    this.#checking.run(
      async () => {
        if (PYTHON) return checkLive({ served: this.#served.value }, publication);
        if (!site) return checkLive({ url: siteOf(address).site }, publication);
        const { check, obstacle } = await this.#revisit();
        if (obstacle || this.#plan().news) element("standing").scrollIntoView();
        return check;
      },
      (check) => {
        this.#served.value = ""; // A later check must not go by this copy.
        this.#showCheck(check);
      },
      (error) =>
        fill(
          box,
          errorNotice(error, () => this.#checkLive()),
        ),
    );
  }

  #forgetRules() {
    this.#writing.cancel();
    fill(element("rules-result"));
  }

  #writeRules() {
    const box = element("rules-result");
    const robots = this.#plan().draft.text;
    fill(box, h("p", {}, "Writing the rules…"));
    this.#writing.run(
      () => call(API, "v1/rules", { json: { robots, for: this.#server.value } }),
      (rules) => fill(box, rulesView(rules)),
      (error) =>
        fill(
          box,
          error.code === "invalid-parameter"
            ? notice("no-rules", error.message)
            : errorNotice(error, () => this.#writeRules()),
        ),
    );
  }
}

/** @param {LiveCheck} check */
function liveView({ state, text, added, missing, diff, doubts }) {
  const [first, ...rest] = text.split(/(?<=\.) /);
  const { ofCopy = [], others = [] } = Object.groupBy(doubts, ({ code }) =>
    code === "cached-copy" ? "ofCopy" : "others",
  );
  const lines = [
    ...added.map((line) => h("ins", {}, `+ ${line}`)),
    ...missing.map((line) => h("del", {}, `− ${line}`)),
  ];
  return [
    noticeBox(state, [SIGNS[state], first], [[...rest, ...ofCopy.map(({ message }) => message)].join(" ")]),
    doubtsNotice(others),
    diff &&
      h(
        "details",
        {},
        h("summary", {}, "How the served file differs"),
        h("div", { class: "changed-lines" }, lines),
        changesView(diff),
      ),
  ];
}

/** @param {ServerRules} rules */
function rulesView({ text, risk, notes, doubts }) {
  const area = h("textarea", {
    id: "rules",
    readonly: true,
    rows: "12",
    wrap: "off",
    "aria-label": "The server rules",
  });
  area.value = text;
  return [
    risk && h("p", { class: "finding warning" }, h("b", {}, "Risk"), " ", risk),
    doubtsNotice(doubts),
    ...notes.map((note) => h("p", { class: "finding info" }, note)),
    area,
    copyButton("Copy the rules", () => text),
  ];
}

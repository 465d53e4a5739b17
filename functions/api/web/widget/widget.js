/** The <may-crawl> element. docs/widget.md lists its attributes, events, variables and parts. */

import STYLE from "./widget.css";
import { ApiError, apiBase, Latest } from "../shared/api.js";
import { TYPING_PAUSE_MS } from "../shared/checked.js";
import { button, dated, fill, h, safeLink } from "../shared/dom.js";
import { doubtsNotice, errorNotice, notice, stateNotice, TOO_SOON } from "../shared/notices.js";
import { reportQuery, siteOf } from "../shared/paths.js";
import { summaryView } from "../shared/summary.js";
import { table } from "../shared/table.js";
import { MAIN_PURPOSES, PURPOSES } from "../shared/verdicts.js";
import { backOff, fromApi, fromFile, keyOf } from "./loading.js";
import { usageView } from "./usage.js";

/** @typedef {import("../shared/checked.js").Checked} Checked */

const { hosting } = import.meta;
const HOME = new URL(".", import.meta.url).href;
const OWN_API = hosting ? hosting.api : HOME;

// A constructed sheet needs no 'unsafe-inline' in the host page's policy.
const SHEET = new CSSStyleSheet();
SHEET.replaceSync(STYLE);

/**
 * @param {string} placeholder
 * @param {boolean} required
 */
function addressInput(placeholder, required) {
  const typing = { inputmode: "url", autocapitalize: "none", autocomplete: "off", spellcheck: "false" };
  const input = h("input", { part: "input", placeholder, required, ...typing });
  // The host page sees no input here, so its hotkeys would take what is typed.
  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
    input.addEventListener(type, (event) => ["Escape", "Tab"].includes(event.key) || event.stopPropagation());
  }
  return input;
}

/**
 * Beside `src`, the `site` attribute may be any name, such as "My blog".
 * @param {string} site
 */
function isAddress(site) {
  return /^(?:https?:\/\/\S+|[^\s/]+\.[^\s/]\S*)$/.test(site);
}

/** Those that are in the page. @type {Set<MayCrawl>} */
const connected = new Set();

class MayCrawl extends HTMLElement {
  static observedAttributes = ["site", "src", "path", "purposes", "compact", "api"];

  #siteInput = addressInput("example.com", true);
  #pathInput = addressInput("/", false);
  #form = h(
    "form",
    {
      part: "form",
      submit: (event) => (event.preventDefault(), this.#choose(this.#siteInput.value.trim(), true)),
    },
    h("label", {}, "Site", this.#siteInput),
    h("button", { class: "primary", part: "button" }, "Check"),
  );
  #pathLabel = h("label", { part: "path" }, "Path to test", this.#pathInput);
  #status = h("div", { role: "status" });
  #summary = h("div", { "aria-live": "polite" });
  #table = h("div", { class: "scroll", tabindex: "0", role: "group", "aria-label": "Crawlers" });
  #footer = h("p", { part: "footer", class: "footer" });
  #frame = h("div", { class: "frame", part: "frame", dir: "ltr", lang: "en" }, [
    this.#form,
    this.#summary,
    this.#pathLabel,
    this.#status,
    this.#table,
    this.#footer,
  ]);
  #loading = new Latest();
  #drawing = new Latest();
  /** @type {Checked | null} */
  #checked = null;
  /** The site that is shown, which need not be the one in the form. */
  #site = "";
  /** The sources last named by attributes, so that other changes make no request. */
  #asked = "";
  /** The visitor has asked to fetch the shown site again. */
  #isFresh = false;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [SHEET];
    root.append(this.#frame);
    this.#pathInput.addEventListener("input", () => this.#draw());
  }

  connectedCallback() {
    connected.add(this);
    this.#followAttributes();
  }

  disconnectedCallback() {
    connected.delete(this);
    this.#loading.cancel();
    if (!this.#checked) this.#asked = "";
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "path") this.#pathInput.value = this.#setting("path");
    this.#followAttributes();
  }

  /** @param {string} name */
  #setting(name) {
    return this.getAttribute(name)?.trim() ?? "";
  }

  #followAttributes() {
    // Waits for the other attributes that are being set with this one.
    queueMicrotask(() => {
      if (!this.isConnected) return;
      const [site, src, api] = ["site", "src", "api"].map((name) => this.#setting(name));
      const asked = JSON.stringify([site, src, api]);
      this.#form.hidden = Boolean(site || src);
      if (asked === this.#asked) return this.#draw();
      this.#asked = asked;
      this.#choose(
        this.#form.hidden ? (src && !isAddress(site) ? "" : site) : this.#siteInput.value.trim(),
        false,
      );
    });
  }

  /** Null where there is no API. */
  get #base() {
    const address = this.#setting("api") || OWN_API;
    return address ? apiBase(address) : null;
  }

  /**
   * Someone who gives a page's address wants to know about that page.
   * @param {string} site
   * @param {boolean} isTyped
   */
  #choose(site, isTyped) {
    const [now, before] = [siteOf(site), siteOf(this.#site)];
    const path = this.#setting("path");
    if (now.page) this.#pathInput.value = isTyped ? now.page : path || now.page;
    else if (this.#site && (now.origin !== before.origin || before.page)) this.#pathInput.value = path;
    this.#site = site;
    this.#isFresh = false;
    this.#load(isTyped);
  }

  /** @param {boolean} anew */
  #load(anew) {
    const isWanted = this.#site || this.#setting("src");
    this.#checked = null;
    this.#loading.cancel();
    this.#drawing.cancel();
    this.#clear(isWanted && notice("loading"));
    if (isWanted) this.#try(anew, 0, 0);
  }

  /**
   * @param {boolean} anew
   * @param {number} tries
   * @param {number} wait
   */
  #try(anew, tries, wait) {
    const src = this.#setting("src");
    this.#loading.run(
      () => (src ? fromFile(src, anew) : fromApi(this.#base, this.#site, anew, this.#isFresh)),
      (checked) => {
        this.#checked = checked;
        this.#draw();
        if (this.#isFresh && anew) this.#share(checked);
      },
      (error) => {
        const pause = backOff(error, tries);
        if (pause) this.#try(anew, tries + 1, pause);
        this.#fail(error, pause > 0 && h("span", {}, "It will try again by itself."));
      },
      wait,
    );
  }

  /** @param {Child} message */
  #clear(message) {
    fill(this.#status, message);
    this.#summary.hidden = this.#table.hidden = true;
    // Its button must not lose the focus while it fetches again.
    this.#footer.hidden = !this.#footer.matches(":focus-within");
    this.#pathLabel.hidden = !this.#checked?.isReadable || this.hasAttribute("compact");
  }

  /**
   * @param {ApiError} error
   * @param {Child} [outlook]
   */
  #fail(error, outlook) {
    this.#clear(
      errorNotice(
        error,
        () => this.#load(true),
        outlook,
        ["address-refused", "no-api"].includes(error.code) && this.#pasteLink(),
      ),
    );
    this.#footer.hidden = true;
    this.#announce("maycrawl-error", { site: this.#site, code: error.code, detail: error.message });
  }

  /**
   * With `src` there need be no API, so nothing links to one unless `api` names it.
   * @param {string} rest
   * @param {string} text
   */
  #pageLink(rest, text) {
    const page = this.#setting("api") ? this.#base : !this.#setting("src") && HOME;
    return page && safeLink(`${page}${rest}`, text);
  }

  #pasteLink() {
    return this.#pageLink("#paste", "Paste the file into maycrawl instead");
  }

  #purposes() {
    const asked =
      this.getAttribute("purposes")
        ?.toLowerCase()
        .match(/[^\s,]+/g) ?? MAIN_PURPOSES;
    const unknown = asked.find((purpose) => !Object.hasOwn(PURPOSES, purpose));
    if (unknown) {
      throw new ApiError(
        "invalid-parameter",
        `${unknown} is no purpose. Use ${Object.keys(PURPOSES).join(", ")}.`,
      );
    }
    return [...new Set(asked)];
  }

  #draw() {
    const checked = this.#checked;
    const typed = this.#pathInput.value;
    if (!checked) return;
    const mustWait = checked.needsApi(typed);
    if (mustWait) this.#clear(notice("loading"));
    this.#drawing.run(
      async () => ({ purposes: this.#purposes(), answers: await checked.answers(typed) }),
      ({ purposes, answers }) => this.#show(checked, answers, purposes, checked.otherHostRemark(typed)),
      (error) => this.#fail(error),
      mustWait ? TYPING_PAUSE_MS : 0,
    );
  }

  /**
   * @param {Checked} checked
   * @param {Answers} answers
   * @param {string[]} purposes
   * @param {string | null} remark
   */
  #show({ audit, isReadable, doubts }, answers, purposes, remark) {
    const { robots, llms, preferences } = audit;
    const origin = siteOf(robots.url ?? this.#site).origin;
    const address = this.#site || origin || "";
    const name = this.#setting("src") && !this.#site && this.#setting("site");
    const crawlers = answers.crawlers.filter((row) => isReadable && purposes.includes(row.purpose));
    const named = answers.named.filter(
      (row) => !this.#setting("purposes") || purposes.includes(row.reported_purpose ?? ""),
    );
    const state = stateNotice(robots, !isReadable && this.#pasteLink());
    this.#clear(isReadable ? remark && h("p", {}, remark) : state);
    if (isReadable) {
      const title = h(
        "p",
        { class: "title", part: "title" },
        `Crawler policy of ${name || (origin?.split("//")[1] ?? "this site")}`,
      );
      const cards = summaryView(answers, purposes);
      fill(this.#summary, title, state, doubtsNotice(doubts), cards, usageView(preferences)).hidden = false;
      fill(this.#table, table({ crawlers, named }, purposes)).hidden = this.hasAttribute("compact");
    }
    this.#drawFooter(audit, address && reportQuery({ site: address, path: answers.path }));
    this.#announce("maycrawl-result", {
      site: name || address,
      path: answers.path,
      state: robots.state,
      crawlers,
      named,
      summary: answers.summary,
      preferences,
      doubts,
      robots,
      llms,
    });
  }

  /**
   * @param {Audit} audit
   * @param {string} report the rest of the full report's address
   */
  #drawFooter({ robots, llms, generated_at }, report) {
    const errors = robots.counts.error;
    const moment = robots.fetched_at ?? generated_at;
    fill(
      this.#footer,
      robots.state === "ok" && [
        "What ",
        safeLink(robots.url ?? "robots.txt"),
        " asks; crawlers may not obey. ",
      ],
      Boolean(moment) && ["As of ", dated(moment ?? ""), ". "],
      errors > 0 && `It has ${errors === 1 ? "an error" : `${errors} errors`}. `,
      llms?.state === "ok" && ["The site also has an ", safeLink(llms.url, "llms.txt"), ". "],
      report && this.#pageLink(report, "Full report at maycrawl"),
      !this.#setting("src") && button("Fetch again", () => this.#fetchAgain()),
      this.#isFresh && robots.cached && h("span", { role: "status" }, TOO_SOON),
    ).hidden = false;
  }

  /**
   * Another widget for the same site must not go on showing the older file.
   * @param {Checked} checked
   */
  #share(checked) {
    for (const other of connected) {
      if (other === this || !other.#checked || other.#setting("src")) continue;
      if (keyOf(other.#base, other.#site) !== keyOf(this.#base, this.#site)) continue;
      other.#checked = checked;
      other.#draw();
    }
  }

  #fetchAgain() {
    this.#isFresh = true;
    this.#load(true);
  }

  /**
   * @param {string} type
   * @param {object} detail
   */
  #announce(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

if (!customElements.get("may-crawl")) customElements.define("may-crawl", MayCrawl);

/** The <may-crawl> element. docs/widget.md lists its attributes, events, variables and parts. */

import STYLE from "./widget.css";
import { ApiError, apiBase, Latest } from "../shared/api.js";
import { Checked } from "../shared/checked.js";
import { button, fill, h, safeLink } from "../shared/dom.js";
import { splitUrl } from "../shared/matcher.js";
import { notice, stateNotice } from "../shared/notices.js";
import { MAIN_PURPOSES, PURPOSES, summary, table } from "../shared/results.js";

// A constructed sheet needs no 'unsafe-inline' in the host page's policy.
const SHEET = new CSSStyleSheet();
SHEET.replaceSync(STYLE);

/**
 * @param {string} placeholder
 * @param {boolean} required
 */
function addressInput(placeholder, required) {
  const typing = { inputmode: "url", autocapitalize: "none", autocomplete: "off", spellcheck: "false" };
  return h("input", { part: "input", placeholder, required, ...typing });
}

class MayCrawl extends HTMLElement {
  static observedAttributes = ["site", "path", "purposes", "compact", "api"];

  #siteInput = addressInput("example.com", true);
  #pathInput = addressInput("/", false);
  #form = h(
    "form",
    { part: "form", submit: (event) => (event.preventDefault(), this.#load()) },
    h("label", {}, "Site", this.#siteInput),
    h("button", { class: "primary", part: "button" }, "Check"),
  );
  #pathLabel = h("label", { part: "path" }, "Path to test", this.#pathInput);
  #status = h("div", { role: "status" });
  #summary = h("div", { "aria-live": "polite" });
  #table = h("div", { class: "scroll", tabindex: "0", role: "group", "aria-label": "Crawlers" });
  #footer = h("p", { part: "footer", class: "footer" });
  #loading = new Latest();
  #drawing = new Latest();
  /** @type {Checked | null} */
  #checked = null;
  /** The API and site last asked for by attributes, so that other changes make no request. */
  #asked = "";

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [SHEET];
    const parts = [this.#form, this.#status, this.#summary, this.#pathLabel, this.#table, this.#footer];
    root.append(h("div", { class: "frame", part: "frame" }, parts));
    this.#pathInput.addEventListener("input", () => this.#draw());
  }

  connectedCallback() {
    this.#followAttributes();
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "path") this.#pathInput.value = this.getAttribute("path") ?? "";
    this.#followAttributes();
  }

  #followAttributes() {
    // Waits for the other attributes that are being set with this one.
    queueMicrotask(() => {
      if (!this.isConnected) return;
      const site = this.getAttribute("site")?.trim();
      const asked = `${this.getAttribute("api")} ${site}`;
      this.#form.hidden = Boolean(site);
      if (asked === this.#asked) return this.#draw();
      this.#asked = asked;
      this.#load();
    });
  }

  get #site() {
    return this.getAttribute("site")?.trim() || this.#siteInput.value.trim();
  }

  get #base() {
    return apiBase(this.getAttribute("api") || new URL(".", import.meta.url).href);
  }

  #load() {
    const site = this.#site;
    this.#checked = null;
    this.#loading.cancel();
    this.#drawing.cancel();
    this.#clear(site ? notice("loading") : null);
    if (!site) return;
    this.#loading.run(
      () => Checked.load(this.#base, { site }, this.#pathInput.value),
      (checked) => {
        this.#checked = checked;
        this.#draw();
      },
      (error) => this.#fail(error),
    );
  }

  /** @param {Child} message */
  #clear(message) {
    fill(this.#status, message);
    this.#summary.hidden = this.#table.hidden = this.#footer.hidden = true;
    this.#pathLabel.hidden = !this.#checked?.isReadable || this.hasAttribute("compact");
  }

  /** @param {ApiError} error */
  #fail({ code, message }) {
    const retry = ["throttled", "api-unreachable", "internal-error"].includes(code);
    const paste = code === "address-refused" && this.#pasteLink();
    this.#clear(notice(code, message, retry && button("Try again", () => this.#load()), paste));
    this.#announce("maycrawl-error", { site: this.#site, code, detail: message });
  }

  #pasteLink() {
    return safeLink(`${this.#base}#paste`, "Paste the file into maycrawl instead");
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
    this.#drawing.run(
      async () => ({ purposes: this.#purposes(), rows: await checked.rows(typed) }),
      ({ purposes, rows }) => {
        const { robots, llms } = checked.audit;
        const { path } = splitUrl(typed);
        const remark = checked.otherHostRemark(typed);
        this.#clear(
          stateNotice(robots, !checked.isReadable && this.#pasteLink()) ?? (remark && h("p", {}, remark)),
        );
        if (checked.isReadable) {
          const title = h(
            "p",
            { class: "title", part: "title" },
            `Crawler policy of ${new URL(robots.url ?? "").host}`,
          );
          fill(this.#summary, title, summary(rows, purposes, path)).hidden = false;
          fill(this.#table, table(rows, purposes)).hidden = this.hasAttribute("compact");
          this.#drawFooter(checked.audit, path);
        }
        const crawlers = checked.isReadable ? rows.filter((row) => purposes.includes(row.purpose)) : [];
        this.#announce("maycrawl-result", {
          site: this.#site,
          path,
          state: robots.state,
          crawlers,
          robots,
          llms,
        });
      },
      (error) => this.#fail(error),
      splitUrl(typed).path === checked.audit.path ? 0 : checked.pause,
    );
  }

  /**
   * @param {Audit} audit
   * @param {string} path
   */
  #drawFooter({ robots, llms }, path) {
    const report = `${this.#base}?${new URLSearchParams({ site: this.#site, path })}`;
    const errors = robots.warnings.filter((warning) => warning.severity === "error").length;
    fill(
      this.#footer,
      robots.state === "ok" && ["What ", safeLink(robots.url ?? ""), " asks; crawlers may not obey. "],
      errors > 0 && `It has ${errors === 1 ? "an error" : `${errors} errors`}. `,
      llms?.state === "ok" && ["The site also has an ", safeLink(llms.url, "llms.txt"), ". "],
      safeLink(report, "Full report at maycrawl"),
    ).hidden = false;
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

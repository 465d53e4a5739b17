/** The panel for many URLs. They are matched here, and never leave the browser. */

import { ApiError, Latest } from "../../shared/api.js";
import { Checked } from "../../shared/checked.js";
import { button, clip, counted, fill, h, listed } from "../../shared/dom.js";
import { errorNotice } from "../../shared/notices.js";
import { splitUrl } from "../../shared/paths.js";
import { API, download, element } from "../../shared/site.js";
import { bytesIn, onlyOne, onPick } from "../files.js";
import { ListFault, Remarks } from "./cells.js";
import { crawlersIn, csv, tallies } from "./matching.js";
import { listText, MAX_LIST_MIB, urlsIn } from "./reading.js";
import { inSlices } from "./slices.js";
import { offersFor } from "./tables.js";
import { remarksView, talliesView, urlList } from "./view.js";

/**
 * @typedef {import("../editor/draft.js").Draft} Draft
 * @typedef {import("./matching.js").Page} Page
 * @typedef {import("./tables.js").Offer} Offer
 */

/** A textarea with more takes seconds to lay out, so a longer paste is kept like a file. */
const LONGEST_SHOWN_LIST = 100_000;
const PAUSE_MS = 200;

export class UrlsPanel {
  #area = element("url-list", HTMLTextAreaElement);
  #crawlers = element("url-crawlers", HTMLInputElement);
  #column = element("url-column", HTMLSelectElement);
  /** The columns to pick from, once the list has turned out to be a table. @type {Offer[]} */
  #offers = [];
  #result = element("url-result");
  #matching = new Latest();
  #opening = new Latest();
  /** A list that stands in for the textarea. @type {{name: string, text: string} | null} */
  #file = null;
  /** The list, once it is read. @type {Page[] | null} */
  #pages = null;
  #remarks = new Remarks();
  /** @type {{checked: Checked, draft: Draft | null} | null} */
  #subject = null;

  constructor() {
    const area = this.#area;
    area.addEventListener("input", () => {
      this.#pages = null;
      // A pick lasts while the text still has that column.
      if (this.#offers.length) this.#offer(offersFor(area.value));
      this.#match(PAUSE_MS);
    });
    this.#column.addEventListener("change", () => ((this.#pages = null), this.#match(0)));
    this.#crawlers.addEventListener("input", () => this.#match(PAUSE_MS));
    area.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      if (pasted.length <= LONGEST_SHOWN_LIST) return;
      event.preventDefault();
      const text = area.value.slice(0, area.selectionStart) + pasted + area.value.slice(area.selectionEnd);
      this.#setFile({ name: "The pasted list", text });
      element("url-remove").focus();
    });
    element("url-remove").addEventListener("click", () => (this.#setFile(null), area.focus()));
    onPick("url-pick", "url-picker", (file) => this.open([file]));
  }

  /** @param {File[]} files */
  open(files) {
    const name = clip(files[0].name, 80);
    element("urls").scrollIntoView({ block: "nearest" });
    this.#opening.run(
      () => this.#explaining(async () => listText(await bytesIn(onlyOne(files), MAX_LIST_MIB), name)),
      (text) => this.#setFile({ name, text }),
      (error) => (
        this.#matching.cancel(),
        fill(
          this.#result,
          errorNotice(error, () => this.open(files)),
        )
      ),
    );
  }

  /**
   * @param {Checked} checked
   * @param {Draft | null} draft if the file is being edited
   */
  show(checked, draft) {
    this.#subject = { checked, draft };
    this.#match(0);
  }

  outdate() {
    this.#subject = null;
    this.#match(0);
  }

  /** @param {{name: string, text: string} | null} file */
  #setFile(file) {
    [this.#file, this.#pages] = [file, null];
    element("url-list-label").hidden = Boolean(file);
    element("url-file").hidden = !file;
    element("url-file-name").textContent = file?.name ?? "";
    this.#offer([]);
    this.#match(0);
  }

  get #picked() {
    return this.#offers[this.#column.selectedIndex - 1] ?? null;
  }

  /** @param {Offer[]} offers */
  #offer(offers) {
    const old = this.#picked;
    this.#offers = offers;
    fill(
      this.#column,
      [{ label: "Pick one" }, ...offers].map(({ label }) => h("option", {}, label)),
    );
    this.#column.selectedIndex =
      1 + offers.findIndex(({ separator, index }) => separator === old?.separator && index === old.index);
    element("url-column-label").hidden = !offers.length;
  }

  /** @param {number} wait */
  #match(wait) {
    const subject = this.#subject;
    const { name, text } = this.#file ?? { name: "The list", text: this.#area.value };
    const hasList = Boolean(this.#file || text.trim());
    this.#matching.cancel();
    fill(this.#result, hasList && h("p", { class: "quiet" }, "Matching…"));
    if (!subject || !hasList) return;
    this.#matching.run(
      (isWanted) =>
        this.#explaining(async () => {
          const remarks = this.#pages ? this.#remarks : new Remarks();
          const offers = this.#pages || this.#picked ? [] : offersFor(text);
          if (offers.length) {
            this.#offer(offers);
            return [
              h("p", { class: "finding info" }, "This looks like a table. Pick the column with the URLs."),
            ];
          }
          const pages = this.#pages ?? (await pagesOf(urlsIn(text, name, this.#picked, remarks), isWanted));
          if (!isWanted()) return [];
          [this.#pages, this.#remarks] = [pages, remarks];
          return this.#answer(pages, subject.checked, subject.draft, isWanted);
        }),
      (view) => fill(this.#result, view),
      (error) =>
        fill(
          this.#result,
          errorNotice(error, () => this.#match(0)),
        ),
      wait,
    );
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} job
   */
  async #explaining(job) {
    try {
      return await job();
    } catch (error) {
      if (!(error instanceof ListFault)) throw error;
      throw new ApiError("invalid-parameter", error.message);
    }
  }

  /**
   * @param {Page[]} pages
   * @param {Checked} checked
   * @param {Draft | null} draft
   * @param {() => boolean} isWanted
   */
  async #answer(pages, checked, draft, isWanted) {
    const { matcher, audit } = checked;
    if (!matcher)
      throw new ListFault("This robots.txt has too many rules to match here. Use maycrawl check --urls.");
    const baseline = draft?.baseline;
    const isEdit = Boolean(baseline && !draft?.foreign && baseline.text !== draft?.text);
    if (baseline && isEdit) baseline.checked ??= await Checked.load(API, { body: baseline.text });
    const earlier = (isEdit && baseline?.checked?.matcher) || null;
    const names = crawlersIn(this.#crawlers.value, audit.crawlers);
    const unknown = names.filter(
      (name) =>
        name !== "*" &&
        ![...audit.crawlers, ...audit.named].some(({ token }) => token.toLowerCase() === name.toLowerCase()),
    );
    const owner = baseline?.checked ?? checked;
    const foreignSites = new Set(
      [...new Set(pages.map(({ site }) => site))].filter((site) => !owner.governs(site)),
    );
    const { own = [], foreign = [] } = Object.groupBy(pages, ({ site }) =>
      foreignSites.has(site) ? "foreign" : "own",
    );
    const save = async () => {
      const parts = await csv(own, names, matcher, isWanted);
      if (isWanted()) download("verdicts.csv", parts);
    };
    return [
      h(
        "div",
        { class: "actions" },
        h("b", {}, `${counted(own.length, "URL")} checked for ${counted(names.length, "crawler")}`),
        own.length > 0 && button("Download CSV", save),
      ),
      ...remarksView(this.#remarks),
      unknown.length > 0 &&
        h(
          "p",
          { class: "finding warning" },
          `Neither the catalog nor the file has ${listed(unknown)}. Check the spelling.`,
        ),
      urlList(
        foreign.map(({ url }) => url),
        `Not checked: ${counted(foreign.length, "URL")} on another scheme, host or port, which this file does not govern`,
      ),
      isEdit &&
        !earlier &&
        h("p", { class: "finding warning" }, "The old file has too many rules to compare here."),
      ...(own.length
        ? talliesView(await tallies(own, names, matcher, earlier, isWanted), own.length, Boolean(earlier))
        : []),
    ];
  }
}

/**
 * @param {Iterable<string>} urls
 * @param {() => boolean} isWanted
 */
async function pagesOf(urls, isWanted) {
  /** @type {Page[]} */
  const pages = [];
  await inSlices(urls, isWanted, (url) => pages.push({ url, ...splitUrl(url) }));
  return pages;
}

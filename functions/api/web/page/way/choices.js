/** The one set of choices. The form can hold any policy, so applying it loses nothing that a file records. */

import { ApiError } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { element } from "../../shared/site.js";
import { MAIN_PURPOSES, PURPOSES } from "../../shared/verdicts.js";
import { ListField, select, without, WordsField } from "./fields.js";
import { USES } from "./policy-words.js";
import { SectionForm } from "./section-form.js";

const WISHES = { "": "Leave as it is", block: "Block", allow: "Allow, like Googlebot" };
const SIGNALS = { "": "Leave as it is", no: "Say no", yes: "Say yes" };

export class Choices {
  #purposes = MAIN_PURPOSES.map((purpose) => select(purpose, WISHES));
  #signals = Object.keys(USES).map((use) => select(`signal-${use}`, SIGNALS));
  #unconfirmed = element("unconfirmed", HTMLInputElement);
  #block = new ListField("Other crawlers to block", "Bytespider, seo", "names");
  #allow = new WordsField([], new ListField("Other crawlers to let in", "GPTBot", "names"));
  #paths = new ListField("Block only these paths", "/premium/", "lines");
  #except = new ListField("Leave these paths as they are", "/sponsored/", "lines");
  #sitemap = new ListField("Sitemaps to add", "https://example.com/sitemap.xml", "lines");
  /** @type {SectionForm[]} */
  #sections = [];
  /** What the form holds, so that it is not rewritten under someone's typing. */
  #shown = "";
  #onChange;

  /** @param {(choices: Policy) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    fill(element("fix-choices"), this.#purposes.map(purposeView));
    fill(element("fix-names"), this.#allow.others.label, this.#block.label);
    fill(element("fix-paths"), this.#paths.label, this.#except.label, this.#sitemap.label);
    fill(
      element("fix-signals"),
      Object.values(USES).map((title, index) => h("label", {}, title, this.#signals[index])),
    );
    // Ticking a company takes back a block of its crawlers by name.
    element("fix-companies").addEventListener("input", () => {
      this.#block.texts = without(this.#block.texts, this.#allow.ticked);
    });
    element("fix-form").addEventListener("input", () => this.#changed());
    element("add-section").addEventListener("click", () => {
      this.#setSections([...this.#sections.map((one) => one.section), { block: [], paths: [] }]);
      this.#changed();
      this.#sections.at(-1)?.paths.control.focus();
    });
  }

  /**
   * @param {Policy} policy
   * @param {Audit} audit
   */
  show(policy, { answer, crawlers }) {
    for (const purpose of MAIN_PURPOSES)
      element(`cost-${purpose}`).textContent = `If blocked: ${answer.costs[purpose]}`;
    if (!this.#shown) {
      this.#allow = new WordsField(companiesOf(crawlers), this.#allow.others);
      fill(element("fix-companies"), this.#allow.ticks);
    }
    if (JSON.stringify(policy) === this.#shown) return;
    this.#shown = JSON.stringify(policy);
    for (const one of this.#purposes)
      one.value = policy.block?.includes(one.name)
        ? "block"
        : policy.allow?.includes(one.name)
          ? "allow"
          : "";
    this.#block.texts = without(policy.block, this.#chosen("block"));
    this.#allow.texts = without(policy.allow, this.#chosen("allow"));
    [this.#paths.texts, this.#except.texts, this.#sitemap.texts] = [
      policy.paths,
      policy.except,
      policy.sitemap,
    ];
    Object.keys(USES).forEach((use, index) => {
      this.#signals[index].value =
        policy.signal?.find((one) => one.startsWith(`${use}=`))?.split("=")[1] ?? "";
    });
    this.#unconfirmed.checked = policy["include-unconfirmed"] !== false;
    this.#setSections(policy.section ?? []);
  }

  /** The form as a policy. Null where nothing is chosen. */
  completed() {
    const policy = this.#policy;
    const section = this.#sections.findIndex((one) => !one.paths.texts.length) + 1;
    if (section) {
      const reason = "Give a path, such as /premium/, or remove the section.";
      throw new ApiError("invalid-parameter", reason, 0, { field: "paths", section, reason });
    }
    return Object.keys(policy).some((key) => key !== "include-unconfirmed") ? policy : null;
  }

  /**
   * Leads to the field at fault, and gives a title that has its name as the owner sees it.
   * @param {FieldFault} fault
   * @param {HTMLElement} message goes under that field
   */
  reveal({ field, section }, message) {
    const form = section ? this.#sections[section - 1] : { paths: this.#paths, except: this.#except };
    /** @type {Record<string, {title: string, control: HTMLElement}>} */
    const fields = {
      paths: form.paths,
      except: form.except,
      sitemap: this.#sitemap,
      allow: this.#allow.others,
      signal: { title: "Signals", control: this.#signals[0] },
    };
    const { title, control } = fields[field];
    element("choices", HTMLDetailsElement).open = true;
    control.closest(".columns")?.after(message);
    control.focus();
    return `Check “${title}”${section ? ` in section ${section}` : ""}`;
  }

  /** @param {string} wish */
  #chosen(wish) {
    return this.#purposes.flatMap(({ name, value }) => (value === wish ? [name] : []));
  }

  /** Without the keys that are empty. @returns {Policy} */
  get #policy() {
    const lists = {
      block: [...this.#chosen("block"), ...this.#block.texts],
      paths: this.#paths.texts,
      except: this.#except.texts,
      allow: [...this.#chosen("allow"), ...this.#allow.texts],
      signal: Object.keys(USES).flatMap((use, index) => {
        const { value } = this.#signals[index];
        return value ? [`${use}=${value}`] : [];
      }),
      sitemap: this.#sitemap.texts,
      section: this.#sections.map((one) => one.section),
    };
    return {
      ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length)),
      ...(!this.#unconfirmed.checked && { "include-unconfirmed": false }),
    };
  }

  #changed() {
    const policy = this.#policy;
    this.#shown = JSON.stringify(policy);
    this.#onChange(policy);
  }

  /** @param {PolicySection[]} sections */
  #setSections(sections) {
    /** @param {number} index */
    const remove = (index) => {
      this.#setSections(this.#sections.flatMap((one, other) => (other === index ? [] : [one.section])));
      this.#changed();
      element("add-section").focus();
    };
    this.#sections = sections.map((section, index) => new SectionForm(section, () => remove(index)));
    this.#sections.forEach((one, index) => (one.legend.textContent = `Section ${index + 1}`));
    fill(
      element("fix-sections"),
      this.#sections.map((one) => one.box),
    );
  }
}

/** @param {HTMLSelectElement} choice */
function purposeView(choice) {
  const id = `cost-${choice.name}`;
  choice.setAttribute("aria-describedby", id);
  return h(
    "div",
    { class: "stack" },
    h("label", {}, PURPOSES[choice.name], choice),
    h("p", { id, class: "quiet" }),
  );
}

/**
 * Each company that has AI crawlers, with their names.
 * @param {Row[]} crawlers
 * @returns {[string, string[]][]}
 */
function companiesOf(crawlers) {
  const ofAi = crawlers.filter(({ purpose }) => purpose.startsWith("ai-"));
  return [...Map.groupBy(ofAi, ({ operator }) => operator)].map(([operator, rows]) => [
    operator,
    rows.map(({ token }) => token),
  ]);
}

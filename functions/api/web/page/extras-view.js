/** The parts of an audit besides verdicts: where the file came from, preferences and llms.txt. */

import { clip, counted, dated, h, safeLink } from "../shared/dom.js";
import { preferenceItem } from "../shared/preferences.js";

const LINKS_SHOWN = 50;

/** @param {RobotsReport} robots */
export function provenance(robots) {
  const facts = [
    robots.status && `HTTP ${robots.status}`,
    robots.state === "ok" && counted(robots.size, "byte"),
    robots.fetched_at && `fetched ${dated(robots.fetched_at, "medium").textContent}`,
    robots.cached && "from our cache",
    robots.omitted.length > 0 && "so large that parts of the report are left out",
  ];
  return [
    h("h2", {}, robots.url ? safeLink(robots.url) : "Your file"),
    robots.redirects.length > 0 &&
      h(
        "p",
        { class: "quiet" },
        "Redirected",
        robots.redirects.flatMap((url) => [" → ", safeLink(url)]),
      ),
    h("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
  ];
}

/**
 * @param {Audit} audit
 * @param {Child} recheck shown where another path may have other preferences
 */
export function preferencesView({ preferences, path }, recheck) {
  const [items, others] = [preferences.statements, preferences.elsewhere].map((all) =>
    all.slice(0, LINKS_SHOWN).map(preferenceItem),
  );
  return [
    h(
      "p",
      { class: "quiet" },
      "How content at ",
      h("code", {}, clip(path, 60)),
      " may be used. These change no verdict.",
    ),
    items.length
      ? h("ul", { class: "plain" }, items)
      : h("p", {}, `The file states none${others.length ? " for this path" : ""}.`),
    andMore(preferences.statements.length - items.length),
    ...preferences.conflicts
      .slice(0, LINKS_SHOWN)
      .map(({ message }) => h("p", { class: "finding warning" }, h("b", {}, "Contradiction"), " ", message)),
    others.length > 0 && h("h3", {}, "For other paths"),
    others.length > 0 && h("ul", { class: "plain" }, others),
    andMore(preferences.elsewhere.length - others.length),
    recheck,
  ];
}

/** @param {number} count */
function andMore(count) {
  return count > 0 && h("p", { class: "quiet" }, `${count.toLocaleString("en")} more are not shown.`);
}

/** @param {string[]} sitemaps */
export function sitemapsView(sitemaps) {
  if (!sitemaps.length) return [h("p", {}, "The file names none.")];
  const items = sitemaps.slice(0, LINKS_SHOWN).map((url) => h("li", {}, safeLink(url)));
  return [h("ul", { class: "plain" }, items), andMore(sitemaps.length - items.length)];
}

/** @param {Llms | null} llms */
export function llmsView(llms) {
  const about = h("p", { class: "quiet" }, "A proposed guide for language models. It controls no access.");
  if (!llms) return [about, h("p", {}, "It is only fetched for a live site.")];
  if (llms.state !== "ok" || llms.problem) {
    const lack = llms.state === "missing" ? "The site has none" : "We could not read it";
    const cause = llms.problem ?? (llms.state !== "missing" && llms.status && `HTTP ${llms.status}`);
    return [about, h("p", {}, cause ? `${lack}: ${cause}.` : `${lack}.`)];
  }
  const sections = llms.sections.slice(0, LINKS_SHOWN).map(({ title, links }) => {
    const items = links
      .slice(0, LINKS_SHOWN)
      .map(({ name, url, href, note }) =>
        h("li", {}, safeLink(href ?? "", name || url), note && h("small", {}, clip(note))),
      );
    const heading = h("summary", {}, `${clip(title)} (${counted(links.length, "link")})`);
    return h(
      "details",
      {},
      heading,
      h("ul", { class: "plain" }, items),
      andMore(links.length - items.length),
    );
  });
  const text = h("textarea", {
    readonly: true,
    rows: "12",
    wrap: "off",
    "aria-label": "The text of llms.txt",
  });
  const toggle = () => (text.value ||= llms.text ?? "");
  return [
    about,
    h("p", {}, h("b", {}, safeLink(llms.url, llms.title || llms.url))),
    llms.summary && h("p", {}, clip(llms.summary, 600)),
    ...sections,
    andMore(llms.sections.length - sections.length),
    (llms.truncated || llms.outline_truncated) &&
      h("p", { class: "quiet" }, "Only the file's start is outlined."),
    llms.text !== null && h("details", { toggle }, h("summary", {}, "The text"), text),
  ];
}

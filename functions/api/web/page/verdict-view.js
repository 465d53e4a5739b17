/** One crawler's verdict in a sentence, with what other readers of the file would say. */

import { clip, h, safeLink } from "../shared/dom.js";
import { badge, basisText, ruleCode, verdictWord } from "../shared/verdicts.js";

/** @param {Outcome} outcome */
function because({ rule }) {
  return rule ? [`line ${rule.line}, `, ruleCode(rule)] : ["no rule matches"];
}

/**
 * @param {Verdict} verdict
 * @param {Row | undefined} row the crawler's row, if the catalog has it
 * @param {string | null} remark
 * @param {Audit["dialects"]} dialects
 */
export function verdictView(verdict, row, remark, dialects) {
  const simple = verdict.disagreements.find(({ dialect }) => !dialects[dialect].is_real);
  const real = verdict.disagreements.filter((other) => other !== simple);
  return [
    h(
      "p",
      { class: "sentence" },
      badge(verdictWord(verdict)),
      " ",
      h("b", {}, clip(verdict.user_agent, 60)),
      verdict.allowed ? " may fetch " : " may not fetch ",
      h("code", {}, clip(verdict.url, 90)),
      ": ",
      because(verdict),
      `. It reads ${basisText(verdict)}.`,
    ),
    remark && h("p", { class: "finding warning" }, remark),
    ...(verdict.doubts ?? []).map(({ message }) => h("p", { class: "finding warning" }, message)),
    ...real.map((other) =>
      h(
        "p",
        { class: "finding warning" },
        h("b", {}, "Parsers disagree"),
        ` It is ${verdictWord(other)} by ${dialects[other.dialect].reader}: `,
        because(other),
        ".",
      ),
    ),
    row
      ? aboutCrawler(row)
      : h("p", { class: "quiet" }, "This name is not in the catalog, so it is matched by the standard."),
    simple &&
      h(
        "details",
        { class: "quiet" },
        h("summary", {}, "Why other testers differ"),
        h(
          "p",
          {},
          `Simple testers try every Allow first, or read only the first group, and say ${verdictWord(simple)}: `,
          because(simple),
          ". Crawlers merge their groups and take the longest matching rule.",
        ),
      ),
  ];
}

/** @param {Row} row */
function aboutCrawler(row) {
  const { allowed_example: open, blocked_example: closed } = row;
  return h(
    "p",
    { class: "quiet" },
    open &&
      closed && [
        "It may fetch ",
        h("code", {}, clip(open, 60)),
        " but not ",
        h("code", {}, clip(closed, 60)),
        ". ",
      ],
    [row.note, row.caveat].filter(Boolean).join(" "),
    " ",
    safeLink(row.source_url, `Source: ${row.operator}`),
  );
}

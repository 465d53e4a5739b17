// Short names for the API's types, which are generated, and the types that only the browser has.

declare module "*.css" {
  const text: string;
  export default text;
}

type Schemas = import("./types").components["schemas"];

type Rule = Schemas["Rule"];
type Verdict = Pick<Schemas["Verdict"], "url" | "user_agent" | "dialect" | "disagreements"> & Decision;
type Decision = Pick<Schemas["Verdict"], "allowed" | "basis" | "group" | "rule">;
type Outcome = Schemas["Change"]["before"];
type RobotsWarning = Schemas["Warning"];
type Row = Schemas["CrawlerVerdict"];
type Llms = Schemas["Llms"];
type Audit = Omit<Schemas["Audit"], "_widget"> & { _widget: WidgetData | null };
type RobotsReport = Audit["robots"];
type Diff = Schemas["Diff"];
type Fix = Schemas["Fix"];
type Changes = Diff | Fix;

// `_widget` is no public interface. maycrawl/_formats/browser.py writes it.
type Clause = [
  strength: number,
  line: number,
  allows: number,
  pattern: string,
  written?: [Rule["type"], string],
];
type Lines = [first: number, last: number];
type Traits = {
  is_general: boolean;
  cuts_asked_name: boolean;
  follows_catalog: boolean;
  decodes_escapes: boolean;
  hides_specials: boolean;
  exempts_robots_txt: boolean;
};
type Reading = {
  traits: Traits;
  audiences: [set: number, lines: Lines[]][];
  names: [name: string, audiences: number[]][];
};
type WidgetData = { sets: Clause[][]; readings: Record<string, Reading> };

/** What is checked: a live site, or a file's contents. */
type Source = { site: string } | { body: string | Blob };
type Child = Node | string | null | undefined | false;

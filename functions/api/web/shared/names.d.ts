// Short names for the API's types, which are generated, and the types that only the browser has.

declare module "*.css" {
  const text: string;
  export default text;
}

type Schemas = import("./types").components["schemas"];

type Rule = Schemas["Rule"];
type Verdict = Pick<Schemas["Verdict"], "url" | "user_agent" | "dialect" | "disagreements"> &
  Decision & { doubts?: Doubt[] };
type Decision = Pick<Schemas["Verdict"], "allowed" | "basis" | "group" | "rule">;
type Outcome = Pick<Decision, "allowed" | "rule">;
type RobotsWarning = Schemas["Warning"];
type Row = Schemas["CrawlerVerdict"];
type NamedRow = Schemas["NamedVerdict"];
type Llms = Schemas["Llms"];
type Audit = Omit<Schemas["Audit"], "_widget"> & { _widget: WidgetData | null; generated_at?: string };
type Answers = Pick<Audit, "path" | "summary" | "crawlers" | "named">;
type RobotsReport = Audit["robots"];
type Diff = Schemas["Diff"];
type Fix = Schemas["Fix"];
type Doubt = Schemas["Doubt"];
type NextStep = Schemas["NextStep"];
type LiveCheck = Schemas["LiveCheck"];
type ServerRules = Schemas["ServerRules"];
type Policy = Schemas["Policy"];
type PolicySection = NonNullable<Policy["section"]>[number];
/** What is asked of /v1/fix. */
type Wish = { policy?: Policy; remove?: boolean; force?: boolean };
/** A file on its way to a site, and the one that it is to replace. */
type Publication = { text: string; previous?: string };
type FieldFault = { field: string; reason: string; section?: number | null };
type Edit = Schemas["Edit"];

// `_widget` is no public interface. maycrawl/_jobs/audit/browser.py writes it.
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
type WidgetData = {
  version: number;
  sets: Clause[][];
  readings: Record<string, Reading>;
  families?: [pattern: string, token: string, dialect: string][];
};

/** What is checked: a live site, or a file's contents. */
type Source = { site: string } | { body: string | Blob };
type Child = Node | string | null | undefined | false;

/** A file that is not UTF-8: why it cannot be edited, and what it can be converted from. */
type Foreign = { bytes: Uint8Array<ArrayBuffer>; asRead: string; why: string; encoding: string };

// The parts of the OpenAPI document that /docs draws.
type Schema = Record<string, any>;
type Parameter = {
  name: string;
  description: string;
  required?: boolean;
  example?: any;
  schema: Schema;
  "x-excludes"?: string[];
};
type Operation = {
  operationId: string;
  summary: string;
  parameters: Parameter[];
  requestBody?: Schema;
  responses: Record<string, Schema>;
  method: string;
  path: string;
};

/** Where requests go: over the network, or to the library in a worker. */
type Api = { base: URL; send: (url: URL, options: RequestInit) => Promise<Response> };

interface ImportMeta {
  /** `make site` sets it at the top of each script. Without an API, `sizes` has the bytes of Python's files. */
  hosting?: { api: string | null; sizes: Record<string, number> };
}

type PythonRequest = { route: string; query: string; type: string; body: Uint8Array };
/** What the worker says. An empty object means that it is ready. */
type PythonNews = { loaded: number } | { status: number; text: string } | { failure: string } | {};

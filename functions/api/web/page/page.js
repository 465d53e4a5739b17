/** The page at /: where the file comes from, and what is shown while there is no policy to show. */

import { ApiError, call, Latest } from "../shared/api.js";
import { diffView } from "./changes-view.js";
import { Checked, TYPING_PAUSE_MS } from "../shared/checked.js";
import { button, fill, h } from "../shared/dom.js";
import { provenance } from "./extras-view.js";
import { FixPanel } from "./fix-panel.js";
import { splitUrl } from "../shared/matcher.js";
import { notice, stateNotice } from "../shared/notices.js";
import { PolicyReport } from "./report.js";
import { BASE, copyButton, element } from "../shared/site.js";

const MAX_BODY_BYTES = 2 * 1024 * 1024;

const siteInput = element("site", HTMLInputElement);
const editor = element("editor", HTMLTextAreaElement);
const picker = element("picker", HTMLInputElement);
const loading = new Latest();
const comparing = new Latest();
const report = new PolicyReport(updateAddress);
const fixPanel = new FixPanel(fileToFix);

/** What the report is about. @type {{source: Source, robots: RobotsReport} | null} */
let current = null;
/** The fetched file that the editor started from. @type {RobotsReport | null} */
let original = null;
/** The editor's file. A dropped one keeps its bytes until it is edited. @type {string | Blob} */
let draft = "";
/** A textarea turns every line end into LF, so the file's own is put back. */
let lineEnd = "\n";
/** If the editor was given only the start of a file, how that part ends. */
let cutFileEnd = "";

/**
 * @param {Source} source
 * @param {{fresh?: boolean, wait?: number, then?: (robots: RobotsReport) => void}} [options]
 */
function check(source, { fresh, wait, then } = {}) {
  fixPanel.reset();
  // While someone types, the last result stays, marked as out of date.
  if (wait && current) element("answer").setAttribute("aria-busy", "true");
  else showOnly(notice("loading"));
  loading.run(
    async () => {
      if ("body" in source && new Blob([source.body]).size > MAX_BODY_BYTES) {
        throw new ApiError("body-too-large", "It is over 2 MiB. Crawlers read only the first 500 KiB.");
      }
      const { path } = splitUrl(report.path.value);
      // A path that is too long must not hide the report, where its input is.
      return Checked.load(BASE, source, path.length > 2000 ? "/" : path, fresh);
    },
    (checked) => {
      showChecked(source, checked);
      then?.(checked.audit.robots);
    },
    ({ code, message }) => {
      const canRetry = ["throttled", "api-unreachable", "internal-error"].includes(code);
      const retry = canRetry && button("Try again", () => check(source, { fresh, then }));
      showOnly(notice(code, message, retry, code === "address-refused" && pasteButton()));
    },
    wait,
  );
}

/** @param {Child} message */
function showOnly(message) {
  current = null;
  element("answer").removeAttribute("aria-busy");
  element("source").hidden = true;
  fill(element("status"), message);
  report.show(null);
}

/**
 * @param {Source} source
 * @param {Checked} checked
 */
function showChecked(source, checked) {
  const { robots } = checked.audit;
  current = { source, robots };
  element("answer").removeAttribute("aria-busy");
  const error = robots.warnings.find(({ severity }) => severity === "error");
  fill(
    element("status"),
    stateNotice(robots, !checked.isReadable && pasteButton()),
    error &&
      notice(
        "faulty",
        error.message,
        button("See all problems", () => element("findings").focus()),
      ),
  );
  const actions = "site" in source && [
    button("Fetch again", () => check(source, { fresh: true })),
    copyButton("Copy link", () => location.href),
    robots.text !== null && button("Edit this file", () => edit(robots)),
  ];
  fill(element("source"), h("div", {}, provenance(robots)), h("div", { class: "actions" }, actions)).hidden =
    false;
  report.show(checked.isReadable ? checked : null);
  updateAddress();
}

function pasteButton() {
  return button("Paste the file instead", () => (setMode("paste"), editor.focus()));
}

/** Pasted text never goes into the address. */
function updateAddress() {
  const query = new URLSearchParams();
  if (current && "site" in current.source) {
    const fields = { site: current.source.site, path: report.path.value, agent: report.agent.value };
    for (const [name, value] of Object.entries(fields))
      if (value.trim()) query.set(name, value.trim().slice(0, 2000));
  }
  const search = query.size ? `?${query}` : "";
  if (search !== location.search) history.replaceState(null, "", location.pathname + search);
}

/** @param {"site" | "paste"} mode */
function setMode(mode) {
  for (const name of ["site", "paste"]) {
    element(`${name}-mode`).setAttribute("aria-pressed", String(name === mode));
    element(`${name}-form`).hidden = name !== mode;
  }
  loading.cancel();
  showOnly(null);
  updateAddress();
  if (mode === "paste" && draft) check({ body: draft });
}

/** @param {RobotsReport} robots */
function fillEditor({ text, truncated }) {
  editor.value = text ??= "";
  lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
  cutFileEnd = truncated ? text.slice(-200) : "";
}

/** @param {RobotsReport} robots */
function edit(robots) {
  original = robots;
  draft = robots.text ?? "";
  fillEditor(robots);
  setMode("paste");
  compare(0);
  editor.focus();
  editor.setSelectionRange(0, 0);
  editor.scrollTop = 0;
}

/** @param {number} wait */
function compare(wait) {
  comparing.cancel();
  element("edit").hidden = !original;
  if (!original) return;
  const json = { old: original.text, new: draft };
  element("edit-title").textContent = `What your edit changes from ${original.url}`;
  if (json.old === json.new) return void fill(element("edit-changes"), h("p", {}, "Nothing yet."));
  comparing.run(
    () => call(BASE, "v1/diff", { json }),
    (diff) => fill(element("edit-changes"), diffView(diff)),
    (error) => fill(element("edit-changes"), notice(error.code, error.message)),
    wait,
  );
}

/** @param {File | undefined} file */
function open(file) {
  if (!file) return;
  [original, draft, editor.value] = [null, "", ""];
  setMode("paste");
  compare(0);
  draft = file;
  check({ body: file }, { then: fillEditor });
}

/** A fix must start from every byte of the file, or it would quietly lose some. */
function fileToFix() {
  const fetched = current && "site" in current.source ? current.robots : null;
  const file = fetched ? (fetched.text ?? "") : draft;
  const isPartial = fetched
    ? fetched.truncated || (fetched.state === "ok" && fetched.text === null)
    : typeof file === "string" && cutFileEnd !== "" && file.includes(cutFileEnd);
  if (isPartial || (typeof file === "string" && file.includes("\ufffd"))) {
    throw new ApiError(
      "fix-refused",
      "We do not have this file byte for byte: it is over 500 KiB, not UTF-8, or not passed on. " +
        "Drop your own copy here, or use the command line.",
    );
  }
  return file;
}

element("site-mode").addEventListener("click", () => setMode("site"));
element("paste-mode").addEventListener("click", () => setMode("paste"));
element("site-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const site = siteInput.value.trim();
  // Someone who enters a page's address wants to know about that page.
  const { site: host, path } = splitUrl(site);
  if (host && !["/", "/robots.txt"].includes(path)) report.path.value = path;
  check({ site });
});
editor.addEventListener("input", () => {
  draft = editor.value.replaceAll("\n", lineEnd);
  check({ body: draft }, { wait: TYPING_PAUSE_MS });
  compare(TYPING_PAUSE_MS);
});
picker.addEventListener("change", () => (open(picker.files?.[0]), (picker.value = "")));
element("pick").addEventListener("click", () => picker.click());
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (file) event.preventDefault();
  open(file);
});

const shared = new URLSearchParams(location.search);
siteInput.value = shared.get("site") ?? "";
report.path.value = shared.get("path") ?? "";
report.agent.value = shared.get("agent") ?? "";
if (siteInput.value) check({ site: siteInput.value });
else if (location.hash === "#paste") setMode("paste");

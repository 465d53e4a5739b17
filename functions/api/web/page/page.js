/** The page at /: where the file comes from, and what is shown while there is no policy to show. */

import { ApiError, Latest } from "../shared/api.js";
import { Checked } from "../shared/checked.js";
import { button, clip, fill, h } from "../shared/dom.js";
import { errorNotice, notice, stateNotice, TOO_SOON } from "../shared/notices.js";
import { reportQuery, siteOf, splitUrl } from "../shared/paths.js";
import { API, copyButton, element, PYTHON } from "../shared/site.js";
import { addressedView, setAddress } from "./address.js";
import { Draft } from "./editor/draft.js";
import { Editor } from "./editor/editor.js";
import { llmsView, provenance } from "./extras-view.js";
import { bytesIn, kindOf, onDrop, onlyOne, onPick } from "./files.js";
import { Findings } from "./findings.js";
import "./page-notices.js";
import { visit } from "./plan/following.js";
import { keep, planFor, reread, sitesWithPlans } from "./plan/store.js";
import { PolicyReport } from "./report.js";
import { UrlsPanel } from "./urls/panel.js";
import { Way } from "./way/way.js";
import { howToPaste, notFetched, startPython } from "./without-api.js";

/** @typedef {import("./plan/following.js").Visit} Visit */

const MAX_BODY_MIB = 2;
const LONGEST_AUDITED_PATH = 1000;
const NEW_FILE = "User-agent: *\nAllow: /\n";

/** @type {import("./address.js").Mode} */
let mode = "site";
/** The site last asked for, which need not be the one in the form. */
let site = "";
/** The last look at it. @type {Visit | null} */
let visited = null;
let plan = planFor("");

const siteInput = element("site", HTMLInputElement);
const [auditing, visiting, opening] = [new Latest(), new Latest(), new Latest()];
const editor = new Editor(() => plan, checkDraft);
const report = new PolicyReport(
  updateAddress,
  (warnings, line) => mode !== "site" && editor.gutter.mark(warnings, line),
);
const findings = new Findings(
  (line) => (mode === "site" ? report.reveal(line) : editor.gutter.select(line)),
  repair,
);
const way = new Way({
  view: () => ({ plan, visit: mode === "paste" ? null : visited, isEditing: mode !== "site" }),
  revisit,
  changed: showCurrent,
  edit: () => edit(),
  paste: openEditor,
  drop,
});
const urlsPanel = new UrlsPanel();

/**
 * @param {Source} source
 * @param {boolean} [fresh]
 */
async function audit(source, fresh) {
  if ("body" in source && new Blob([source.body]).size > MAX_BODY_MIB * 2 ** 20)
    throw new ApiError("body-too-large", "It is over 2 MiB. Crawlers read only the first 500 KiB.");
  // A bad path must not hide the report, where its input is.
  const { path, fault } = splitUrl(report.path.value);
  const tested = fault || path.length > LONGEST_AUDITED_PATH ? "/" : path;
  return Checked.load(API, source, { path: tested, ...(fresh && { fresh: "true" }) });
}

/**
 * Looks at the site with its plan, and shows both if they are still the ones asked for.
 * @param {boolean} [fresh]
 */
async function revisit(fresh = true) {
  if (PYTHON) throw notFetched(site);
  const [asked, its] = [site, plan];
  const seen = await visit(its, (isNeeded) => audit({ site: asked }, fresh || isNeeded));
  keep(its);
  if (asked === site) visited = seen;
  if (asked === site && its === plan) showCurrent();
  return seen;
}

/** @param {boolean} [fresh] */
function checkSite(fresh = false) {
  visited = null;
  auditing.cancel();
  showOnly(notice("loading"), { keepsSource: fresh });
  visiting.run(
    () => revisit(fresh || mode === "edit"),
    ({ checked, sent }) => {
      if (fresh && !sent && checked.audit.robots.cached)
        element("status").prepend(h("p", { class: "finding info" }, TOO_SOON));
    },
    (error) => {
      if (mode === "edit" && plan.hasWork) return checkDraft(0);
      showFailure(error, () => checkSite(fresh));
    },
  );
}

/** @param {number} wait */
function checkDraft(wait) {
  const { body } = plan.draft;
  editor.draw();
  auditing.cancel();
  if (!body) return showFailure();
  showPending(wait);
  auditing.run(
    () => audit({ body }),
    showChecked,
    (error) => showFailure(error, () => checkDraft(0)),
    wait,
  );
}

function showCurrent() {
  if (mode !== "site") checkDraft(0);
  else if (visited) showChecked(visited.checked);
  else way.draw();
}

/**
 * While someone edits, the last result stays in its place, greyed and marked as out of date.
 * @param {number} wait
 */
function showPending(wait) {
  if (element("report").hidden) return showOnly(notice("loading"), { wait });
  document.body.dataset.stale = "";
  for (const part of [report, findings, urlsPanel]) part.outdate();
  way.draw(wait);
}

/**
 * There is no report, but the plan is still its owner's.
 * @param {ApiError} [error] none where there is nothing to check
 * @param {() => void} [retry]
 */
function showFailure(error, retry = () => {}) {
  const mayPaste = mode === "site" && error?.code === "address-refused";
  if (error?.code === "no-api") showOnly(howToPaste(site, pasteAnew));
  else showOnly(error && errorNotice(error, retry, mayPaste && pasteButton()));
  way.show(null);
}

/**
 * @param {Child} message
 * @param {{keepsSource?: boolean, wait?: number}} [options]
 */
function showOnly(message, { keepsSource, wait } = {}) {
  const source = element("source");
  const losesFocus =
    [element("way"), element("report")].some((part) => part.contains(document.activeElement)) ||
    (!keepsSource && source.contains(document.activeElement));
  delete document.body.dataset.stale;
  source.hidden = !keepsSource;
  fill(element("status"), message);
  element("llms-alone").hidden = true;
  report.show(null);
  findings.show(null);
  way.hide(wait);
  urlsPanel.outdate();
  if (losesFocus) element("status").focus();
}

/** @param {Checked} checked */
function showChecked(checked) {
  const { robots, llms, policy } = checked.audit;
  const { baseline, text } = plan.draft;
  const isOfSite = mode === "site";
  if (!isOfSite) plan.policy = policy;
  if (!isOfSite && baseline?.text === text) baseline.checked ??= checked;
  delete document.body.dataset.stale;
  fill(
    element("status"),
    stateNotice(
      robots,
      robots.is_absent ? button("Start a file", () => edit(startFile)) : !checked.isReadable && pasteButton(),
    ),
  );
  const actions = isOfSite && [
    button("Fetch again", () => checkSite(true)),
    copyButton("Copy link", () => location.href),
    robots.state === "ok" && button(plan.hasWork ? "Edit your new file" : "Edit this file", () => edit()),
  ];
  fill(element("source"), h("div", {}, provenance(robots)), h("div", { class: "actions" }, actions)).hidden =
    false;
  report.show(checked.isReadable ? checked : null, () => (isOfSite ? checkSite() : checkDraft(0)));
  fill(element("llms-alone"), h("h2", {}, "llms.txt"), llmsView(llms)).hidden =
    checked.isReadable || llms?.state !== "ok";
  way.show(checked.isReadable ? checked.audit : null);
  findings.show(robots);
  urlsPanel.show(checked, isOfSite ? null : plan.draft);
}

function pasteButton() {
  return button("Paste the file instead", openEditor);
}

/** Another site's file is no edit of the one that the editor holds. */
function pasteAnew() {
  setMode("paste");
  editor.clear();
}

function updateAddress() {
  setAddress({ site, path: report.path.value.trim(), agent: report.agent.value.trim(), mode });
}

/** @param {import("./address.js").Mode} next */
function setMode(next) {
  const isPaste = next === "paste";
  mode = next;
  plan = planFor(isPaste ? "" : (siteOf(site).origin ?? "(no site)"));
  document.body.dataset.mode = mode;
  element("site-mode").setAttribute("aria-pressed", String(!isPaste));
  element("paste-mode").setAttribute("aria-pressed", String(isPaste));
  element("site-form").hidden = isPaste;
  element("paste-form").hidden = mode === "site";
  element("editing").hidden = mode !== "edit";
  element("editing-title").textContent = `Your file for ${clip(plan.site)}`;
  element(mode === "site" ? "below-verdicts" : "beside-editor").append(element("findings"));
  showPlans();
  auditing.cancel();
  visiting.cancel();
  editor.draw();
  showOnly(null);
  updateAddress();
  if (isPaste || visited) showCurrent();
  else if (site) checkSite();
}

function showPlans() {
  const sites = mode === "site" && !site ? sitesWithPlans() : [];
  const links = sites.flatMap((one) => [" ", h("a", { href: reportQuery({ site: one }) }, clip(one))]);
  fill(element("plans"), "This browser has your plans for:", links).hidden = !sites.length;
}

function openEditor() {
  if (mode === "site") setMode("edit");
  element("editor").focus();
}

/**
 * Opens the current file in the editor. A site's is fetched afresh, or the edit could undo a later one.
 * @param {() => void} [then]
 */
function edit(then = () => {}) {
  if (mode !== "site") return (openEditor(), then());
  visiting.run(
    async () => {
      const { checked } = plan.hasWork && visited ? visited : await revisit();
      if (!plan.hasWork && !plan.draft.baseline) Draft.ofSite(checked); // It throws the reason.
    },
    () => (openEditor(), then()),
    (error) =>
      fill(
        element("status"),
        errorNotice(error, () => edit(then), pasteButton()),
      ).focus(),
  );
}

/** @param {Edit} one by the lines of the file that the report is about */
function repair(one) {
  const isOfSite = mode === "site";
  const audited = (isOfSite ? visited?.checked.audit.robots.text : plan.draft.text) ?? "";
  edit(() => editor.repair(one, audited, (isOfSite && plan.draft.baseline?.cdn) || ""));
}

function startFile() {
  if (!plan.draft.text) editor.take("Started a file that lets every crawler in", NEW_FILE, true);
  element("editor").focus();
}

function drop() {
  if (plan.isHandEdited && !editor.mayReplace()) return;
  plan.drop();
  keep(plan);
  visited = null;
  setMode("site");
  siteInput.focus();
}

/**
 * @param {File[]} files
 * @param {boolean} [isForList] what to take them for where their content does not tell
 */
function open(files, isForList = false) {
  opening.run(
    async () => {
      const kind = await kindOf(files[0]);
      if (kind === "list" || (kind === "unclear" && isForList)) return null;
      const bytes = await bytesIn(onlyOne(files), MAX_BODY_MIB);
      if (!bytes.length) throw new ApiError("unreadable-file", `${clip(files[0].name)} is empty.`);
      return Draft.of(files[0].name, bytes);
    },
    (draft) => {
      if (draft && mode === "site") setMode("paste");
      if (draft) return editor.load(draft);
      urlsPanel.open(files);
      if (element("report").hidden)
        fill(element("status"), notice("list-kept", `${clip(files[0].name)} is kept.`));
    },
    ({ code, message }) => {
      if (mode === "site") fill(element("status"), notice(code, message)).focus();
      else editor.refuse(notice(code, message));
    },
  );
}

function followAddress() {
  const view = addressedView();
  if (view.mode !== "paste") {
    if (view.mode === "site" || view.site !== site) {
      report.path.value = view.path || siteOf(view.site).page;
      report.agent.value = view.agent;
    }
    [site, siteInput.value, visited] = [view.site, view.site, null];
  }
  setMode(view.mode);
}

element("site-mode").addEventListener("click", () => mode !== "site" && setMode("site"));
element("paste-mode").addEventListener("click", () => mode !== "paste" && setMode("paste"));
element("close-editor").addEventListener("click", () => (setMode("site"), siteInput.focus()));
element("start").addEventListener("click", startFile);
element("site-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const [now, before] = [siteOf(siteInput.value), siteOf(site)];
  // Someone who enters a page's address wants to know about that page.
  if (now.page || before.page || now.origin !== before.origin) report.path.value = now.page;
  [site, visited] = [siteInput.value.trim(), null];
  setMode("site");
});
onPick("pick", "picker", (file) => open([file]));
onDrop((files, target) => open(files, element("urls").contains(target)));
addEventListener("popstate", followAddress);
// A page that comes back whole from the browser's memory has missed what happened meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && followAddress());
addEventListener("storage", () => {
  if (plan.site && reread(plan)) (plan.isEmpty ? checkSite : showCurrent)();
});
if (PYTHON) startPython(PYTHON);
followAddress();

/** Building elements. Text only ever goes in as text, so nothing from a file can become markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | ((event: Event) => void)>} attributes a function is a listener
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/** The label of the control that had the focus in an element. @type {WeakMap<Element, string | null>} */
const focusedLabels = new WeakMap();

/**
 * If that removes the focused control, the focus waits on the parent until one with its label is back.
 * @template {HTMLElement} Parent
 * @param {Parent} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const focused = /** @type {Document | ShadowRoot} */ (parent.getRootNode()).activeElement;
  const hadFocus = focused && parent.contains(focused);
  if (hadFocus && focused !== parent) focusedLabels.set(parent, focused.textContent);
  parent.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
  if (hadFocus) {
    const controls = /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("button, a, summary")]);
    const heir = controls.find(
      (one) => one.textContent === focusedLabels.get(parent) && one.checkVisibility(),
    );
    if (!heir && !parent.hasAttribute("tabindex")) parent.tabIndex = -1;
    (heir ?? parent).focus({ preventScroll: true });
  }
  return parent;
}

/**
 * A link for http and https, and plain text for anything else.
 * @param {string} url
 * @param {string} [text]
 * @param {Record<string, string>} [attributes]
 */
export function safeLink(url, text = url, attributes = {}) {
  if (!/^https?:\/\//i.test(url)) return h("span", {}, clip(text));
  return h(
    "a",
    { href: url, rel: "noopener noreferrer nofollow", target: "_blank", ...attributes },
    clip(text),
  );
}

/**
 * @param {string} text
 * @param {() => void} click
 * @param {string} [kind]
 */
export function button(text, click, kind = "") {
  return h("button", { type: "button", class: kind, part: "button", click }, text);
}

/** @param {string} text */
export function clip(text, limit = 200) {
  return text.length > limit ? `${text.slice(0, limit - 1)}…` : text;
}

/** @param {string[]} names */
export function listed(names, limit = 4) {
  const shown = names
    .slice(0, limit)
    .map((name) => (name === "*" ? "every unnamed crawler" : clip(name, 40)));
  if (names.length > limit) shown.push(`${names.length - limit} more`);
  return new Intl.ListFormat("en-GB").format(shown);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * In the reader's own time zone.
 * @param {string | number} moment
 * @param {"short" | "medium"} [timeStyle]
 */
export function dated(moment, timeStyle = "short") {
  const date = new Date(moment);
  return h(
    "time",
    { datetime: date.toISOString() },
    date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle }),
  );
}

/** Sending a request from the reference, and the curl command that sends the same. */

import { Latest, TIMEOUT_MS } from "../shared/api.js";
import { clip, fill, h } from "../shared/dom.js";
import { notice } from "../shared/notices.js";
import { API, element, PYTHON } from "../shared/site.js";

const key = element("key", HTMLInputElement);
/** Without an API, the commands are for `make serve`. */
const SHOWN_BASE = PYTHON ? new URL("http://127.0.0.1:8000/") : API.base;

/** @param {string} text */
function indented(text) {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

/** @param {string} text */
function shellQuoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * The curl command follows the form, so that what was tried can be copied.
 * @param {Pick<Operation, "method" | "path" | "parameters" | "requestBody">} operation
 */
export function tryIt({ method, path, parameters, requestBody }) {
  const inputs = parameters.map(({ name, schema, example, required }) => {
    /** @type {string[] | undefined} */
    const choices = schema.type === "boolean" ? ["true", "false"] : schema.enum;
    return choices
      ? h(
          "select",
          { name },
          ["", ...choices].map((value) => h("option", { value }, value || "(default)")),
        )
      : h("input", { name, value: String(example ?? ""), required: Boolean(required), spellcheck: "false" });
  });
  const [type, media] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const body = h("textarea", { rows: "5", spellcheck: "false" });
  body.value = type === "application/json" ? JSON.stringify(media.example, null, 1) : (media?.example ?? "");
  // A field stands in the query or in the body, so the example's gives way to what is chosen.
  const makeRoom = () => {
    const taken = parameters.flatMap((one, index) =>
      inputs[index].value
        ? [one.name, ...(inputs[index].value === "false" ? [] : (one["x-excludes"] ?? []))]
        : [],
    );
    try {
      const fields = Object.entries({ ...displaced, ...JSON.parse(body.value) });
      displaced = Object.fromEntries(fields.filter(([name]) => taken.includes(name)));
      body.value = JSON.stringify(
        Object.fromEntries(fields.filter(([name]) => !taken.includes(name))),
        null,
        1,
      );
    } catch {
      // A body that is no JSON has no fields.
    }
  };
  let displaced = {};
  if (type) for (const one of inputs) one.addEventListener("input", makeRoom);
  const command = h("pre", { class: "command" });
  const output = h("div", { class: "stack", role: "status" });
  /** @param {URL} base */
  const address = (base) => {
    const query = new URLSearchParams();
    for (const [index, { name, value }] of inputs.entries()) {
      const isList = parameters[index].schema.type === "array";
      for (const one of isList ? value.split(/,\s*/) : [value]) if (one) query.append(name, one);
    }
    return `${new URL(`.${path}`, base)}${query.size ? "?" : ""}${String(query).replaceAll("%2F", "/")}`;
  };
  const headers = () => ({
    ...(type && { "Content-Type": type }),
    ...(key.value.trim() && { "x-api-key": key.value.trim() }),
  });
  const input = () => {
    const options = Object.entries(headers()).map(
      ([name, value]) => `-H ${shellQuoted(`${name}: ${value}`)}`,
    );
    if (type) options.push(`--data-raw ${shellQuoted(body.value)}`);
    command.textContent = [`curl ${shellQuoted(address(SHOWN_BASE))}`, ...options].join(" \\\n  ");
  };
  key.addEventListener("input", input);
  const sending = new Latest();
  const send = async () => {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    try {
      const response = await API.send(new URL(address(API.base)), {
        method,
        headers: headers(),
        body: type && body.value,
        cache: "reload",
        signal,
      });
      const text = clip(indented(await response.text()), 100_000);
      return [h("b", {}, `HTTP ${response.status}`), text && h("pre", { tabindex: "0" }, text)];
    } catch {
      return [notice("api-unreachable", signal.aborted && "No reply came within 30 seconds.")];
    }
  };
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    fill(output, "Waiting for the reply…");
    sending.run(send, (view) => fill(output, view), reportError);
  };
  input();
  const form = h(
    "form",
    { class: "stack", input, submit },
    h(
      "div",
      { class: "halves" },
      inputs.map((field) => h("label", {}, field.name, field)),
    ),
    Boolean(type) && h("label", {}, "Body", body),
    h("button", { class: "primary" }, "Send the request"),
    output,
  );
  return [command, h("details", {}, h("summary", {}, "Try it"), form)];
}

/** The API reference, drawn from the OpenAPI document. */

import { call, Latest } from "../shared/api.js";
import { clip, fill, h } from "../shared/dom.js";
import { notice } from "../shared/notices.js";
import { BASE, copyButton, element } from "../shared/site.js";

/**
 * @typedef {Record<string, any>} Schema
 * @typedef {{name: string, description: string, required?: boolean, example?: any, schema: Schema}} Parameter
 * @typedef {{operationId: string, summary: string, parameters: Parameter[], requestBody?: Schema,
 *   responses: Record<string, Schema>, method: string, path: string}} Operation
 */

/** @param {[string, Child[], string | undefined][]} entries name, type and meaning */
function fieldList(entries) {
  return h(
    "dl",
    {},
    entries.flatMap(([name, type, meaning]) => [
      h("dt", {}, h("code", {}, name)),
      h("dd", {}, meaning, h("small", {}, type)),
    ]),
  );
}

/**
 * @param {Schema} schema
 * @returns {Child[]}
 */
function typeOf(schema) {
  const name = schema.$ref?.split("/").pop();
  if (name) return [h("a", { href: `#schema-${name}` }, name)];
  /** @type {Schema[] | undefined} */
  const parts = schema.anyOf ?? schema.allOf;
  if (parts)
    return parts.flatMap((part, index) => [index > 0 && (schema.anyOf ? " or " : " with "), ...typeOf(part)]);
  if (schema.items) return ["list of ", ...typeOf(schema.items)];
  if (schema.properties) return [`{${Object.keys(schema.properties).join(", ")}}`];
  const limit = schema.maxLength && `, at most ${schema.maxLength} characters`;
  const fallback = "default" in schema && `, default ${schema.default}`;
  return [schema.enum?.join(" | ") ?? [schema.type].flat().join(" or "), limit, fallback];
}

/**
 * @param {string} name
 * @param {Schema} schema
 */
function schemaView(name, schema) {
  const [base, own] = schema.allOf ?? [null, schema];
  return [
    h("h3", { id: `schema-${name}` }, name),
    base && h("p", {}, "The fields of ", typeOf(base), ", and:"),
    fieldList(Object.entries(own.properties).map(([field, one]) => [field, typeOf(one), one.description])),
  ];
}

/** @param {string} text */
function shellQuoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * The curl command follows the form, so that what was tried can be copied.
 * @param {Operation} operation
 */
function tryIt({ method, path, parameters, requestBody }) {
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
  const command = h("pre");
  const output = h("div", { class: "stack", role: "status" });
  const address = () => {
    const query = new URLSearchParams(
      inputs.filter(({ value }) => value).map(({ name, value }) => [name, value]),
    );
    return `${new URL(`.${path}`, BASE)}${query.size ? "?" : ""}${String(query).replaceAll("%2F", "/")}`;
  };
  const input = () => {
    const file = type === "application/json" ? "edit.json" : "robots.txt";
    const upload = type ? ` \\\n  -H 'Content-Type: ${type}' --data-binary @${file}` : "";
    command.textContent = `curl ${shellQuoted(address())}${upload}`;
  };
  const sending = new Latest();
  const send = async () => {
    const options = type ? { method, body: body.value, headers: { "Content-Type": type } } : {};
    try {
      const response = await fetch(address(), options);
      const text = clip(JSON.stringify(await response.json(), null, 2), 100_000);
      return [h("b", {}, `HTTP ${response.status}`), h("pre", { tabindex: "0" }, text)];
    } catch {
      return [notice("api-unreachable")];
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

/** @param {Operation} operation */
function operationView(operation) {
  const { operationId, method, path, summary, parameters, requestBody, responses } = operation;
  const replies = Object.entries(responses).map(([status, { description, content }]) => {
    const schema = status === "200" && content["application/json"]?.schema;
    return h("span", {}, h("b", {}, status), " ", schema ? typeOf(schema) : description, ". ");
  });
  return h(
    "section",
    { id: operationId, class: "panel stack" },
    h("h2", {}, h("code", {}, `${method} ${path}`)),
    h("p", {}, summary, requestBody && ` ${requestBody.description}`),
    parameters.length > 0 &&
      fieldList(
        parameters.map((one) => [
          one.name,
          [...typeOf(one.schema), one.required && ", required"],
          one.description,
        ]),
      ),
    h("p", { class: "quiet" }, replies),
    tryIt(operation),
  );
}

/** @param {Schema} api */
function draw(api) {
  /** @type {Operation[]} */
  const all = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
    })),
  );
  const operations = all.filter(({ path }) => path.startsWith("/v1/"));
  const files = all.filter((one) => !operations.includes(one));
  const { schemas } = api.components;
  element("about").textContent = api.info.description;
  fill(
    element("contents"),
    operations.map(({ operationId, method, path }) =>
      h("a", { href: `#${operationId}` }, `${method} ${path}`),
    ),
    ["errors", "embed", "schemas"].map((id) => h("a", { href: `#${id}` }, id)),
  );
  fill(
    element("operations"),
    operations.map(operationView),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, "Static files"),
      fieldList(files.map(({ method, path, summary }) => [`${method} ${path}`, [], summary])),
    ),
  );
  /** @type {Schema[]} */
  const codes = schemas.Problem.properties.code.oneOf;
  fill(
    element("error-codes"),
    fieldList(codes.map((code) => [code.const, [`HTTP ${code["x-status"]}`], code.description])),
  );
  fill(
    element("schemas"),
    h("h2", {}, "Schemas"),
    Object.entries(schemas).flatMap(([name, one]) => schemaView(name, one)),
  );
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

// In two parts, because this script sits inside a script element itself.
const SNIPPET = `<script type="module" src="${new URL("widget.js", BASE)}"><${"/"}script>\n<may-crawl></may-crawl>`;
fill(
  element("snippet"),
  h("pre", {}, SNIPPET),
  copyButton("Copy the snippet", () => SNIPPET),
);
new Latest().run(
  () => call(BASE, "openapi.json", {}),
  draw,
  (error) => fill(element("operations"), notice(error.code, error.message)),
);

/** The API reference, drawn from the OpenAPI document. */

import { call, Latest, remote } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { errorNotice } from "../shared/notices.js";
import { API, copyButton, element, HOME, PYTHON } from "../shared/site.js";
import { tryIt } from "./try-it.js";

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
    fieldsOf(own, name.endsWith("Request")),
  ];
}

/**
 * @param {Schema} schema
 * @param {boolean} marksRequired of a reply, nearly every field is always there
 */
function fieldsOf({ properties, required }, marksRequired) {
  return fieldList(
    Object.entries(properties).map(([field, one]) => [
      field,
      [...typeOf(one), marksRequired && required.includes(field) && ", required"],
      one.description,
    ]),
  );
}

/**
 * @param {Operation} operation
 * @param {Schema} schemas
 */
function operationView(operation, schemas) {
  const { operationId, method, path, summary, parameters, requestBody, responses } = operation;
  const replies = Object.entries(responses).map(([status, { description, content }]) => {
    const schema = status === "200" && content["application/json"]?.schema;
    return h("span", {}, h("b", {}, status), " ", schema ? typeOf(schema) : description, ". ");
  });
  const body = schemas[requestBody?.content["application/json"].schema.$ref.split("/").pop()];
  const alsoInQuery = body && parameters.map(({ name }) => name);
  return h(
    "section",
    { id: operationId, class: "panel stack" },
    h("h2", {}, h("code", {}, `${method} ${path}`)),
    h("p", {}, summary, requestBody && ` ${requestBody.description}`),
    body && fieldsOf(body, true),
    alsoInQuery?.length > 0 &&
      h("p", { class: "quiet" }, `These may stand in the query instead: ${alsoInQuery.join(", ")}.`),
    !body &&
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

/** @param {string} about */
function mcpView(about) {
  const example = { jsonrpc: "2.0", id: 1, method: "tools/list" };
  const requestBody = { content: { "application/json": { example } } };
  return h(
    "section",
    { id: "mcp", class: "panel stack" },
    h("h2", {}, h("code", {}, "POST /mcp")),
    h(
      "p",
      {},
      about,
      " With the pip package, this line gives an agent's client the same tools, and needs no API:",
    ),
    h("pre", {}, JSON.stringify({ mcpServers: { maycrawl: { command: "maycrawl", args: ["mcp"] } } })),
    PYTHON
      ? []
      : [
          h("p", {}, "Or give the client this address, with the Streamable HTTP transport:"),
          h("pre", {}, String(new URL("mcp", API.base))),
          ...tryIt({ method: "POST", path: "/mcp", parameters: [], requestBody }),
        ],
  );
}

/** @param {Schema} api */
function draw(api) {
  /** @type {Operation[]} */
  const operations = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
    })),
  );
  const { schemas } = api.components;
  element("about").textContent = api.info.description;
  fill(
    element("contents"),
    operations.map(({ operationId, method, path }) =>
      h("a", { href: `#${operationId}` }, `${method} ${path}`),
    ),
    h("a", { href: "#mcp" }, "POST /mcp"),
    ["errors", "embed", "schemas"].map((id) => h("a", { href: `#${id}` }, id)),
  );
  fill(
    element("operations"),
    operations.map((operation) => operationView(operation, schemas)),
    mcpView(api["x-mcp"]),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, "Static files"),
      fieldList(Object.entries(api["x-static-files"]).map(([path, summary]) => [`GET ${path}`, [], summary])),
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
const SNIPPET = `<script type="module" src="${new URL("widget.js", HOME)}"><${"/"}script>
<may-crawl${PYTHON ? ' src="/audit.json"' : ""}>
  <a href="${HOME}">Check which crawlers a site lets in</a>
</may-crawl>`;
fill(
  element("snippet"),
  h("pre", {}, SNIPPET),
  copyButton("Copy the snippet", () => SNIPPET),
);
new Latest().run(
  () => call(remote(HOME), "openapi.json", { cache: "default" }),
  draw,
  (error) =>
    fill(
      element("operations"),
      errorNotice(error, () => location.reload()),
    ),
);

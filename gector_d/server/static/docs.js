// Draws the OpenAPI description. Swagger UI would have to come from another site.

import { element } from "./dom.js";
import { example } from "./examples.js";

// Text in which `code` stands between backticks.
function prose(name, text = "") {
  return element(name, ...text.split("`").map((part, index) => (index % 2 ? element("code", part) : part)));
}

function typeOf(schema) {
  if (schema.$ref) return schema.$ref.split("/").pop();
  if (schema.items) return `${typeOf(schema.items)}[]`;
  if (schema.enum) return schema.enum.join(", ");
  return schema.anyOf?.map(typeOf).join(" or ") ?? schema.type;
}

function table(rows) {
  const row = ([name, ...cells]) => element("tr", prose("th", name), ...cells.map((cell) => prose("td", cell)));
  return element("table", ...rows.map(row));
}

function field(name, schema, required, description) {
  return [`\`${name}\``, typeOf(schema) + (required ? "" : " (optional)"), description];
}

function fields({ properties, required = [] }) {
  return table(Object.entries(properties).map(([name, each]) => field(name, each, required.includes(name), each.description)));
}

function card(title, description, ...children) {
  const made = element("section", element("h2", title), prose("p", description), ...children);
  made.className = "card";
  return made;
}

function operation(method, path, details) {
  const { description, parameters = [], requestBody, responses } = details;
  const query = parameters.map((each) => field(each.name, each.schema, each.required, each.description));
  const bodies = Object.entries(requestBody?.content ?? {}).filter(([, { schema }]) => schema?.properties);
  const answers = Object.entries(responses).map(([status, answer]) => {
    const schema = answer.content?.["application/json"]?.schema;
    return [status, schema && typeOf(schema), answer.description];
  });
  return card(
    `${method.toUpperCase()} ${path}`,
    description,
    ...example(method, path, details),
    ...(query.length ? [element("h3", "Query"), table(query)] : []),
    ...bodies.flatMap(([type, { schema }]) => [element("h3", `Body: ${type}`), fields(schema)]),
    element("h3", "Responses"),
    table(answers),
  );
}

const api = await (await fetch("openapi.json")).json();
const main = document.querySelector("main");
for (const [path, methods] of Object.entries(api.paths)) {
  for (const [method, details] of Object.entries(methods)) main.append(operation(method, path, details));
}
for (const [name, schema] of Object.entries(api.components.schemas)) {
  main.append(card(name, schema.description, schema.properties ? fields(schema) : typeOf(schema)));
}

// Draws the OpenAPI description. Swagger UI would have to come from another site.

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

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

function fields(schema) {
  const rows = Object.entries(schema.properties).map(([name, field]) => [
    `\`${name}\``,
    typeOf(field) + (schema.required?.includes(name) ? "" : " (optional)"),
    field.description,
  ]);
  return table(rows);
}

function card(title, description, ...children) {
  const made = element("section", element("h2", title), prose("p", description), ...children);
  made.className = "card";
  return made;
}

function operation(method, path, { description, requestBody, responses }) {
  const bodies = Object.entries(requestBody?.content ?? {});
  const answers = Object.entries(responses).map(([status, answer]) => {
    const schema = answer.content?.["application/json"]?.schema;
    return [status, schema && typeOf(schema), answer.description];
  });
  return card(
    `${method.toUpperCase()} ${path}`,
    description,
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

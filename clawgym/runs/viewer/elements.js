// Strings only ever become text nodes and attribute values. Nothing on the page is parsed as HTML.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

/** `html("p.note", {title: "…"}, children)`. A function among the attributes listens for that event. */
function html(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  return filled(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, children);
}

const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const badge = (text, tone = text) => html(`span.badge.${tone}`, text);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const block = (id) => document.getElementById(id)?.textContent;

async function unpacked(id) {
  const letters = atob(block(id));
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function grid({ columns, rows, text_columns }) {
  const row = (tag, cells) =>
    html("tr", cells.map((cell, at) => html(`${tag}.${at < text_columns ? "name" : "figure"}`, cell)));
  const body = html("tbody", rows.map((cells) => row("td", cells)));
  return html("div.scrolls", html("table", html("thead", row("th", columns)), body));
}

/** A fold whose content is made when it is first opened. */
function fold(summary, content) {
  const node = html("details", html("summary", summary));
  node.addEventListener("toggle", () => node.append(content()), { once: true });
  return node;
}

/** JSON as an outline, with numbers as they were written. Any other text stays as it is. */
function outline(text) {
  const literal = (_, value, context) =>
    typeof value === "string" || (value && typeof value === "object")
      ? value
      : html("span.literal", context?.source ?? String(value));
  const drawn = (value, depth) => {
    if (depth > 20) throw new RangeError("too deep to draw");
    if (value instanceof Node) return value;
    if (typeof value === "string") return html("span.string", value || '""');
    const entries = Object.entries(value);
    const list = Array.isArray(value);
    if (!entries.length) return html("span.literal", list ? "[]" : "{}");
    const items = entries.map(([key, item]) =>
      html("li", !list && html("span.key", `${key}: `), drawn(item, depth + 1)),
    );
    return html(list ? "ul.items" : "ul", items);
  };
  try {
    return html("div.data", text.length > 200_000 ? text : drawn(JSON.parse(text, literal), 0));
  } catch {
    return html("div.data", text);
  }
}

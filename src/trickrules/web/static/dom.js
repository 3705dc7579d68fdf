export const $ = (id) => document.getElementById(id);

/** An element. Strings among its children become text nodes, so nothing is ever read as HTML. */
export function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const box = (className, ...children) => el("div", { className }, ...children);

/** A paragraph in which no line ends between a minus sign and its bracket. */
export function sentence(text, className = "") {
  const [first, ...rest] = text.split("-(");
  const minus = () => el("span", { className: "unbroken" }, "-(");
  return el("p", { className }, first, rest.flatMap((part) => [minus(), part]));
}

/** A live region is read aloud whenever it is set, so this leaves it alone if nothing has changed. */
export function setText(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

/** One of a scene's grids. `cell` may turn a cell's text into something more. */
export function grid({ title, columns, rows }, cell = (text) => text) {
  return el("table", { ariaLabel: title },
    el("thead", {}, el("tr", {}, columns.map((name) => el(name ? "th" : "td", { scope: "col", title: name }, el("span", {}, name))))),
    el("tbody", {}, rows.map((row, down) => el("tr", {}, row.map((text, across) => el("td", {}, cell(text, down, across)))))),
  );
}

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

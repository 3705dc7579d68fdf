export const $ = (id) => document.getElementById(id);

/** An element. Strings among its children become text nodes, so nothing is ever read as HTML. */
export function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat());
  return node;
}

// Making elements in which text stays text, and updating them in place.
export const $ = (id) => document.getElementById(id);

/** An element. Strings among its children become text nodes, so nothing is ever read as HTML. */
export function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const box = (className, ...children) => el("div", { className }, ...children);

/** A node with some CSS variables set. */
export function styled(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
  return node;
}

const keyOf = (node) => [node.nodeName, node.classList?.[0], node.dataset?.card, node.value].join();

/**
 * Give `parent` these children, keeping the nodes that it has already. So drawing again breaks no
 * tap or animation that is under way, moves no focus, and has nothing read aloud twice.
 */
export function put(parent, ...children) {
  const spare = [...parent.childNodes];
  const nodes = [...el("div", {}, ...children).childNodes].map((node) => {
    const place = spare.findIndex((old) => keyOf(old) === keyOf(node));
    return place < 0 ? node : update(spare.splice(place, 1)[0], node);
  });
  for (const old of spare) old.remove();
  nodes.forEach((node, place) => parent.childNodes[place] === node || parent.insertBefore(node, parent.childNodes[place] ?? null));
}

function update(old, node) {
  if (node instanceof Text) return old.data === node.data ? old : Object.assign(old, { data: node.data });
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value; // The page's security policy forbids the attribute.
    else old.setAttribute(name, value);
  }
  put(old, ...node.childNodes);
  return Object.assign(old, { onclick: node.onclick, checked: node.checked });
}

/** A paragraph in which no line ends between a minus sign and its bracket. */
export function sentence(text, className = "") {
  const [first, ...rest] = text.split("-(");
  const minus = () => el("span", { className: "unbroken" }, "-(");
  return el("p", { className }, first, rest.flatMap((part) => [minus(), part]));
}

/** One of a scene's grids. `cell` may turn a cell's text into something more. */
export function grid({ title, columns, rows }, cell = (text) => text) {
  return el("table", { ariaLabel: title },
    el("thead", {}, el("tr", {}, columns.map((name) => el(name ? "th" : "td", { scope: "col", title: name }, el("span", {}, name))))),
    el("tbody", {}, rows.map((row, down) => el("tr", {}, row.map((text, across) => el("td", {}, cell(text, down, across)))))),
  );
}

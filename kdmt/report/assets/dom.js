// Making elements. Users' text enters a page as text nodes only.

export const byId = (id) => document.getElementById(id);
export const figure = (number) => number.toLocaleString("en");
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export function element(name, properties = {}, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const button = (label, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, label);

// Children that are as they were stay, and with them a selection, the focus or a click under way.
export function redraw(node, children) {
  const drawn = node.cloneNode();
  drawn.append(...children);
  if (!drawn.isEqualNode(node)) node.replaceChildren(...drawn.childNodes);
}

export function saveFile(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Makes a node like its model. Nodes that stay are changed in place, so that focus, scroll and a
 * click in progress survive. A `details` stays as it was left, and scripts own what is `data-kept`.
 * @param {Node} node
 * @param {Node} model
 */
export function morph(node, model) {
  if (node.isEqualNode(model)) return;
  if (!(node instanceof Element && model instanceof Element)) node.nodeValue = model.nodeValue;
  else if (!node.hasAttribute("data-kept")) {
    copyAttributes(node, model);
    copyChildren(node, model);
  }
}

/**
 * @param {Element} element
 * @param {Element} model
 */
function copyAttributes(element, model) {
  for (const name of new Set([...element.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    if (name === "open" || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/**
 * @param {Element} parent
 * @param {Element} model
 */
function copyChildren(parent, model) {
  const spare = [...parent.childNodes];
  const children = [...model.childNodes].map((wanted) => {
    const key = keyOf(wanted);
    const index = spare.findIndex((child) => keyOf(child) === key);
    if (index < 0) return arrival(wanted);
    const [child] = spare.splice(index, 1);
    morph(child, wanted);
    return child;
  });
  for (const child of spare) child.remove();
  for (const [index, child] of children.entries()) {
    const there = parent.childNodes[index] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  }
}

/** @param {Node} model */
function arrival(model) {
  const node = document.importNode(model, true);
  if (node instanceof HTMLTableRowElement) node.classList.add("fresh");
  return node;
}

/**
 * What tells a node from its siblings. Those with equal keys are matched in order.
 * @param {Node} node
 */
function keyOf(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  const { key, game, fresh } = node.dataset;
  return `${node.nodeName} ${key ?? game ?? fresh ?? node.getAttribute("rel") ?? node.id}`;
}

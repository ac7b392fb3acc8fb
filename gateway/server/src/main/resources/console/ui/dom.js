// Builds and updates elements. A string always becomes a text node, so data is never markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Child | (Child | Child[])[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An HTML element. `key` names it among its siblings, so that `patch` can tell them apart.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Children} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...Children} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Makes a parent's content equal to the children, and keeps each element that is still wanted. An
 * update thus moves no focus and loses no half-made tap. Not for fields that a person types into.
 * @param {Element} parent
 * @param {...Children} children
 */
export function patch(parent, ...children) {
  const wanted = nodes(children);
  const identities = new Set(wanted.map(identity));
  for (const old of [...parent.childNodes]) {
    if (!identities.has(identity(old))) old.remove();
  }
  /** @type {ChildNode | null} */
  let next = parent.firstChild;
  for (const node of wanted) {
    if (next && identity(next) === identity(node)) {
      copy(node, next);
      next = next.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
  }
  while (next) {
    const surplus = next;
    next = next.nextSibling;
    surplus.remove();
  }
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute('data-key')}` : '';
}

/** @param {Node} from @param {Node} to */
function copy(from, to) {
  if (!(from instanceof Element && to instanceof Element)) {
    if (to.nodeValue !== from.nodeValue) to.nodeValue = from.nodeValue;
    return;
  }
  // A button knows by itself whether its request is still out, and is off until then.
  const own = to.hasAttribute('aria-busy') ? ['aria-busy', 'aria-disabled'] : [];
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name) && !own.includes(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) !== value) to.setAttribute(name, value);
  }
  if (from instanceof HTMLElement && to instanceof HTMLElement) to.onclick = from.onclick;
  patch(to, [...from.childNodes]);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Children[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      Object.assign(element, { [name]: value });
    } else if (value !== false && value != null) {
      element.setAttribute(name === 'key' ? 'data-key' : name, value === true ? '' : String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Children[]} children @returns {Node[]} */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child != null && child !== '')
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

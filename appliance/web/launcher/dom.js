// Small helpers for the page. Text only ever goes in as text, never as markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * @param {HTMLElement} node
 * @param {...(Node | string)} children
 */
export function fill(node, ...children) {
  node.textContent = '';
  node.append(...children);
}

/**
 * Points an image at `url`, without fetching again what it already shows.
 * @param {string} id
 * @param {string} url
 */
export function setImage(id, url) {
  if (byId(id).getAttribute('src') !== url) byId(id).setAttribute('src', url);
}

/**
 * Plays the CSS animation of a class once.
 * @param {HTMLElement} node
 * @param {string} className
 */
export function playOnce(node, className) {
  node.classList.add(className);
  node.addEventListener('animationend', () => node.classList.remove(className), { once: true });
}

/**
 * Makes an element. Strings become text nodes, so names and questions can never become markup.
 * @param {string} spec a tag with its classes, such as `div.row.big`
 * @param {...(Node | string)} children
 */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split('.');
  const node = document.createElement(tag);
  node.className = classes.join(' ');
  node.append(...children);
  return node;
}

/** @param {Element} node @param {...(Node | string)} children */
export function fill(node, ...children) {
  node.textContent = '';
  node.append(...children);
}

/** Leaves the page alone when nothing changed, so that it is cheap in every frame. @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {string} src @param {string} [className] */
export function picture(src, className = '') {
  return Object.assign(new Image(), { src, className, alt: '' });
}

/** Gives a function that is true whenever its arguments differ from those of its last call. */
export function changes() {
  /** @type {unknown[] | null} */
  let last = null;
  return (/** @type {unknown[]} */ ...values) => {
    const before = last;
    last = values;
    return !before || before.length !== values.length || values.some((value, i) => value !== before[i]);
  };
}

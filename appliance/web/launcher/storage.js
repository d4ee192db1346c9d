// Web storage. Where the browser forbids it, the screen still works, and forgets its party at a reload.

/**
 * @param {'sessionStorage' | 'localStorage'} name
 * @returns {Pick<Storage, 'getItem' | 'setItem'>}
 */
function open(name) {
  try {
    window[name].setItem('joinstick:writable', 'yes');
    return window[name];
  } catch {
    const values = new Map();
    return { getItem: (key) => values.get(key) || null, setItem: (key, value) => void values.set(key, value) };
  }
}

export const thisTab = open('sessionStorage');
export const thisBrowser = open('localStorage');

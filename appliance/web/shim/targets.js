// Finding things on the game's page.

const BUTTONS = 'button, a, input[type=button], input[type=submit], input[type=image], [role=button], [onclick]';
const NAMED = ['start', 'play', 'btn', 'button'].map((word) => `[id*=${word} i], [class*=${word} i]`).join();
const STARTS = /start|play(?!er)|begin|new ?game|again|retry|continue|resume|launch|\b(go|ok|run|next|fight)\b|jugar|jouer|jogar|spielen|开始|▶/i;
const ASIDE = /how ?to|help|instruct|option|setting|sound|music|mute|display|online|share|score|pause|credit|full ?screen/i;
const PLAYER_COUNT = /\b(?:(1|one|single)|(2|two|multi)|(3|three)|(4|four))[\s-]*(?:p\b|players?)/i;

/** @param {Element | null} element */
export function isShown(element) {
  return Boolean(element && element.isConnected && element.getClientRects().length);
}

/** @param {Document} document @param {string | null} selector as somebody typed it */
export function selected(document, selector) {
  try {
    return selector ? Array.from(document.querySelectorAll(selector)).find(isShown) : undefined;
  } catch {
    return undefined;
  }
}

/** What is at a point, through frames and shadow roots, and that point in its own page.
 * @param {Document} document @param {number} x @param {number} y
 * @returns {{ element: Element, x: number, y: number }} */
export function hit(document, x, y) {
  let element = document.elementFromPoint(x, y) || document.documentElement;
  while (element.shadowRoot) {
    const inner = element.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  const framed = /** @type {HTMLIFrameElement} */ (element).contentDocument;
  if (!framed) return { element, x, y };
  const box = element.getBoundingClientRect();
  return hit(framed, x - box.left - element.clientLeft, y - box.top - element.clientTop);
}

/** The middle of the part that is on screen. @param {Element} element */
export function middleOf(element) {
  const box = element.getBoundingClientRect();
  return {
    x: (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2,
    y: (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2,
  };
}

/** @returns {Element | undefined} */
export function largestCanvas() {
  const area = (/** @type {Element} */ element) => element.clientWidth * element.clientHeight;
  return Array.from(document.querySelectorAll('canvas, iframe')).filter(area).sort((a, b) => area(b) - area(a))[0];
}

/** The page's own "Start" or "2 players" button, if one is on top. @param {number} players */
export function startButton(players) {
  let best;
  let bestScore = 0;
  for (const element of document.querySelectorAll(`${BUTTONS}, ${NAMED}`)) {
    const score = isShown(element) ? scoreOf(/** @type {HTMLElement} */ (element), players) : 0;
    if (score <= bestScore) continue;
    const { x, y } = middleOf(element);
    const isOffScreen = y < 0 || y > innerHeight || element.getBoundingClientRect().top > innerHeight;
    if (isOffScreen || element.contains(document.elementFromPoint(x, y))) [best, bestScore] = [element, score];
  }
  return best;
}

/** @param {HTMLElement} element @param {number} players */
function scoreOf(element, players) {
  const link = element.closest('a');
  const text = (element.textContent || element.getAttribute('value') || '').trim();
  if (text.length > 40 || (link && /^https?:/.test(link.href) && link.origin !== location.origin)) return 0;
  const isButton = element.matches(BUTTONS) || Boolean(element.onclick) || getComputedStyle(element).cursor === 'pointer';
  const words = `${text} ${element.id} ${element.getAttribute('class') || ''}`;
  if (!isButton || element.matches(':disabled') || ASIDE.test(text || words)) return 0;
  const count = PLAYER_COUNT.exec(text);
  const chosen = /\b(active|selected)\b/.test(words);
  if (count && !chosen) return count.indexOf(count[1] || count[2] || count[3] || count[4], 1) === players ? 3 : 1;
  if (/restart|reset/i.test(text)) return 0.5;
  return STARTS.test(text) ? 4 : STARTS.test(words) ? 2 : 0;
}

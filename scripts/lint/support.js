// What the oldest TV that we support can do, according to MDN's browser-compat-data.
import { createRequire } from 'node:module';

export const CHROMIUM = 68;
export const data = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** Whether the TV has a feature under its standard name, with no prefix or flag. */
export function tvHas(feature) {
  return [feature.__compat.support.chrome].flat().some((support) => {
    const renamed = support.prefix || support.alternative_name || support.flags;
    return !renamed && version(support.version_added) <= CHROMIUM && !(version(support.version_removed) <= CHROMIUM);
  });
}

/** Whether the data knows `name` under `parent`, and says that the TV is without it. */
export function tvLacks(parent, name) {
  const feature = parent && Object.hasOwn(parent, name) && parent[name];
  return Boolean(feature && feature.__compat) && !tvHas(feature);
}

// "≤80" means that nobody has looked further back; NaN (false, "preview") compares as never.
function version(text) {
  return Number.parseFloat(String(text).replace('≤', ''));
}

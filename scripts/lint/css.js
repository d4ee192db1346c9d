// Finds CSS that the TV would drop.
import { parse, walk } from '@eslint/css-tree';
import { CHROMIUM, data, tvLacks } from './support.js';

const { properties, selectors, types } = data.css;
const atRules = data.css['at-rules'];
const FUNCTIONS = [types, types.color, types.gradient, types.image, types['easing-function'], types['basic-shape']];
const NEW_UNITS = /^([sld]v(w|h|i|b|min|max)|cq(w|h|i|b|min|max))$/;
// The data dates these by a later revision of the standard; the TV takes their everyday form.
const WORKS = new Set(['outline', 'overflow-anchor']);

/** Each unsupported feature in a style sheet or a list of declarations, as `{what, loc}`. */
export function findInCss(text, context = 'stylesheet') {
  const found = [];
  const tree = parse(text, { context, positions: true, parseCustomProperty: true });
  walk(tree, function (node) {
    const what = lacking(node, this);
    if (what) found.push({ what, loc: node.loc });
  });
  return found;
}

function lacking(node, around) {
  const name = typeof node.name === 'string' ? node.name.toLowerCase() : '';
  switch (node.type) {
    case 'Declaration':
      return lackingDeclaration(node, around.block);
    case 'Identifier':
      return around.declaration && tvLacks(properties[around.declaration.property], name) && !around.function
        && `${around.declaration.property}: ${name}`;
    case 'Function':
      return FUNCTIONS.some((group) => tvLacks(group, name)) && `${name}()`;
    case 'Dimension':
      return (NEW_UNITS.test(node.unit) || tvLacks(types.length, node.unit)) && `the unit ${node.unit}`;
    case 'PseudoClassSelector':
    case 'PseudoElementSelector':
      if (name === 'not' && !isSimple(node.children.first)) return ':not() with more than one simple selector';
      return tvLacks(selectors, name) && `:${name}`;
    case 'Atrule':
      return tvLacks(atRules, name) && `@${name}`;
    case 'FeatureRange':
      return 'a comparison in a media query';
    case 'Rule':
      return around.rule && 'nesting';
    default:
      return false;
  }
}

function lackingDeclaration(node, block) {
  const property = node.property.toLowerCase();
  if (/^(grid-)?(row-|column-)?gap$/.test(property)) {
    // Only grids had gaps. A rule must say that it is one, as the lint cannot know what it applies to.
    const isGrid = (other) => other.property === 'display' && /grid$/.test(other.value.children.first.name);
    return !(block && block.children.some(isGrid)) && `${property} outside a rule with display: grid`;
  }
  return lacksProperty(property) && property;
}

export function lacksProperty(property) {
  return !WORKS.has(property) && !property.startsWith('-') && tvLacks(properties, property);
}

function isSimple(list) {
  return list.children.size === 1 && list.children.first.children.size === 1;
}

export const message = (what) => `Chromium ${CHROMIUM}, which TVs run, lacks ${what}.`;

export const cssRule = {
  create: (context) => ({
    StyleSheet() {
      for (const { what, loc } of findInCss(context.sourceCode.text)) context.report({ loc, message: message(what) });
    },
  }),
};

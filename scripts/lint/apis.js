// Finds JavaScript and DOM APIs that the TV lacks.
//
// A linter does not know types, so members are judged by name: one is reported when some interface
// that the TV has gained it later, and none had it then.
import { findInCss, lacksProperty, message } from './css.js';
import { data, tvHas, tvLacks } from './support.js';

const interfaces = { ...data.api, ...data.javascript.builtins };
const GLOBAL_OBJECTS = { window: 'Window', self: 'Window', document: 'Document', navigator: 'Navigator' };
// Our own objects have short fields too (`role`, `part`), so these are reported only when called.
const PLAIN_WORD = /^[a-z]+$/;
// The data files these under each kind of element or context, or dates them by a late detail.
const WORKS = ['focus', 'blur', 'dataset', 'style'];
// Methods of our SDKs that share a name with something new.
const OURS = ['command'];

const old = new Set([...WORKS, ...OURS]);
const late = new Set();
for (const members of Object.values(interfaces).filter((each) => each.__compat && tvHas(each))) {
  for (const [name, member] of Object.entries(members)) {
    if (member.__compat) (tvHas(member) ? old : late).add(name);
  }
}

const kebab = (name) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
const isNamed = (node, name) => node.type === 'MemberExpression' && node.property.name === name;

function lackingMember(node, ownNames) {
  const { name } = node.property;
  if (isNamed(node.object, 'style') && lacksProperty(kebab(name))) return `the style ${kebab(name)}`;

  const owner = node.object.name;
  const members = interfaces[GLOBAL_OBJECTS[owner] || owner];
  const isGlobal = GLOBAL_OBJECTS[owner] === 'Window';
  if (tvLacks(members, name) || tvLacks(members, `${name}_static`) || (isGlobal && tvLacks(interfaces, name))) {
    return `${owner}.${name}`;
  }

  const called = node.parent.callee === node;
  const suspect = late.has(name) && !old.has(name) && !ownNames.has(name) && node.object.type !== 'ThisExpression';
  return suspect && (called || !PLAIN_WORD.test(name)) && `.${name}`;
}

/** The text of a string, with a harmless value in place of whatever a template fills in. */
function textOf(node) {
  if (node.type === 'TemplateLiteral') return node.quasis.map((part) => part.value.cooked).join('0');
  return typeof node.value === 'string' ? node.value : null;
}

export const apiRule = {
  create(context) {
    const report = (node, what) => what && context.report({ node, message: message(what) });
    const members = [];
    const ownNames = new Set();
    return {
      'MemberExpression[computed=false]': (node) => members.push(node),
      ':matches(MethodDefinition, ObjectExpression > Property)[computed=false]': (node) => ownNames.add(node.key.name),
      'AssignmentExpression[left.type="MemberExpression"]'({ left, right }) {
        const text = textOf(right);
        const isOneStyle = isNamed(left.object, 'style') && !left.computed;
        if (text === null || !isOneStyle) return;
        const css = isNamed(left, 'cssText') ? text : `color: ${text}`;
        for (const { what } of findInCss(`a{${css}}`)) report(right, what);
      },
      'Program:exit'(program) {
        for (const node of members) report(node.property, lackingMember(node, ownNames));
        const scope = context.sourceCode.getScope(program);
        const builtIn = scope.variables.filter((variable) => variable.defs.length === 0);
        for (const { identifier } of [...scope.through, ...builtIn.flatMap((variable) => variable.references)]) {
          const { name } = identifier;
          report(identifier, (tvLacks(interfaces, name) || tvLacks(interfaces.Window, name)) && name);
        }
      },
    };
  },
};

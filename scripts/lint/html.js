// Hands the scripts and styles inside an HTML page to ESLint as files of their own.
import { parse } from 'parse5';

const attribute = (node, name) => (node.attrs || []).find((each) => each.name === name)?.value;

function* blocks(node) {
  const style = attribute(node, 'style');
  const inside = node.childNodes?.[0];
  const isScript = node.tagName === 'script' && /^$|module|javascript/.test(attribute(node, 'type') ?? '');
  if (style && node.sourceCodeLocation) yield block('css', `a{${style}}`, node);
  if (node.tagName === 'style' && inside) yield block('css', inside.value, inside);
  if (isScript && inside) yield block('js', inside.value, inside);
  for (const child of (node.content ?? node).childNodes ?? []) yield* blocks(child);
}

// Blank lines in front keep the page's own line numbers in the messages.
function block(type, text, node) {
  return { filename: `inline.${type}`, text: '\n'.repeat(node.sourceCodeLocation.startLine - 1) + text };
}

export const htmlProcessor = {
  preprocess: (text) => [...blocks(parse(text, { sourceCodeLocationInfo: true }))],
  postprocess: (messages) => messages.flat(),
};

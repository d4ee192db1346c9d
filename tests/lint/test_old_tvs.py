"""The lint that keeps what a TV loads to Chromium 68 catches what it should, and nothing else."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support.needs import need

ROOT = Path(__file__).parents[2]
SCRIPT = "appliance/games/sample/game.js"
SHEET = "appliance/web/launcher/sample.css"
PAGE = "appliance/games/sample/index.html"

TOO_NEW = [
    (SCRIPT, "export const f = (a) => a?.b;"),
    (SCRIPT, "export const f = (a) => a ?? 1;"),
    (SCRIPT, "export class A { b = 1; }"),
    (SCRIPT, "await fetch('/');"),
    (SCRIPT, "export const f = (a) => a.flat();"),
    (SCRIPT, "export const f = (a) => a.at(-1);"),
    (SCRIPT, "export const f = (a) => a.replaceAll('a', 'b');"),
    (SCRIPT, "export const f = (a) => a.replaceChildren();"),
    (SCRIPT, "export const f = (a) => a.toggleAttribute('b');"),
    (SCRIPT, "export const f = (a) => a.roundRect(0, 0, 1, 1, 1);"),
    (SCRIPT, "export const f = (a) => a.ariaLabel;"),
    (SCRIPT, "Object.fromEntries([]);"),
    (SCRIPT, "structuredClone({});"),
    (SCRIPT, "window.queueMicrotask(() => {});"),
    (SCRIPT, "globalThis.a = 1;"),
    (SCRIPT, "new OffscreenCanvas(1, 1);"),
    (SCRIPT, "AbortSignal.timeout(1);"),
    (SCRIPT, "document.body.style.aspectRatio = '1';"),
    (SCRIPT, "document.body.style.width = `min(${innerWidth}px, 1em)`;"),
    (SCRIPT, "document.body.style.cssText = 'inset: 0';"),
    (SHEET, "a { display: flex; gap: 1px }"),
    (SHEET, "a { inset: 0 }"),
    (SHEET, "a { aspect-ratio: 1 }"),
    (SHEET, "a { width: clamp(1px, 1vw, 2px) }"),
    (SHEET, "a { --size: min(1px, 1vw) }"),
    (SHEET, "a { height: 100dvh }"),
    (SHEET, "a { overflow: clip }"),
    (SHEET, "a { color: color-mix(in srgb, red, blue) }"),
    (SHEET, "a { background: conic-gradient(red, blue) }"),
    (SHEET, "a:focus-visible { color: red }"),
    (SHEET, ":is(a, b) { color: red }"),
    (SHEET, "a:not(.b, .c) { color: red }"),
    (SHEET, "a { & b { color: red } }"),
    (SHEET, "@layer a { b { color: red } }"),
    (SHEET, "@media (width < 1px) { a { color: red } }"),
    (PAGE, "<style>a { inset: 0 }</style>"),
    (PAGE, "<p style='inset: 0'>"),
    (PAGE, "<script type=module>document.body.replaceChildren();</script>"),
]
FINE = [
    (SCRIPT, "export const f = async (a) => ({ ...a, b: await import('./b.js'), c: a.role });"),
    (SCRIPT, "document.body.append('a'.padStart(2)); document.body.style.width = `${innerWidth}px`;"),
    (SHEET, "a:not(.b) { display: grid; gap: 1px; width: calc(var(--a) * 1vw); color: #0008; outline: 0 }"),
    (PAGE, "<p style='color: red'><script type='application/json'>{\"a\": 1}</script>"),
    ("appliance/web/pad/sample.css", "a { inset: 0 }"),
    ("appliance/web/portal/sample.html", "<style>a { inset: 0 }</style>"),
]

LINT = """
import { readFileSync } from 'node:fs';
import { ESLint } from 'eslint';
const eslint = new ESLint();
const rules = [];
for (const [filePath, text] of JSON.parse(readFileSync(0))) {
  const [{ messages }] = await eslint.lintText(text, { filePath });
  rules.push(messages.map((message) => message.ruleId ?? message.message));
}
console.log(JSON.stringify(rules));
"""


@pytest.fixture(scope="module")
def broken_rules():
    need("node")
    samples = TOO_NEW + FINE
    command = ["node", "--input-type=module", "--eval", LINT]
    output = subprocess.check_output(command, input=json.dumps(samples), cwd=ROOT, text=True)
    return dict(zip(samples, json.loads(output), strict=True))


def test_what_the_tv_lacks_is_reported(broken_rules):
    missed = [s for s in TOO_NEW if not any(rule.startswith(("tv/", "es-x/")) for rule in broken_rules[s])]
    assert missed == []


def test_what_the_tv_has_or_never_loads_passes(broken_rules):
    assert {sample: broken_rules[sample] for sample in FINE if broken_rules[sample]} == {}

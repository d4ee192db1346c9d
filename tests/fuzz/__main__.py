"""Coverage-guided fuzzing: `python -m tests.fuzz TARGET SECONDS`. A find is saved in build/fuzz."""

import ast
import json
import random
import re
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["appliance"]):
    from .targets import SEEDS, TARGETS

# libFuzzer cannot see into the JSON and regular-expression libraries, so it is told what they look for.
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    17,
    1.5,
    2**63,
    1e308,
    "",
    "\ud800",
    "\0",
    "http://[",
    "x" * 300,
    [],
    {},
    [[]],
]
SOURCES = {
    "protocol": ("relay/*.py", "party/*.py"),
    "gamenight": ("gamenight/*.py",),
    "manifest": ("ini.py", "library/manifest.py", "library/keys.py"),
    "key_guess": ("library/*.py",),
    "settings_file": ("ini.py", "settings.py"),
}


def words_of(patterns):
    trees = [ast.parse(path.read_text()) for pattern in patterns for path in Path("appliance").glob(pattern)]
    words = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
            words.add(node.target.id)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and not node.value.endswith("."):
            words.update(re.findall(r"(?<!\\)[A-Za-z][\w.-]{1,30}", node.value, re.ASCII))
    return sorted(words)


def changed(value, dice):
    if isinstance(value, dict) and value and dice.random() < 0.9:
        key = dice.choice([*value, dice.choice(words)])
        return value | {key: changed(value.get(key), dice)}
    if isinstance(value, list) and value and dice.random() < 0.8:
        return [*value[dice.randrange(2) :], changed(dice.choice(value), dice)]
    return dice.choice(dice.choice([ODD_VALUES, words]))


def mutate(data, longest, seed):
    dice, lines = random.Random(seed), data.split(b"\n")
    number = dice.randrange(len(lines))
    before, brace, rest = lines[number].partition(b"{")
    try:
        lines[number] = before + json.dumps(changed(json.loads(brace + rest), dice)).encode()
    except (ValueError, RecursionError):
        return atheris.Mutate(data, longest)
    if dice.random() < 0.3:
        lines += dice.choice(SEEDS[target]).split(b"\n")
    return b"\n".join(lines)[:longest] if dice.random() < 0.8 else atheris.Mutate(data, longest)


name, seconds = sys.argv[1:]
target, words, folder = TARGETS[name], words_of(SOURCES[name]), Path("build/fuzz", name)
folder.mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(SEEDS[target]):
    (folder / f"seed-{number}").write_bytes(seed)
dictionary = folder.with_suffix(".dict")
dictionary.write_text("".join(f'"{word}"\n' for word in words))
flags = [f"-max_total_time={seconds}", f"-dict={dictionary}", f"-artifact_prefix={folder}-", "-timeout=30"]
atheris.Setup(
    [name, *flags, "-max_len=4096", "-verbosity=0", "-print_final_stats=1", str(folder)],
    target,
    custom_mutator=mutate,
)
atheris.Fuzz()

"""game.ini. A mistake costs its own line and no more, and is named with that line."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

from appliance import ini
from appliance.library import keys
from appliance.library.game import CONTROLS, MAX_LABEL, MAX_PLAYERS, Kind, Players, tidy

_KINDS: dict[str, Kind] = {"keyboard": "keyboard", "keys": "keyboard", "gamepad": "gamepad"}
_KINDS |= {"controller": "gamepad", "joinstick": "joinstick", "gamenight": "gamenight"}
_TEXTS = ("title", "entry", "cover", "pad", "command", "key_target", "click_target", "reads")
_SYNONYMS = {"name": "title", "type": "kind", "page": "entry", "pad_page": "pad"}
_PLAYER = re.compile(r"(?:keys[._]?)?(?:player|p)[._]?(\d{1,3})(?:[._]keys)?|keys|controls")


class _Mistake(Exception):
    pass


@dataclass
class Manifest:
    name: str = "game.ini"
    texts: dict[str, ini.Entry] = field(default_factory=dict)
    kind: Kind | None = None
    players: Players | None = None
    keys: dict[int, dict[str, list[str]]] = field(default_factory=dict)  # by player, from 1
    keys_are_whole: bool = True  # no line about keys has a mistake
    labels: dict[str, str] = field(default_factory=dict)
    mistakes: list[ini.Problem] = field(default_factory=list)

    def text(self, key: str) -> str | None:
        return self.texts[key].value if key in self.texts else None

    def blame(self, key: str, why: str) -> None:
        self.mistakes.append(ini.Problem(self.texts[key].line, why))

    def report(self) -> tuple[str, ...]:
        lines = [f"{self.name} line {line}: {text}." for line, text in sorted(self.mistakes)[:5]]
        more = ["There are more mistakes after these."] * (len(self.mistakes) > len(lines))
        return (*lines, *more)


def parse(data: bytes, name: str = "game.ini") -> Manifest:
    entries, problems = ini.read(data)
    manifest = Manifest(name=name, mistakes=problems)
    seen: dict[tuple[str, str], ini.Entry] = {}
    for entry in entries:
        if len(manifest.mistakes) > 20:
            break
        try:
            earlier = seen.setdefault((entry.section, entry.key), entry)
            if earlier.value and earlier.value != entry.value:
                raise _Mistake(f'"{tidy(entry.key, 30)}" is already set on line {earlier.line}')
            if entry.value:
                _apply(manifest, entry)
        except _Mistake as mistake:
            manifest.mistakes.append(ini.Problem(entry.line, str(mistake)))
            is_about_keys = entry.key in (*CONTROLS, "stick") or _PLAYER.fullmatch(entry.section)
            manifest.keys_are_whole &= entry.section == "labels" or not is_about_keys
    return manifest


def _apply(manifest: Manifest, entry: ini.Entry) -> None:
    key = _SYNONYMS.get(entry.key, entry.key)
    # A setting is taken under any heading, as people add lines at the end of the file.
    if key in _TEXTS:
        manifest.texts[key] = entry if key == "command" else entry._replace(value=_text(entry))
    elif key == "kind":
        word = ini.without_comment(entry.value).lower().replace(" ", "")
        manifest.kind = _KINDS[_one_of(word, _KINDS, "a kind of game")]
    elif key == "players":
        manifest.players = _players(ini.without_comment(entry.value))
    elif entry.section == "labels":
        label = tidy(_text(entry))
        manifest.labels[_one_of(key, CONTROLS, "a button")] = label[:MAX_LABEL]
        if len(label) > MAX_LABEL:
            raise _Mistake(f"a label has room for {MAX_LABEL} letters")
    elif player := _PLAYER.fullmatch(entry.section):
        _bind(manifest, int(player[1] or 1), key, entry.value)
    elif key in (*CONTROLS, "stick") and entry.section in ("", "game"):
        _bind(manifest, 1, key, entry.value)
    elif entry.section not in ("", "game"):
        raise _Mistake(f"[{tidy(entry.section, 30)}] is not a heading; use [player 1] or [labels]")
    else:
        _one_of(key, (*_TEXTS, "kind", "players"), "a setting")


def _text(entry: ini.Entry) -> str:
    """A comment has a blank on both sides of its mark, unlike `Level #2` or the selector `div #start`."""
    return entry.value if entry.quoted else re.split(r"\s+[#;]\s", entry.value)[0]


def _one_of(word: str, choices: Iterable[str], what: str) -> str:
    if (plain := unicodedata.normalize("NFKC", word).removesuffix(".")) in choices:
        return plain
    close = difflib.get_close_matches(word[:40], list(choices), n=1)
    mend = f'write "{close[0]}"' if close else f"use one of {', '.join(choices)}"
    raise _Mistake(f'"{tidy(word, 30)}" is not {what}; {mend}')


def _players(text: str) -> Players:
    form = r"(up to\s*)?(\d{1,3})(?:\s*(?:[-–—−]|to|or|\.\.)\s*(\d{1,3})|(\+))?(?:\s*players?)?"
    if found := re.fullmatch(form, text.lower()):
        up_to, first, last, open_ended = found.groups()
        players = Players(1 if up_to else int(first), MAX_PLAYERS if open_ended else int(last or first))
        if 1 <= players.min <= players.max <= MAX_PLAYERS:
            return players
    raise _Mistake(f'"{tidy(text, 30)}" is not a number of players from 1 to {MAX_PLAYERS}; write 2 or 1-4')


def _bind(manifest: Manifest, player: int, control: str, value: str) -> None:
    if not 1 <= player <= MAX_PLAYERS:
        raise _Mistake(f"players are numbered from 1 to {MAX_PLAYERS}")
    if control == "stick":
        word = re.sub(r"arrow ?keys", "arrows", ini.without_comment(value).lower())
        cluster = keys.CLUSTERS[_one_of(word, keys.CLUSTERS, "a set of keys")]
        bound = {direction: [code] for direction, code in cluster.items()}
    else:
        bound = {_one_of(control, (*CONTROLS, "stick"), "a control"): _codes(value)}
    manifest.keys.setdefault(player, {}).update(bound)


def _codes(value: str) -> list[str]:
    """One key, or several that are pressed together. `,` and `;` alone are keys too."""
    text = re.split(r"\s+(?:[#;]|//)", value)[0]
    if code := keys.by_name(text):
        return [code]
    codes = []
    for part in re.split(r"[,+]", text)[:4]:
        name = part.strip().strip("\"'")
        if not (code := keys.by_name(name)):
            raise _Mistake(f'"{tidy(name, 30)}" is not a key; write a letter or a name such as Left or Space')
        codes.append(code)
    return codes

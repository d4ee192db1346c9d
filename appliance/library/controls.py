"""How a web game is played: its kind, its players and their keys."""

import posixpath
import re

from appliance.library import engines, evidence, gamemaker, godot, instructions
from appliance.library.entry import Entry
from appliance.library.game import DIRECTIONS, FACE_BUTTONS, Game, KeyMap, Players
from appliance.library.guess import guess
from appliance.library.keys import CLICK, CLUSTERS
from appliance.library.manifest import Manifest
from appliance.library.source import Source

_GAMEPADS = 4
_BUNDLE = 300_000  # a script this long has an engine in it, and every engine mentions gamepads
_READS_PADS = re.compile(r"[gG]etGamepads|gamepadconnected|input\.gamepad\.(?:pad\d|getPad|on)")
_FIRST_PAD_ONLY = re.compile(r"(?i)(?:pads\w{0,9}(?:\(\))?\)?(?:\?\.)?)\[0\]")
_LATER_PAD = re.compile(r"(?i)pads\w{0,9}(?:\(\))?\)?\[[1-3]\]|\.pad[2-4]\b")
_CLICKS = re.compile(
    r"""(?i)["'.\s]\b(?:on)?(?:click|mouse(?:down|up|press)|pointer(?:down|up))|^onclick|\.on(?:Down|Tap)\b|mousePressed"""
)
# Godot 4 refuses to start outside a secure context, and threads need cross-origin isolation.
_NEEDS_LOCAL = re.compile(r"getMissingFeatures\(|\bPThread\.(?:init|unusedWorkers)")
_LOOKS_KEYS_UP = re.compile(r"\[\w{1,9}\.(?:keyCode|which|key|code)\b")
_FOR_AUTHORS = re.compile(r"(?i)(?:debug|cheat|editor|devtool)[^/]*\.m?js$")
_VENDORED = re.compile(
    r"(?i)(?:^|/)(?:libs?|libraries|vendors?|bower_components|node_modules|third.?party)/(?!game/)"
)
_NAMES_DIRECTIONS = re.compile(r"""(?i)(?:key|bind)[\w.]{0,20}\([^()]{0,40}["']left["',]""")
_COUNTABLE = r"(?:(\d{1,2})\b|\[([^;]{1,2000}))"
_FOLLOWS_MOUSE = re.compile(r"(?i)(?:mouse|pointer)move")
_AIMS = re.compile(
    r"(?i)atan2\([^;]{0,40}(?:mouse|pointer|cursor|clientY)|\.movementX|(?:angle|move)ToPointer"
)


def work_out(game: Game, source: Source, start: Entry, manifest: Manifest) -> None:
    if (manifest.kind or ("joinstick" if start.code.uses_sdk else None)) == "joinstick":
        game.kind, game.players = "joinstick", Players(1, _slots(list(start.code.own.values())))
        return
    game.engine = engines.recognise([start.page.text, *start.code.libraries, *start.code.own.values()])
    files = {} if game.engine in engines.OPAQUE else _game_scripts(game.engine, start)
    if game.engine == "Godot":
        files = {start.name: godot.input_map(source, start.name, start.page.text)}
    game.needs_local = game.engine in engines.OPAQUE and any(
        _NEEDS_LOCAL.search(text) for text in start.code.own.values()
    )
    told = instructions.read(source, start)
    if game.engine == "GameMaker":
        gamemaker.add_keys(told, list(start.code.own.values()))
    # Libraries bring keys of their own, for cameras and editors. Yet some games live in lib/ themselves.
    for scripts in ([t for name, t in files.items() if not _VENDORED.search(name)], list(files.values())):
        has_stick = _choose_maps(game, scripts, told)
        if has_stick or len(scripts) == len(files):
            break
    pad_scripts = [text for text in scripts if len(text) < _BUNDLE and _READS_PADS.search(text)]
    pads = _GAMEPADS if any(_LATER_PAD.search(t) or not _FIRST_PAD_ONLY.search(t) for t in pad_scripts) else 1
    has_more_pads = any(map(_LATER_PAD.search, pad_scripts)) or _numbers_its_pads(scripts)
    if game.engine == "WASM-4":
        game.kind, pads = "gamepad", _GAMEPADS
    elif (pad_scripts and (not has_stick or has_more_pads)) or any(map(_gives_players_pads, scripts)):
        game.kind = "gamepad"
    game.kind = manifest.kind or ("keyboard" if manifest.keys else game.kind)

    if game.kind == "gamepad":
        game.players = manifest.players or Players(1, pads if pad_scripts else _GAMEPADS)
        game.maps = [_gamepad_map(game, pad_scripts)] * game.players.max
    else:
        if len(game.maps) == 1 and "left" in game.maps[0].keys and (told.aims or _aims(scripts)):
            _add_mouse(game.maps[0])
        _apply_keys(game, manifest)
        game.players = Players(1, len(game.maps))
        game.either_stick = not manifest.keys and game.engine in (*engines.OPAQUE, "Construct", "GDevelop")
        game.either_stick &= game.maps_from != "engine"
    for key_map in game.maps:
        key_map.labels = key_map.labels | manifest.labels
        for control in manifest.labels if game.kind == "gamepad" else ():
            key_map.keys.setdefault(control, [])


def _game_scripts(engine: str | None, start: Entry) -> dict[str, str]:
    own = start.code.own
    if engine == "Construct":
        return {
            name: text for name, text in own.items() if posixpath.basename(name) in ("data.js", "data.json")
        }
    if engine == "GDevelop":
        return {name: text for name, text in own.items() if re.search(r"(?:code\d+|data)\.js$", name)}
    if engine == "Scratch":
        return {name: text for name, text in own.items() if '"KEY_OPTION":[' in text}
    return {name: text for name, text in own.items() if not _FOR_AUTHORS.search(name)}


def _choose_maps(game: Game, scripts: list[str], told: instructions.Instructions) -> bool:
    """Returns whether the scripts themselves name keys to steer with."""
    if fixed := engines.fixed_maps(game.engine):
        game.maps, game.maps_from = fixed, "engine"
        return False
    used = evidence.collect(scripts, game.engine)
    for code in engines.implied_keys(game.engine, scripts):
        used.setdefault(code, evidence.Key())
    if game.engine == "Construct" and any('["Platform",' in text for text in scripts):
        used["ArrowUp"].roles["Jump"] += 1  # its platform behaviour's own key
    clicks = game.engine in ("Construct", "Scratch", "GDevelop", "Godot") or any(map(_CLICKS.search, scripts))
    hides_keys = any(len(text) > _BUNDLE or _LOOKS_KEYS_UP.search(text) for text in scripts)
    if not used:
        game.maps, game.maps_from = engines.default_maps(game.engine, told), "default"
        return False
    steering = {code for name in told.sticks for code in CLUSTERS[name].values()}
    for code in told.buttons:
        if code == "Space" or (hides_keys and code not in steering):
            used.setdefault(code, evidence.Key())
    unseen = [*told.sticks, *["arrows"] * (hides_keys or any(map(_NAMES_DIRECTIONS.search, scripts)))]
    game.maps, game.maps_from = guess(used, clicks, CLUSTERS[unseen[0]] if unseen else {}), "guess"
    return any(code in used for way in DIRECTIONS for code in game.maps[0].keys.get(way, ()))


def _aims(scripts: list[str]) -> bool:
    small = [text for text in scripts if len(text) < _BUNDLE]
    return any(map(_FOLLOWS_MOUSE.search, scripts)) and any(
        _AIMS.search(text) or instructions.AIMING.search(text) for text in small
    )


def _add_mouse(key_map: KeyMap) -> None:
    """The second stick moves the pointer, and Click is the first button."""
    key_map.second_stick = True
    held = [(key_map.keys.pop(b), key_map.labels.pop(b, "")) for b in FACE_BUTTONS if b in key_map.keys]
    key_map.keys = {control: codes for control, codes in key_map.keys.items() if codes != [CLICK]}
    for button, (codes, label) in zip(FACE_BUTTONS, [([CLICK], ""), *held], strict=False):
        key_map.keys[button] = codes
        if label:
            key_map.labels[button] = label


def _slots(scripts: list[str]) -> int:
    """From `slots: 4`, `slots: MAX` or `slots: COLORS.length`."""
    text, counts = "\n".join(scripts), []
    for value in re.findall(r"(?i)\bslots\s?[:=]\s?(\w{1,30})\b", text)[:20]:
        if not value.isdecimal() and (defined := re.search(rf"\b{value}\s?=\s?{_COUNTABLE}", text)):
            value = defined[1] or str(_length(defined[2]))
        counts += [int(value)] if value.isdecimal() else []
    return min(max(counts, default=2), 16) or 2


def _length(items: str) -> int:
    """Of the array whose opening bracket comes just before this text."""
    for _ in range(3):
        items = re.sub(r"[\[{(][^\[\]{}()]*[\]})]", "item", items)
    return len(re.findall(r"[^,\s][^,]*", items.partition("]")[0]))


def _numbers_its_pads(scripts: list[str]) -> bool:
    """`players[i]` read from `pads[i]`, as against any pad steering the one player."""
    pairing = (
        r"(?is)players\[(\w{1,12})\].{0,300}pads(?:\(\))?\[\1\]"
        r"|pads(?:\(\))?\[(\w{1,12})\].{0,300}players\[\2\]|players\[[\w.]{1,20}\.index\]"
        r"|gamepad\w{0,12}\([^()]{0,30}player|player\w{0,12}\([^()]{0,30}pad\.index"
    )
    return any(re.search(pairing, text) for text in scripts)


def _gives_players_pads(script: str) -> bool:
    """`player.gamepadIndex` is the game's own code, even in a bundle with an engine."""
    return bool(_READS_PADS.search(script) and re.search(r"(?i)player[\w.]{0,30}pad_?index", script))


def _gamepad_map(game: Game, scripts: list[str]) -> KeyMap:
    """In a gamepad's map, a control with no key is the standard gamepad's own."""
    if game.engine == "WASM-4":
        return KeyMap({control: [] for control in (*DIRECTIONS, "a", "b")}, {"a": "X", "b": "Z"})
    order = (*FACE_BUTTONS, "select", "start")
    indexes = {n for text in scripts for n in re.findall(r"buttons(?:\?\.)?\[([^\]]{1,30})\]", text)}
    known = indexes and all(n.isdecimal() for n in indexes)
    buttons = [order[int(n)] for n in sorted(indexes) if int(n) < len(order)] if known else list(order)
    key_map = KeyMap({control: [] for control in (*DIRECTIONS, *(buttons or ["a"]))})
    key_map.second_stick = not scripts or any(re.search(r"axes\[[23]\]|rightStick", text) for text in scripts)
    # Title screens often want a key or a click even so.
    named = {code for guessed in game.maps for codes in guessed.keys.values() for code in codes}
    wanted = [code for code in (CLICK, "Enter", "Space") if code in named]
    if game.maps_from == "default":
        wanted = [CLICK] if not scripts or any(map(_CLICKS.search, scripts)) else []
    key_map.keys |= {control: [code] for control, code in zip(("ls", "rs"), wanted, strict=False)}
    return key_map


def _apply_keys(game: Game, manifest: Manifest) -> None:
    """A player whom game.ini names has those keys and no others. After a mistake, the guess fills in."""
    if manifest.keys:
        count = max(*manifest.keys, 1 if manifest.keys_are_whole else len(game.maps))
        game.maps = (game.maps + [KeyMap()] * count)[:count]
        for number, named in manifest.keys.items():
            guessed = {} if manifest.keys_are_whole else game.maps[number - 1].keys
            game.maps[number - 1] = KeyMap(guessed | named)
        game.maps_from = "game.ini"
    if manifest.players:
        taken = {code for key_map in game.maps for codes in key_map.keys.values() for code in codes}
        spare = [
            name for name in ("arrows", "wasd", "ijkl", "numpad") if not taken & set(CLUSTERS[name].values())
        ]
        game.maps = (game.maps + [engines.key_map(name) for name in spare])[: manifest.players.max]

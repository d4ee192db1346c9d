"""Engines that are told by their files, and the keys of those whose games keep theirs out of sight."""

import re
from typing import TYPE_CHECKING

from appliance.library.game import FACE_BUTTONS, KeyMap
from appliance.library.keys import CLICK, CLUSTERS

if TYPE_CHECKING:  # the server imports this module, and reads no instructions
    from appliance.library.instructions import Instructions

# The first that matches the page, the scripts' names or their text.
_SIGNS = {
    "PICO-8": r"pico8_buttons|_cartdat\b",
    "WASM-4": r"wasm4-cart-json|<wasm4-app|wasm4\.js",
    "TIC-80": r"tic80\.js|\.tic['\"]",
    "Godot": r"GODOT_CONFIG|GodotRuntime|\.pck['\"]",
    "Unity": r"createUnityInstance|UnityLoader",
    "Construct": r"c[23]runtime|c3main|c2canvas",
    "GameMaker": r"html5game/|GameMaker_Init",
    "Scratch": r"Scaffolding\.|TurboWarp|scratch-vm",
    "GDevelop": r"\bgdjs\.",
    "Defold": r"dmloader\.js",
    "LÖVE": r"\blove\.js|Love\(Module",
    "Phaser": r"\bPhaser\.",
    "Kaplay": r"\bka(?:boom|play)\(",
    "LittleJS": r"\bengineInit\(",
    "Emscripten": r"emscripten|\bModule\[[\"']canvas",
    "WebAssembly": r"wasm_bindgen|_bg\.wasm|mq_js_bundle|wasm_exec\.js",
}
# Their scripts are the engine alone; the game is bytecode or data.
OPAQUE = {
    "PICO-8",
    "WASM-4",
    "TIC-80",
    "Godot",
    "Unity",
    "GameMaker",
    "Defold",
    "LÖVE",
    "Emscripten",
    "WebAssembly",
}
# These pages wait for a click on a picture of the game before they load it.
LAUNCH_BUTTONS = {"PICO-8": "#p8_start_button", "Scratch": "#launch", "TIC-80": "#game-frame"}


def recognise(texts: list[str]) -> str | None:
    return next((name for name, sign in _SIGNS.items() if any(re.search(sign, text) for text in texts)), None)


def implied_keys(engine: str | None, scripts: list[str]) -> list[str]:
    """What a game gets from its engine without naming a key."""
    text = "".join(scripts)
    if engine == "Godot" and text:  # its built-in actions, which menus use and many games steer with
        return ["Enter", *([] if "Arrow" in text else CLUSTERS["arrows"].values())]
    arrows = engine == "Construct" or re.search("createCursorKeys|PlatformerObject|TopDownMovement", text)
    return [*(CLUSTERS["arrows"].values() if arrows else ()), *["Space"] * ("PlatformerObject" in text)]


def key_map(stick: str | None, labels: dict[str, str] | None = None, **buttons: str) -> KeyMap:
    keys = (CLUSTERS[stick] if stick else {}) | buttons
    return KeyMap({control: [code] for control, code in keys.items()}, labels or {})


def fixed_maps(engine: str | None) -> list[KeyMap]:
    """Fantasy consoles have one layout for all their games."""
    if engine == "PICO-8":
        labels = {"a": "O", "b": "X", "start": "Pause"}
        return [
            key_map("arrows", labels, a="KeyZ", b="KeyX", start="Enter"),
            key_map("esdf", labels, a="Tab", b="KeyQ", start="Enter"),
        ]
    if engine == "TIC-80":
        return [
            key_map(
                "arrows",
                {"a": "A", "b": "B", "x": "X", "y": "Y"},
                a="KeyZ",
                b="KeyX",
                x="KeyA",
                y="KeyS",
                start=CLICK,
            )
        ]
    return []


def default_maps(engine: str | None, told: "Instructions") -> list[KeyMap]:
    """For a game whose keys cannot be read. A compiled one may use WASD instead, or for a second player."""
    pills = {"start": "Enter", "select": CLICK, "ls": "Escape"}
    first = key_map("arrows", {}, a="Space", b="KeyZ", x="KeyX", y="ShiftLeft", **pills)
    second = key_map("wasd", {}, a="Space", b="KeyE", x="KeyF", y="ShiftLeft", **pills)
    maps = [second, first] if told.sticks[:1] == ["wasd"] else [first, second]
    steering = {code for name in told.sticks for code in CLUSTERS[name].values()}
    for code in told.buttons:
        spare = [button for button in FACE_BUTTONS if button not in maps[0].keys]
        if spare and code not in steering and [code] not in maps[0].keys.values():
            maps[0].keys[spare[0]] = [code]
    return maps if engine in OPAQUE else maps[:1]

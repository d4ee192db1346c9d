"""Names of keys, as people and programs write them, turned into `KeyboardEvent.code`s."""

import math
import re
from string import ascii_uppercase

from appliance.library.game import DIRECTIONS

CLICK = "Click"  # not a key: a press of the mouse on the game's start button, or under the pointer

# code: (keyCode, other names)
_NAMED = {
    "ArrowLeft": (37, "left leftarrow cursorleft ←"),
    "ArrowUp": (38, "up uparrow cursorup ↑"),
    "ArrowRight": (39, "right rightarrow cursorright →"),
    "ArrowDown": (40, "down downarrow cursordown ↓"),
    "Space": (32, "spacebar"),
    "Enter": (13, "return"),
    "Escape": (27, "esc"),
    "Tab": (9, ""),
    "Backspace": (8, ""),
    "ShiftLeft": (16, "shift leftshift lshift"),
    "ShiftRight": (16, "rightshift rshift"),
    "ControlLeft": (17, "control ctrl leftcontrol leftctrl lctrl lcontrol ctrlleft"),
    "ControlRight": (17, "rightcontrol rightctrl rctrl rcontrol ctrlright"),
    "AltLeft": (18, "alt leftalt lalt option"),
    "AltRight": (18, "rightalt ralt altgr"),
    "CapsLock": (20, ""),
    "PageUp": (33, "pgup"),
    "PageDown": (34, "pgdn"),
    "End": (35, ""),
    "Home": (36, ""),
    "Insert": (45, "ins"),
    "Delete": (46, "del"),
    "Semicolon": (186, ";"),
    "Equal": (187, "= equals"),
    "Comma": (188, ","),
    "Minus": (189, "- dash"),
    "Period": (190, ". dot fullstop"),
    "Slash": (191, "/ forwardslash"),
    "Backquote": (192, "` backtick"),
    "BracketLeft": (219, "[ openbracket leftbracket leftsquarebracket"),
    "Backslash": (220, "\\"),
    "BracketRight": (221, "] closebracket rightbracket rightsquarebracket"),
    "Quote": (222, "' apostrophe"),
    "NumpadEnter": (13, ""),
    "NumpadMultiply": (106, "*"),
    "NumpadAdd": (107, "+ plus"),
    "NumpadSubtract": (109, ""),
    "NumpadDecimal": (110, ""),
    "NumpadDivide": (111, ""),
    **{f"Key{letter}": (ord(letter), letter.lower()) for letter in ascii_uppercase},
    **{
        f"Digit{n}": (48 + n, f"{n} {word}")
        for n, word in enumerate(
            ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
        )
    },
    **{f"Numpad{n}": (96 + n, f"num{n} kp{n} keypad{n}") for n in range(10)},
    **{f"F{n}": (111 + n, "") for n in range(1, 13)},
}
_BY_NAME = {name: code for code, (_, others) in _NAMED.items() for name in (code.lower(), *others.split())}
_BY_NAME |= {" ": "Space", "click": CLICK, "mouse": CLICK, "leftclick": CLICK}
_BY_NUMBER = {number: code for code, (number, _) in reversed(_NAMED.items())}

CODES = frozenset(_BY_NAME.values())

CLUSTERS = {
    name: dict(zip(DIRECTIONS, codes.split(), strict=True))
    for name, codes in {
        "arrows": "ArrowUp ArrowDown ArrowLeft ArrowRight",
        "wasd": "KeyW KeyS KeyA KeyD",
        "ijkl": "KeyI KeyK KeyJ KeyL",
        "numpad": "Numpad8 Numpad5 Numpad4 Numpad6",
        "tfgh": "KeyT KeyG KeyF KeyH",
        "esdf": "KeyE KeyD KeyS KeyF",
        "zqsd": "KeyZ KeyS KeyQ KeyD",
    }.items()
}

_ROWS = (
    "` 1 2 3 4 5 6 7 8 9 0 - = Backspace Insert Home PageUp _ _ _ NumpadDivide * NumpadSubtract",
    "Tab Q W E R T Y U I O P [ ] \\ Delete End PageDown _ _ Num7 Num8 Num9 +",
    "CapsLock A S D F G H J K L ; ' Enter _ _ _ _ _ _ Num4 Num5 Num6",
    "Shift Z X C V B N M , . / _ RightShift _ _ Up _ _ _ Num1 Num2 Num3 NumpadEnter",
    "Ctrl _ Alt _ _ _ Space _ _ _ AltGr _ _ RightCtrl Left Down Right _ _ Num0 _ NumpadDecimal",
)
_PLACES = {
    _BY_NAME.get(name.lower()): (x, y) for y, row in enumerate(_ROWS) for x, name in enumerate(row.split())
}


def distance(one: str, other: str) -> float:
    """Roughly how many keys apart they are on a desktop keyboard."""
    return math.dist(_PLACES.get(one, (0, 0)), _PLACES.get(other, (0, 0)))


def by_name(name: str) -> str | None:
    """`Left`, `left arrow`, `ArrowLeft` and `LEFT_ARROW` are all `ArrowLeft`."""
    squeezed = re.sub(r"[\s_-]", "", name.lower())
    return _BY_NAME.get(name.lower()) or _BY_NAME.get(squeezed) or _BY_NAME.get(squeezed.removesuffix("key"))


def by_number(key_code: int) -> str | None:
    return _BY_NUMBER.get(key_code)

"""What the shim cannot redirect as a script runs is rewritten in the script's text as it is served."""

import re

# `import "http://localhost:3000/joinstick/host.js"`, and the same server kept in a constant.
_OTHER_SERVER = (
    r"http://(?:(?:localhost|127\.0\.0\.1|\$\{(?:window\.)?location\.hostname\}):3000\b"
    r"|[\w.-]{1,99}:\d{1,5}(?=/joinstick/))"
)
# The launcher is on another origin, so touching the top window throws.
_TOP = r"window\.top\b|top(?<![\w.$]top)(?=\.(?:location|document|addEventListener)\b)"
# The Gamepad API's first draft had numbers for buttons. A script that also knows today's must not find it.
_DRAFT_PADS, _PADS = "webkitGetGamepads", "getGamepads"


def is_needed(text: str) -> bool:
    return bool(
        re.search(_TOP, text) or re.search(_OTHER_SERVER, text) or (_DRAFT_PADS in text and _PADS not in text)
    )


def mend(data: bytes, origin: str, uses_sdk: bool) -> bytes:
    data = re.sub(_TOP.encode(), b"window.joinstickTop", data)
    if _PADS.encode() not in data:
        data = data.replace(_DRAFT_PADS.encode(), b"joinstickDraftGamepads")
    return re.sub(_OTHER_SERVER.encode(), lambda _: origin.encode(), data) if uses_sdk else data

"""The schema of joinstick.ini. A bad line falls back to its default, which is never less safe."""

import base64
import difflib
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import msgspec

from appliance import changes, ini
from appliance.changes import Change

NO_PASSWORD = "none"  # too short to be a real one
_SPI_PINS = (8, 9, 10, 11, 24, 25)  # I2C's 2 and 3 are never free
# It gives root, which neither the server nor a password that crosses the Wi-Fi may hand out.
CARD_ONLY = {"ssh_key"}
# How many fields each kind of public key has (RFC 4253, 5656 and 8709, and OpenSSH's PROTOCOL.u2f).
_SSH_FIELDS = {
    "ssh-ed25519": 2,
    "ssh-rsa": 3,
    **{f"ecdsa-sha2-nistp{bits}": 3 for bits in (256, 384, 521)},
    "sk-ssh-ed25519@openssh.com": 3,
    "sk-ecdsa-sha2-nistp256@openssh.com": 4,
}


class Settings(msgspec.Struct, frozen=True):
    wifi_name: str | None = None  # None: made at first boot
    wifi_password: str | None = None
    country: str | None = None
    band: Literal["2.4", "5"] = "2.4"
    mode: Literal["hotspot", "quiet", "home"] = "hotspot"
    home_wifi_name: str | None = None
    home_wifi_password: str | None = None
    display: Literal["auto", "ssd1306", "sh1106", "ssd1309", "off"] = "auto"
    display_bus: Literal["i2c", "spi"] = "i2c"
    display_height: Literal[64, 32] = 64
    display_rotate: Literal[0, 180] = 0
    button_pin: int | None = 17  # BCM numbers
    led_pin: int | None = 27
    hdmi_resolution: Literal["1080p", "720p"] = "1080p"
    admin_password: str | None = None  # None: made at first boot
    ssh_key: str | None = None


def is_raw_key(password: str) -> bool:
    """WPA2 takes the key itself, as 64 hex digits, in place of a passphrase."""
    return re.fullmatch(r"[0-9a-fA-F]{64}", password) is not None


def _network_name(value: str) -> str:
    if len(value.encode()) > 32:
        raise ValueError("is too long: 32 letters at most, fewer with accents or other scripts")
    if re.search(r"[\x00-\x1f\x7f]", value):
        raise ValueError("must not contain tabs or control characters")
    return value


def _passphrase(value: str) -> str:
    if not (8 <= len(value.encode()) <= 63 or is_raw_key(value)):
        raise ValueError("must have 8 to 63 characters")
    return value


def _own_password(value: str) -> str:
    # IEEE 802.11 allows printable ASCII only, and devices disagree on how to encode the rest.
    if not (value.isascii() and value.isprintable()):
        raise ValueError("must not contain accents, curly quotes or tabs: Wi-Fi does not allow them")
    return _passphrase(value)


def _home_password(value: str) -> str:
    return NO_PASSWORD if value.lower() == NO_PASSWORD else _passphrase(value)


def _admin_password(value: str) -> str:
    if len(value) < 8 or len(value.encode()) > 64:
        raise ValueError("must have 8 to 64 characters, fewer with accents or other scripts")
    if not value.isprintable():
        raise ValueError("must not contain tabs or control characters")
    return value


def _ssh_key(value: str) -> str:
    """Without its comment. A key that was cut short would otherwise fail in silence, at login."""
    fault = ValueError("must be the whole line from a .pub file, such as ssh-ed25519 AAAA...")
    try:
        kind, text = value.split()[:2]
        blob = base64.b64decode(text, validate=True)
    except ValueError:
        raise fault from None
    end = 0
    for _ in range(_SSH_FIELDS.get(kind, 0)):
        end += 4 + int.from_bytes(blob[end : end + 4])
    if end != len(blob) or not blob[4:].startswith(kind.encode()):
        raise fault
    return f"{kind} {text}"


def _word(value: str) -> str:
    plain = ini.without_comment(unicodedata.normalize("NFKC", value))
    return re.sub(r"\s", "", plain).lower().removesuffix(".").removesuffix(",")


def _country(value: str) -> str:
    code = _word(value).upper()
    if not re.fullmatch(r"[A-Z]{2}", code):
        raise ValueError("must be a two-letter code, such as US, GB or DE")
    return "GB" if code == "UK" else code


def _pin(value: str) -> int | None:
    word = _word(value)
    if word in ("none", "off", "no"):
        return None
    number = re.fullmatch(r"(?:gpio|bcm)?\+?0*([0-9]{1,2})(?:[.,]0+)?", word)
    if not number or not 4 <= int(number[1]) <= 27:
        raise ValueError("must be a GPIO number from 4 to 27, or off")
    return int(number[1])


def _one_of(spellings: dict[Any, str]) -> Callable[[str], Any]:
    """A parser for a few values, each with a pattern for the ways that people write it."""

    def parse(value: str) -> Any:
        for choice, pattern in spellings.items():
            if re.fullmatch(pattern, _word(value)):
                return choice
        *others, last = spellings
        raise ValueError(f"must be {', '.join(map(str, others))} or {last}")

    return parse


_PARSERS: dict[str, Callable[[str], Any]] = {
    "wifi_name": _network_name,
    "wifi_password": _own_password,
    "country": _country,
    "band": _one_of({"2.4": r"2[.,]40*(g|ghz)?", "5": r"5([.,]0+)?(g|ghz)?"}),
    "mode": _one_of({"hotspot": "hot-?spot", "quiet": "quiet", "home": "home([-_]?network)?"}),
    "home_wifi_name": _network_name,
    "home_wifi_password": _home_password,
    "display": _one_of(
        {name: name for name in ("auto", "ssd1306", "sh1106", "ssd1309")} | {"off": "off|none|no|false"}
    ),
    "display_bus": _one_of({"i2c": "i[2i]c", "spi": "spi"}),
    "display_height": _one_of({64: "(128[x×])?64(px)?", 32: "(128[x×])?32(px)?"}),
    "display_rotate": _one_of({0: "0(°|degrees)?", 180: "180(°|degrees)?"}),
    "button_pin": _pin,
    "led_pin": _pin,
    "hdmi_resolution": _one_of({"1080p": "(1920[x×])?1080p?", "720p": "(1280[x×])?720p?"}),
    "admin_password": _admin_password,
    "ssh_key": _ssh_key,
}
_KEYS = {key.replace("_", ""): key for key in _PARSERS} | {
    "ssid": "wifi_name",
    "wifissid": "wifi_name",
    "wificountry": "country",
}


def _key(entry: ini.Entry) -> str:
    """The setting that a line means: `Wi-Fi name`, or `name` under `[wifi]`, is wifi_name."""
    typed = entry.key.replace("_", "")
    if key := _KEYS.get(entry.section.replace("_", "") + typed) or _KEYS.get(typed):
        return key
    # What was typed is not repeated: on a mangled line it may be part of a password.
    for close in difflib.get_close_matches(typed[:40], _KEYS, n=1):
        raise ValueError(f"unknown setting; did you mean {_KEYS[close]}?")
    raise ValueError("unknown setting")


def as_text(key: str, value: object) -> str:
    """A value as it would be typed."""
    return str(value) if value is not None else "off" if key.endswith("_pin") else ""


def from_text(key: str, text: str) -> Any:
    """Raises ValueError, with words that follow the setting's name."""
    if key not in _PARSERS:
        raise ValueError("is not a setting")
    if key in CARD_ONLY:
        raise ValueError("can be set only in joinstick.ini, on the card")
    return _PARSERS[key](text) if text else getattr(Settings(), key)


def on_card(data: bytes) -> dict[str, str]:
    """What the file alone says of each setting."""
    values = msgspec.structs.asdict(Settings()) | _read_lines(data)[0]
    return {key: as_text(key, value) for key, value in values.items()}


def _read_lines(data: bytes) -> tuple[dict[str, Any], dict[str, int], list[ini.Problem]]:
    entries, problems = ini.read(data)
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for entry in entries:
        subject = ""
        try:
            key = _key(entry)
            subject = f"{key} "
            is_text = key.endswith(("_name", "_password"))
            if not (entry.value if is_text else _word(entry.value)):
                continue
            value = _PARSERS[key](entry.value)
        except ValueError as error:
            problems.append(ini.Problem(entry.line, f"{subject}{error}"))
            continue
        if is_text and not entry.quoted and re.search(r"(^|\s)[#;]\s|\s\s[#;]", entry.value):
            doubt = "includes its # or ; and what follows. Put it in quotes, or move the comment"
            problems.append(ini.Problem(entry.line, f"{key} {doubt}"))
        if key == "home_wifi_password" and not entry.quoted and re.search("[‘’“”„—…]", value):
            doubt = "has a curly quote or long dash, as TextEdit makes them. If it is meant, put it in quotes"
            problems.append(ini.Problem(entry.line, f"{key} {doubt}"))
        if values.get(key, value) != value:
            problems.append(ini.Problem(lines[key], f"{key} is set again on line {entry.line}, which wins"))
        values[key], lines[key] = value, entry.line
    return values, lines, problems


def parse(data: bytes, made: dict[str, Change] | None = None) -> tuple[Settings, list[ini.Problem]]:
    """`made` in the admin page. Its faults are given as those of line 0."""
    values, lines, problems = _read_lines(data)
    card = on_card(data) if made else {}
    for key, change in (made or {}).items():
        if card.get(key) == change.card:
            try:
                values[key], lines[key] = from_text(key, change.value), 0
            except ValueError as error:
                problems.append(ini.Problem(0, f"{key} {error}"))
                continue
            if not change.value:
                del values[key]

    def refuse(key: str, reason: str) -> None:
        del values[key]
        problems.append(ini.Problem(lines[key], f"{key} {reason}"))

    # Otherwise a mistyped password line would join anybody's open network of that name.
    if "home_wifi_name" in values and "home_wifi_password" not in values:
        refuse("home_wifi_name", f"needs a home_wifi_password ({NO_PASSWORD} for an open network)")
    if values.get("band") == "5" and "country" not in values:
        refuse("band", "needs a country: no 5 GHz channel is legal everywhere")
    taken = dict.fromkeys(_SPI_PINS if values.get("display_bus") == "spi" else (), "the SPI display")
    for key in ("button_pin", "led_pin"):
        if (pin := values.get(key)) in taken:
            refuse(key, f"is taken by {taken[pin]}")
            values[key] = None
        elif pin:
            taken[pin] = key
    for key in ("button_pin", "led_pin"):
        if key not in values and getattr(Settings(), key) in taken:
            values[key] = None
    return Settings(**values), sorted(problems)


def read_card(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(ini.MAX_BYTES + 1)
    except FileNotFoundError:
        return b""


def load(path: Path) -> tuple[Settings, list[str]]:
    """The settings, and what is wrong with the file in words for the screens."""
    try:
        settings, problems = parse(read_card(path), changes.read(path))
    except OSError as error:
        return Settings(), [f"{path.name} cannot be read: {error.strerror}"]
    return settings, [
        f"{path.name} line {line}: {text}" if line else f"Admin page: {text}" for line, text in problems
    ]

"""Changes to the settings, kept apart from the card's own file."""

import unicodedata
from pathlib import Path

import msgspec

from .. import changes, settings
from ..changes import Change, Changes
from ..store import write_atomically
from .errors import AdminError
from .helpers import Wish

_SCREEN = {"hdmi_resolution"}
_PANEL = {"display", "display_bus", "display_height", "display_rotate", "button_pin", "led_pin"}


class BadSetting(AdminError):
    def __init__(self, text: str) -> None:
        """`text` starts with the setting's name."""
        self.key, _, reason = text.partition(" ")
        super().__init__(f"This {reason}.")


def current(card: Path) -> dict[str, str]:
    values = msgspec.structs.asdict(settings.load(card)[0])
    return {key: settings.as_text(key, values[key]) for key in values if key not in settings.CARD_ONLY}


def _standing(card: Path, on_card: dict[str, str]) -> dict[str, Change]:
    return {key: made for key, made in changes.read(card).items() if on_card.get(key) == made.card}


def _write(card: Path, made: dict[str, Change]) -> None:
    # On the Pi four users read it, as they read joinstick.ini.
    mode = 0o644 if card == changes.CARD_FILE else 0o600
    write_atomically(changes.file_for(card), msgspec.json.encode(Changes(made)), mode)


def drop_overruled(card: Path) -> None:
    """Otherwise they would come back if the card were ever changed back."""
    if (standing := _standing(card, settings.on_card(settings.read_card(card)))) != changes.read(card):
        _write(card, standing)


def change(card: Path, typed: dict[str, str]) -> set[str]:
    """Stores all or none, and returns the names of the settings that are now different."""
    tidied = {key: unicodedata.normalize("NFC", text.strip()) for key, text in typed.items()}
    return _store(card, tidied, strict=True)


def restore(card: Path, values: dict[str, str]) -> set[str]:
    """As `change`, but to the letter: a network's name or password may begin or end with a blank."""
    return _store(card, values, strict=False)


def _store(card: Path, wanted: dict[str, str], strict: bool) -> set[str]:
    data = settings.read_card(card)
    before, on_card = current(card), settings.on_card(data)
    made = _standing(card, on_card)
    known_faults = settings.parse(data, made)[1]
    for key, given in wanted.items():
        try:
            text = settings.as_text(key, settings.from_text(key, given))
        except ValueError as error:
            raise BadSetting(f"{key} {error}") from None
        made[key] = Change(text, on_card[key])
        if text == on_card[key]:
            del made[key]
    for fault in settings.parse(data, made)[1]:
        if strict and fault not in known_faults:
            raise BadSetting(fault.text)
    _write(card, made)
    return {key for key, text in current(card).items() if text != before[key]}


def restarts_for(keys: set[str]) -> list[Wish]:
    """What must start again to follow these settings. The admin password is read at each sign-in."""
    readers: dict[Wish, set[str]] = {
        "restart-display": _PANEL,
        "restart-kiosk": _SCREEN,
        "restart-network": keys - _PANEL - _SCREEN - {"admin_password"},
    }
    return [wish for wish, read in readers.items() if read & keys]

"""Ties the server's state, the button and the board's health to the screens and the LED."""

import logging
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from PIL import Image

from appliance import health
from appliance.display import layout, pages
from appliance.display.controls import Mood
from appliance.display.director import Director
from appliance.status import Notice

log = logging.getLogger(__name__)

WARN_AFTER = 1.0
POWER_OFF_AFTER = 3.0

_draw = lru_cache(maxsize=16)(layout.draw)


class Screen(Protocol):
    def show(self, picture: Image.Image, dim: bool, now: float) -> None: ...
    def close(self) -> None: ...


class FrontPanel:
    def __init__(
        self,
        director: Director,
        screens: Sequence[Screen],
        look: Callable[[float], tuple[Notice, ...]],
        power_off_file: Path | None = None,
    ) -> None:
        self.director = director
        self._screens = screens
        self._look = look
        self._power_off_file = power_off_file
        self._look_at = float("-inf")
        self._down_at: float | None = None
        self._is_powering_off = False

    @property
    def mood(self) -> Mood:
        if self._is_powering_off:
            return "starting"
        if self.director.notices:
            return "trouble"
        return "ready" if self.director.status else "starting"

    @property
    def patience(self) -> float:
        """How long the caller may sleep before the next refresh, if nothing happens."""
        return 1.0 if self._down_at is None else 0.1

    def button(self, down: bool, now: float) -> None:
        if not down and self._down_at is not None and self._held_for(now) < WARN_AFTER:
            self.director.press(now)
        self._down_at = now if down else None

    def interruption(self, now: float) -> pages.MessagePage | None:
        """What the button's hold puts in the place of every page."""
        if self._is_powering_off:
            return pages.POWERING_OFF
        return pages.KEEP_HOLDING if self._held_for(now) >= WARN_AFTER else None

    def refresh(self, now: float) -> None:
        director = self.director
        if now >= self._look_at:
            self._look_at = now + health.LOOK_EVERY
            director.report(self._look(now), now)
        director.tick(now)
        if self._power_off_file and self._held_for(now) >= POWER_OFF_AFTER:
            self._power_off(self._power_off_file)

        if page := self.interruption(now):
            sheet, dim = layout.sheets(page, director.height)[0], False
        else:
            sheet, dim = director.sheet, director.is_dim(now)
        picture = _draw(sheet, director.height, director.step(now) % layout.STEPS)
        for screen in self._screens:
            screen.show(picture, dim, now)

    def _held_for(self, now: float) -> float:
        """A hold means nothing where there is no way to power off."""
        return now - self._down_at if self._power_off_file and self._down_at is not None else 0

    def _power_off(self, file: Path) -> None:
        self._down_at = None
        try:
            file.touch()
            self._is_powering_off = True
        except OSError as error:
            log.error("Cannot power off: %s.", error)

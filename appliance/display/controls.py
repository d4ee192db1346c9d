"""The button and the LED."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Literal

from appliance.display import gpio
from appliance.settings import Settings

log = logging.getLogger(__name__)

Mood = Literal["starting", "ready", "trouble"]

BLINKS: dict[Mood, tuple[float, float]] = {"starting": (0.7, 0.7), "trouble": (0.12, 0.12)}
BOUNCE = 0.02
LOOK_EVERY = 5.0


class Controls:
    """`on_button(down)` is called from another thread."""

    def __init__(self, settings: Settings, on_button: Callable[[bool], None]) -> None:
        self._settings = settings
        self._on_button = on_button
        self._devices: ExitStack | None = None
        self._led: Any = None
        self._mood: Mood | None = None
        self._look_at = float("-inf")
        self._said = ""

    def open(self) -> None:
        """Raises OSError if the pins are absent or taken."""
        factory = gpio.header()
        from gpiozero import LED, DigitalInputDevice  # slow to load, and of no use without pins

        with ExitStack() as devices:
            devices.callback(factory.close)
            if (pin := self._settings.button_pin) is not None:
                # Not gpiozero's Button, whose thread wakes ten times a second to look for a hold.
                button = DigitalInputDevice(pin, pull_up=True, bounce_time=BOUNCE, pin_factory=factory)
                devices.enter_context(button)
                button.when_activated = lambda: self._on_button(True)
                button.when_deactivated = lambda: self._on_button(False)
            if (pin := self._settings.led_pin) is not None:
                self._led = devices.enter_context(LED(pin, pin_factory=factory))
                devices.callback(self._led.off)
            self._devices = devices.pop_all()

    def show(self, mood: Mood, now: float) -> None:
        is_wanted = self._settings.button_pin is not None or self._settings.led_pin is not None
        if is_wanted and self._devices is None and now >= self._look_at:
            self._look_at = now + LOOK_EVERY  # the driver may load after this process starts
            try:
                self.open()
                text = "The button and the LED are ready."
            except OSError as error:
                text = f"No button or LED: {error}."
            if text != self._said:
                self._said = text
                log.info(text)
        if self._led is not None and mood != self._mood:
            self._mood = mood
            if mood in BLINKS:
                self._led.blink(*BLINKS[mood])
            else:
                self._led.on()

    def close(self) -> None:
        if self._devices:
            self._devices.close()
        self._devices = self._led = self._mood = None

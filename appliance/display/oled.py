"""Keeps a picture on an OLED that may be absent, unplugged or plugged back at any moment."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache

from luma.oled import device as luma
from PIL import Image

from appliance.display import buses
from appliance.display.layout import WIDTH
from appliance.settings import Settings

log = logging.getLogger(__name__)

LOOK_EVERY = 2.0
BRIGHT, DIM = 0xCF, 0x10

_OFF, _ON, _CONTRAST = 0xAE, 0xAF, 0x81
_FASTEST_REFRESH = (0xD5, 0xF0)  # against the dark bands that a camera sees
_IS_OFF = 0x40  # in the status byte

Transfer = tuple[bool, tuple[int, ...]]  # whether it is data, and its bytes


class _Encoder:
    """A luma driver that writes to a list.

    luma never frees a driver, and blanks the panel whenever it makes one. So each is made once,
    and what it says is kept to be repeated after every loose contact.
    """

    def __init__(self, controller: str, height: int, rotate: int) -> None:
        self._said: list[Transfer] = []
        self._driver = getattr(luma, controller)(self, width=WIDTH, height=height, rotate=rotate // 90)
        self.setup = (*(byte for byte in self._said[0][1] if byte != _OFF), *_FASTEST_REFRESH)

    def command(self, *command: int) -> None:
        self._said.append((False, command))

    def data(self, data: list[int]) -> None:
        self._said.append((True, tuple(data)))

    def frame(self, pixels: bytes) -> list[Transfer]:
        self._said = []
        self._driver.display(Image.frombytes("1", self._driver.size, pixels))
        return self._said


_encoder = cache(_Encoder)
_frame = lru_cache(maxsize=16)(_Encoder.frame)  # the same few pages come round all evening


def connector(settings: Settings, i2c_port: int | None = None) -> Callable[[], buses.Bus]:
    return buses.Spi if settings.display_bus == "spi" else lambda: buses.find_i2c(i2c_port)


def controller(settings: Settings, status: int | None) -> str:
    if settings.display != "auto":
        return settings.display
    # No datasheet promises this, but SH1106 chips report 8 here and SSD1306 chips 3, 6 or 7.
    return "sh1106" if status is not None and status & 0x0F == 8 else "ssd1306"


class Oled:
    def __init__(self, settings: Settings, connect: Callable[[], buses.Bus]) -> None:
        self._settings = settings
        self._connect = connect
        self._bus: buses.Bus | None = None
        self._controller = ""
        self._status: int | None = None
        self._shown: tuple[bytes, bool] | None = None
        self._look_at = float("-inf")
        self.trouble: str | None = None

    def show(self, picture: Image.Image, dim: bool, now: float) -> None:
        try:
            if now >= self._look_at:
                self._look_at = now + LOOK_EVERY
                self._look()
            if self._bus and (wanted := (picture.tobytes(), dim)) != self._shown:
                self._draw(self._bus, *wanted)
        except buses.BUS_ERRORS as error:
            if (trouble := f"No OLED: {error}.") != self.trouble:
                self.trouble = trouble
                log.info(trouble)
            self._drop()

    def close(self) -> None:
        if self._bus:
            with suppress(*buses.BUS_ERRORS):
                self._bus.serial.command(_OFF)
        self._drop()

    def _look(self) -> None:
        if self._bus is None:
            self._bus = self._connect()
            self._controller = controller(self._settings, self._bus.status())
            self.trouble = None
            log.info("OLED: %s on %s.", self._controller.upper(), self._bus.name)
        elif _power(self._bus.status()) != self._status:
            self._shown = None  # it lost power between two looks, and came back switched off

    def _draw(self, bus: buses.Bus, pixels: bytes, dim: bool) -> None:
        encoder = _encoder(self._controller, self._settings.display_height, self._settings.display_rotate)
        wire = bus.serial
        # The set-up goes with every picture, since not every panel can tell us that it was reset.
        wire.command(*encoder.setup)
        for is_data, payload in _frame(encoder, pixels):
            if is_data:
                wire.data(list(payload))
            else:
                wire.command(*payload)
        wire.command(_CONTRAST, DIM if dim else BRIGHT, _ON)
        self._status = _power(bus.status())
        self._shown = pixels, dim

    def _drop(self) -> None:
        if self._bus:
            self._bus.close()
        self._bus = self._shown = None


def _power(status: int | None) -> int | None:
    return None if status is None else status & _IS_OFF

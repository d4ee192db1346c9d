"""The wires to the panel: I2C or SPI on the Pi's header."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

import smbus2
from luma.core.error import Error as LumaError
from luma.core.interface import serial

from appliance.display import gpio

SYS = Path("/sys")
ADDRESSES = (0x3C, 0x3D)
DC_PIN, RESET_PIN = 24, 25
BUS_ERRORS = (OSError, LumaError)

# Bus numbers depend on the order in which drivers load, and the other buses lead to the HDMI
# monitor or the power chip. So the header's are known by their controllers: Pi 3 and 4, then Pi 5.
_I2C_CONTROLLERS = ("*804000.i2c", "*74000.i2c")
_SPI_CONTROLLERS = ("*204000.spi", "*50000.spi")
_NO_OPERATION = 0xE3


class Bus(Protocol):
    name: str
    serial: Any  # luma's interface, with command() and data()

    def status(self) -> int | None:
        """The controller's status byte, or None if it has none to give. Raises if the panel is gone."""

    def close(self) -> None: ...


def _number(controllers: tuple[str, ...], child: str) -> int | None:
    for controller in controllers:
        for path in SYS.glob(f"bus/platform/devices/{controller}/{child}[0-9]*"):
            return int(path.name.removeprefix(Path(child).name))
    return None


def header_i2c() -> int | None:
    return _number(_I2C_CONTROLLERS, "i2c-")


def header_spi() -> int | None:
    return _number(_SPI_CONTROLLERS, "spi_master/spi")


class I2c:
    def __init__(self, port: int, address: int) -> None:
        self.name = f"I2C bus {port}, address 0x{address:02X}"
        self._address = address
        self._reader = smbus2.SMBus(port)  # luma can only write
        self.serial = serial.i2c(port=port, address=address)

    def status(self) -> int | None:
        try:
            byte = self._reader.read_byte_data(self._address, 0x00)
        except OSError:
            self.serial.command(_NO_OPERATION)  # some panels answer writes only
            return None
        return None if byte == 0xFF else byte  # 0xFF: nothing drove the line

    def close(self) -> None:
        self._reader.close()
        self.serial.cleanup()


def find_i2c(port: int | None) -> Bus:
    """The panel on that bus, or on the header's. Raises OSError, in words for the owner."""
    if port is None and (port := header_i2c()) is None:
        raise OSError("this machine has no Raspberry Pi I2C bus")
    for address in ADDRESSES:
        bus = I2c(port, address)
        try:
            bus.status()
        except BUS_ERRORS:
            bus.close()
        else:
            return bus
    raise OSError(f"nothing answers at 0x3C or 0x3D on I2C bus {port}")


class _ControlLines:
    """The part of RPi.GPIO that luma asks for, since that library cannot run on Debian's kernel."""

    LOW, HIGH, OUT = 0, 1, "output"

    def __init__(self) -> None:
        self._factory = gpio.header()

    def setup(self, pin: int, function: str) -> None:
        self._factory.pin(pin).function = function

    def output(self, pin: int, level: int) -> None:
        self._factory.pin(pin).state = level

    def close(self) -> None:
        self._factory.close()


class Spi:
    def __init__(self) -> None:
        if (port := header_spi()) is None:
            raise OSError("this machine has no Raspberry Pi SPI bus")
        if not find_spec("spidev"):
            raise OSError("SPI needs the Python package spidev")
        self.name = f"SPI bus {port}"
        self._lines = _ControlLines()
        try:
            self.serial = serial.spi(
                gpio=self._lines,
                port=port,
                bus_speed_hz=4_000_000,  # the SH1106's limit at 3.3 V
                gpio_DC=DC_PIN,
                gpio_RST=RESET_PIN,
                reset_hold_time=0.01,
                reset_release_time=0.1,
            )
        except BUS_ERRORS:
            self._lines.close()
            raise

    def status(self) -> None:
        """These panels have no wire to answer on."""

    def close(self) -> None:
        self.serial.cleanup()
        self._lines.close()

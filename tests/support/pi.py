"""The parts of a Raspberry Pi that this machine lacks: its /sys entries and its GPIO chip."""

import errno
import queue
import time
from contextlib import nullcontext
from types import SimpleNamespace


def write_files(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"{text}\n")


def sensors(root, low_voltage=False, degrees=50):
    write_files(
        root,
        {
            "class/hwmon/hwmon0/name": "cpu_thermal",
            "class/hwmon/hwmon1/name": "rpi_volt",
            "class/hwmon/hwmon1/in0_lcrit_alarm": int(low_voltage),
            "class/thermal/thermal_zone0/type": "cpu-thermal",
            "class/thermal/thermal_zone0/temp": degrees * 1000,
        },
    )


class Line:
    """A line request, with the rules of the kernel's gpiolib-cdev.c."""

    def __init__(self, gpiod, number, settings):
        self.gpiod, self.number = gpiod, number
        self.is_requested = True
        self.history = []
        self.edges = queue.SimpleQueue()
        self.level = None
        self.reconfigure_lines({number: settings})

    def __bool__(self):
        return self.is_requested

    def release(self):
        self.is_requested = False

    def reconfigure_lines(self, config):
        line, settings = self.gpiod.line, config[self.number]
        listens = settings.edge_detection != line.Edge.NONE or settings.debounce_period
        if listens and settings.direction != line.Direction.INPUT:
            raise OSError(errno.EINVAL, "Invalid argument")
        self.settings = settings

    def get_value(self, number):
        pulled_up = self.settings.bias == self.gpiod.line.Bias.PULL_UP
        return self.gpiod.line.Value(int(pulled_up if self.level is None else self.level))

    def set_value(self, number, value):
        if self.settings.direction != self.gpiod.line.Direction.OUTPUT:
            raise OSError(errno.EPERM, "Operation not permitted")
        self.level = value.value
        self.history.append(value.value)

    def drive(self, level):
        self.level = level
        if self.settings.edge_detection == self.gpiod.line.Edge.BOTH:
            kind = self.gpiod.EdgeEvent.Type.RISING_EDGE if level else self.gpiod.EdgeEvent.Type.FALLING_EDGE
            self.edges.put(self.gpiod.EdgeEvent(kind.value, time.monotonic_ns(), self.number, 0, 0))

    def wait_edge_events(self, timeout):
        time.sleep(0.005)
        return not self.edges.empty()

    def read_edge_events(self):
        return [self.edges.get()]


class GpioChips:
    """Replaces libgpiod's two doors to the kernel. The header is not the first chip, as on a Pi 5."""

    def __init__(self, monkeypatch, dev):
        import gpiod

        from appliance.display import gpio

        self.gpiod, self.dev = gpiod, dev
        self.lines = {}
        self.labels = {}
        monkeypatch.setattr(gpio, "DEV", dev)
        monkeypatch.setattr(gpiod, "Chip", self._chip)
        monkeypatch.setattr(gpiod, "request_lines", self._request)

    def appear(self):
        write_files(self.dev, {"gpiochip0": "", "gpiochip4": ""})
        self.labels = {
            f"{self.dev}/gpiochip0": "raspberrypi-exp-gpio",
            f"{self.dev}/gpiochip4": "pinctrl-rp1",
        }
        return self

    def _chip(self, path):
        return nullcontext(SimpleNamespace(get_info=lambda: SimpleNamespace(label=self.labels[path])))

    def _request(self, path, config, consumer):
        assert self.labels[path] == "pinctrl-rp1"
        [(number, settings)] = config.items()
        if self.lines.get(number):
            raise OSError(errno.EBUSY, "Device or resource busy")
        self.lines[number] = Line(self.gpiod, number, settings)
        return self.lines[number]

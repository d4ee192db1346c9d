"""The real `joinstick display` in a subprocess, with a model of a panel at the far end of its I2C bus."""

import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

from tests.support.oled import Controller, I2cWires


class DisplayProcess:
    """`drawn` has (time, bytes that it took, picture) for each frame."""

    def __init__(self, data, *flags):
        self.panel = Controller()
        self.drawn = []
        self._news = threading.Condition()
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__, "--data", data, "--i2c-bus", "1", *flags],
            cwd=Path(__file__).parents[2],
            stdout=subprocess.PIPE,
        )
        self._reader = threading.Thread(target=self._listen)
        self._reader.start()

    def _listen(self):
        counted = 0
        for line in self.process.stdout:
            when, transfer = line.decode().split()
            with self._news:
                self.panel.i2c_write(bytes.fromhex(transfer))
                if len(self.panel.frames) > len(self.drawn):
                    self.drawn.append(
                        (float(when), self.panel.bytes_received - counted, self.panel.frames[-1])
                    )
                    counted = self.panel.bytes_received
                self._news.notify_all()

    def wait_for(self, is_wanted, since=0):
        """The first entry of `drawn`, from number `since` on, whose picture is the wanted one."""
        deadline = time.monotonic() + 120
        while True:
            with self._news:
                while len(self.drawn) <= since:
                    assert self._news.wait(deadline - time.monotonic()), "the picture never came"
            if is_wanted(self.drawn[since][2]):
                return self.drawn[since]
            since += 1

    def stop(self):
        self.process.terminate()
        self._reader.join()
        self.process.stdout.close()
        return self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


if __name__ == "__main__":
    import smbus2

    from appliance.display.command import main

    def pass_on(transfer):
        print(time.monotonic(), bytes(transfer).hex(), flush=True)

    smbus2.SMBus = I2cWires({0x3C: SimpleNamespace(i2c_write=pass_on, status=0x06)})
    sys.exit(main(sys.argv[1:]))

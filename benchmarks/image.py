"""The card's boot and memory in QEMU, on a 512 MB board that draws its codes on HDMI and runs no kiosk."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks._contest import HERE, number, row
from tests.support.browser import read_qrs
from tests.support.image.card import Card
from tests.support.image.guest import UART, until, virt

ROUNDS = 3
SETTLING = 30  # seconds
SCREEN = "bochs-display,xres=1280,yres=720,romfile="
OUR_UNITS = ("joinstick.target", "card-data.service", "card-grow.service")


@contextmanager
def _powered(card: Any, masked: tuple[str, ...] = ()) -> Iterator[tuple[Any, float]]:
    arguments = ["systemd.show_status=1", *(f"systemd.mask={unit}" for unit in masked)]
    guest = virt(card, SCREEN, memory="512M", kernel_arguments=" ".join(arguments), way_in=UART)
    try:
        yield guest, time.monotonic()
    finally:
        guest.pull_the_plug()
        guest.console.unlink()


def _wait_for_console(guest: Any, words: str) -> None:
    log = guest.console
    until(lambda: log.exists() and words.encode() in log.read_bytes(), words, 0.05)


def bare(card: Any) -> float:
    """Seconds until systemd has started everything else."""
    with _powered(card, OUR_UNITS) as (guest, start):
        _wait_for_console(guest, "multi-user.target")
        return time.monotonic() - start


def _megabytes_in_use(guest: Any) -> float:
    """As `free` gives it, at rest: until then, each core keeps up to 14 MB of free pages to itself."""
    time.sleep(SETTLING)
    memory = dict(line.split()[:2] for line in guest.run("sync; cat /proc/meminfo").splitlines())
    return (int(memory["MemTotal:"]) - int(memory["MemAvailable:"])) * 1024 / 1e6


def party(card: Any) -> tuple[float, float]:
    """Seconds until the screen has both codes and the hotspot is on the air; then megabytes in use."""
    with _powered(card) as (guest, start):
        _wait_for_console(guest, "joinstick-hostapd")  # looking at the screen sooner would slow the guest
        until(lambda: len(read_qrs(guest.screenshot())) == 2, "two QR codes", 0.2)
        shown = time.monotonic()
        guest.wait_for_boot()
        said = "journalctl -o short-monotonic -u joinstick-hostapd | grep -m1 AP-ENABLED"
        guest.wait(said)
        uptime = float(guest.run("cat /proc/uptime").split()[0])
        kernel_start = time.monotonic() - uptime
        on_air = kernel_start + float(guest.run(said)[1:].partition("]")[0])
        return max(shown, on_air) - start, _megabytes_in_use(guest)


def main() -> None:
    subprocess.run(["make", "-s", "image-for-tests"], cwd=HERE.parent, stdout=sys.stderr, check=True)
    with tempfile.TemporaryDirectory() as folder:
        card = Card(Path(folder))
        first, _ = party(card)
        rounds = [(*party(card), bare(card)) for _ in range(ROUNDS)]
    ours, memory, theirs = (statistics.median(column) for column in zip(*rounds, strict=True))
    ratios = sorted(seconds / masked for seconds, _, masked in rounds)
    row(
        "Power-on to hotspot and QR, in QEMU",
        f"{number(ours)} s ({number(first)} s at first boot); with our units masked {number(theirs)} s; "
        f"**{statistics.median(ratios):.2f}×** ({ratios[0]:.2f} to {ratios[-1]:.2f})",
        "within 1.25×",
    )
    row("The image's memory in use, without the kiosk", f"{number(memory)} MB", "under 150 MB")


if __name__ == "__main__":
    main()

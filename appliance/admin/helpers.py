"""All that the server may ask of systemd, through the folder named by `--helpers`.

A wish is an empty file that a .path unit waits for. A socket starts one fixed program.
"""

from pathlib import Path
from typing import Literal

Wish = Literal["poweroff", "reboot", "restart-network", "restart-display", "restart-kiosk"]


def wish(helpers: Path | None, name: Wish) -> None:
    if helpers:
        (helpers / "wishes" / name).touch()

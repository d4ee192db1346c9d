"""Which screens are plugged in, and the mode that each is driven at."""

import subprocess
from pathlib import Path

import msgspec

LIMITS = {"1080p": (1920, 1080), "720p": (1280, 720)}


class Mode(msgspec.Struct, frozen=True):
    width: int
    height: int
    refresh: float
    preferred: bool = False
    current: bool = False


class Output(msgspec.Struct):
    name: str
    modes: list[Mode]


def plugged_in(drm: Path = Path("/sys/class/drm")) -> set[str]:
    return {file.parent.name for file in drm.glob("*/status") if file.read_text().strip() == "connected"}


def best_mode(modes: list[Mode], resolution: str) -> Mode | None:
    """The screen's own choice if it is within the limit, else the largest smooth mode that is."""
    width, height = LIMITS[resolution]
    fitting = [mode for mode in modes if mode.width <= width and mode.height <= height]
    return max(
        fitting,
        key=lambda mode: (
            mode.refresh > 49,
            mode.preferred,
            mode.width * mode.height,
            -abs(mode.refresh - 60),
        ),
        default=None,
    )


def limit(resolution: str) -> None:
    """cage drives a screen at its preferred mode each time it is plugged in, and a Pi cannot play at 4K."""
    listing = subprocess.run(["wlr-randr", "--json"], capture_output=True, check=True).stdout
    for output in msgspec.json.decode(listing, type=list[Output]):
        mode = best_mode(output.modes, resolution)
        if mode and not any(other.current and _name(other) == _name(mode) for other in output.modes):
            subprocess.run(["wlr-randr", "--output", output.name, "--mode", _name(mode)], check=False)


def _name(mode: Mode) -> str:
    return f"{mode.width}x{mode.height}@{mode.refresh:.3f}Hz"

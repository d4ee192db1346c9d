"""A virtual X display."""

import subprocess
from contextlib import contextmanager

from PIL import ImageGrab

from .needs import need


@contextmanager
def virtual_display(width, height):
    """Its name, as DISPLAY takes it."""
    command = [need("Xvfb"), "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            process.terminate()


def colors_on(display):
    """How many pixels have each colour, by its #rrggbb."""
    counts = ImageGrab.grab(xdisplay=display).getcolors(1 << 24)
    return {f"#{bytes(color).hex()}": count for count, color in counts}

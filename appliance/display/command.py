"""`joinstick display`."""

import argparse
import logging
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from appliance import health, settings, store
from appliance.display import feed, hdmi, layout, oled, pages
from appliance.display.controls import Controls
from appliance.display.director import Director
from appliance.display.front_panel import FrontPanel, Screen
from appliance.display.preview import Preview
from appliance.status import Notice

PAGES = ("wifi", "join", "game", "tv", "trouble")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="joinstick display", description="Show the room code and QR codes on an OLED."
    )
    add = parser.add_argument
    add("--data", type=Path, default=store.default_folder(), metavar="DIR", help="the server's --data")
    add("--settings", type=Path, default=Path("/boot/firmware/joinstick.ini"), metavar="FILE")
    add("--preview", action="store_true", help="draw in this terminal, and leave the hardware alone")
    add("--png", type=Path, metavar="FILE", help="save the current page and exit")
    add("--page", choices=PAGES, help="the page for --png")
    add("--i2c-bus", type=int, metavar="N", help="use /dev/i2c-N, not the Pi's header")
    add("--framebuffer", type=Path, metavar="DEVICE", help="draw here too if no browser fits in memory")
    add("--power-off-file", type=Path, metavar="FILE", help="create this when the button is held")
    return parser


def _save(director: Director, data: Path, page_name: str | None, file: Path) -> int:
    try:
        status = next(feed.statuses(data, timeout=10))
    except (OSError, StopIteration):
        print(f"No server is running with --data {data}.", file=sys.stderr)
        return 1
    director.hear(status, 0)
    page = next((page for page in director.pages if page_name in (None, page.name)), None)
    if page is None:
        print(f"There is no {page_name} page just now.", file=sys.stderr)
        return 1
    try:
        layout.draw(layout.sheets(page, director.height)[0], director.height).save(file, "PNG")
    except OSError as error:
        print(f"Cannot write {file}: {error.strerror}.", file=sys.stderr)
        return 1
    return 0


def _message(panel: FrontPanel, now: float) -> str | None:
    """The one line that the HDMI screen has for what is not a code."""
    if page := panel.interruption(now):
        return f"{page.title} {page.text}"
    if notices := panel.director.notices:
        return notices[int(now // 15) % len(notices)].text
    return None if panel.director.status else pages.STARTING.text


def _run(
    arguments: argparse.Namespace, chosen: settings.Settings, look: Callable[[float], tuple[Notice, ...]]
) -> NoReturn:
    """Threads only wait, and queue what they hear. All else happens here."""
    events: queue.SimpleQueue[Callable[[float], None]] = queue.SimpleQueue()
    director = Director(chosen.display_height, time.monotonic())
    screens: list[Screen] = []
    if arguments.preview:
        screens.append(Preview())
    elif chosen.display != "off":
        screens.append(oled.Oled(chosen, oled.connector(chosen, arguments.i2c_bus)))
    panel = FrontPanel(director, screens, look, arguments.power_off_file)
    controls = Controls(chosen, lambda down: events.put(partial(panel.button, down)))
    tv = hdmi.Framebuffer(arguments.framebuffer) if arguments.framebuffer and hdmi.lacks_memory() else None

    def follow_server() -> None:
        feed.follow(arguments.data, lambda status: events.put(partial(director.hear, status)))

    def follow_keyboard() -> None:
        for _ in sys.stdin:
            events.put(director.press)

    for listener in (follow_server, follow_keyboard) if arguments.preview else (follow_server,):
        threading.Thread(target=listener, daemon=True).start()

    with ExitStack() as hardware:
        hardware.callback(controls.close)
        for screen in screens:
            hardware.callback(screen.close)
        while True:
            now = time.monotonic()
            panel.refresh(now)
            if not arguments.preview:
                controls.show(panel.mood, now)
            if tv:
                tv.show(director.status, _message(panel, now), now)
            with suppress(queue.Empty):
                events.get(timeout=panel.patience)(time.monotonic())
                while True:  # a rush of joins is drawn once
                    events.get_nowait()(time.monotonic())


def main(argv: list[str]) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.page and not arguments.png:
        parser.error("--page needs --png")
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    chosen, problems = settings.load(arguments.settings)
    faults = tuple(Notice(f"settings-{number}", text) for number, text in enumerate(problems))
    watch = health.Watch(arguments.data)

    def look(now: float) -> tuple[Notice, ...]:
        return watch.look(now) + faults

    if arguments.png:
        director = Director(chosen.display_height, 0)
        director.report(look(0), 0)
        return _save(director, arguments.data, arguments.page, arguments.png)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the panel is switched off
    with suppress(KeyboardInterrupt):
        _run(arguments, chosen, look)
    return 0

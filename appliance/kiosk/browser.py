"""Chromium, and a DevTools pipe to ask whether its page is alive. A pipe opens no port for a game to find."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

FLAGS = (
    "--ozone-platform=wayland",
    "--kiosk",
    "--no-first-run",
    "--noerrdialogs",
    "--hide-crash-restore-bubble",
    "--deny-permission-prompts",
    "--password-store=basic",
    # Each but the first keeps a process waiting for something that a kiosk never does.
    "--disable-features=Translate,InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,LogOnDeviceMetricsOnStartup",
    "--disable-background-networking",
    "--disable-component-update",
    "--autoplay-policy=no-user-gesture-required",  # nobody ever clicks on this screen
    "--default-background-color=12102aff",
    "--disk-cache-dir=/tmp/cache",  # the games are on the card already
    "--disk-cache-size=16000000",
)


class Browser:
    def __init__(self, url: str, profile: Path) -> None:
        # After a power cut, the lock may name a process ID that is in use again.
        for lock in profile.glob("Singleton*"):
            lock.unlink()
        # Chromium reads the pipe on descriptor 3 and writes on 4.
        shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh"]
        command = ["chromium", *FLAGS, "--remote-debugging-pipe", f"--user-data-dir={profile}", url]
        self.process = subprocess.Popen([*shell, *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._url = url
        self._session: str | None = None
        self._unread = b""
        self._calls = 0

    def shows_page(self) -> bool:
        """Blocks for as long as the page is frozen, and raises ConnectionError once it has crashed."""
        if self._session is None:
            targets = self._call("Target.getTargets")["targetInfos"]
            page = next((target for target in targets if target["type"] == "page"), None)
            if page is None:
                return False
            self._session = self._call("Target.attachToTarget", targetId=page["targetId"], flatten=True)[
                "sessionId"
            ]
            self._call("Inspector.enable")
        answer = self._call("Runtime.evaluate", expression="location.protocol")
        protocol = answer.get("result", {}).get("value")
        if protocol == "chrome-error:":  # the server was restarting
            self._call("Page.navigate", url=self._url)
        return bool(protocol == "http:")

    def _call(self, method: str, **params: object) -> Any:
        assert self.process.stdin
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params}
        if self._session:
            request["sessionId"] = self._session
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self._read()).get("id") != self._calls:
            if message.get("method") in ("Inspector.targetCrashed", "Target.detachedFromTarget"):
                raise ConnectionError("the page has crashed")
        return message.get("result", {})

    def _read(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self._unread:
            if not (data := os.read(self.process.stdout.fileno(), 65536)):
                raise ConnectionError("Chromium has exited")
            self._unread += data
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)

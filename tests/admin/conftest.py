import socket
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from tests.support.server import ROOT


@pytest.fixture
def saves_socket():
    """Does as joinstick-saves.socket does: runs the real program on each connection."""
    listeners = []

    def listen(folder):
        for name in ("saves", "kiosk"):
            (folder / name).mkdir(exist_ok=True)
        command = [sys.executable, "-m", "appliance.admin.saves", folder / "saves", folder / "kiosk/Default"]
        listeners.append(listener := socket.socket(socket.AF_UNIX))
        listener.bind(str(folder / "helpers/saves.socket"))
        listener.listen()

        def accept():
            with suppress(OSError):
                while True:
                    with listener.accept()[0] as connection:
                        subprocess.run(command, stdin=connection, stdout=connection, cwd=ROOT, check=False)

        threading.Thread(target=accept, daemon=True).start()

    yield listen
    for listener in listeners:
        listener.shutdown(socket.SHUT_RDWR)
        listener.close()

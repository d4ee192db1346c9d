"""The owner of a booted card, and what is hers on it."""

import io
import json
import tarfile

from appliance.admin import bundle
from tests.support.admin import Owner

HEADER = "joinstick-backup.json"
# A restore ends with the server's next start, and new settings with the restarts that they ask for.
_AT_REST = """cd /data/server; [ ! -e .incoming -a ! -e restored ]
    [ -z "$(ls /run/joinstick-admin/wishes; systemctl list-jobs --no-legend)" ]"""


def sign_in(guest):
    """By cable, with the password that the card gives."""
    return Owner(port=guest.forward(3001), password=guest.card.noted()["Admin password"])


def wait_for_rest(guest):
    guest.wait(_AT_REST)


def unpacked(backup):
    """Each file's bytes by its name, and each setting's text by `settings/KEY`."""
    with tarfile.open(fileobj=io.BytesIO(backup)) as tar:
        files = {entry.name: tar.extractfile(entry).read() for entry in tar if entry.isfile()}
    del files["checksum"]
    return files | {f"settings/{k}": v for k, v in json.loads(files.pop(HEADER))["settings"].items()}


def packed(files, settings):
    """A backup from some other card."""
    entries = [bundle.small(HEADER, json.dumps({"format": 1, "settings": settings}).encode())]
    for name, data in sorted(files.items()):
        parts = name.split("/")
        for depth in range(3 if parts[0] == "saves" else 2, len(parts)):
            if (folder := bundle.Entry("/".join(parts[:depth]), 0, None)) not in entries:
                entries.append(folder)
        entries.append(bundle.small(name, data))
    backup = io.BytesIO()
    bundle.write(iter(entries), backup)
    return backup.getvalue()

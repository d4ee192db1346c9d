"""The Pi's half of action_plugins/joinstick_games.py. It removes no game that it did not put there."""

import json
import os
import shutil
import tarfile
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule


class Shelf:
    """The server passes over hidden names, so a game appears whole or not at all."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._record = folder / ".pushed.json"
        self._staging = folder / ".staging"
        self.pushed: dict[str, str] = json.loads(self._record.read_text()) if self._record.exists() else {}

    def lacks(self, name: str, fingerprint: str) -> bool:
        return self.pushed.get(name) != fingerprint or not (self.folder / name).exists()

    def put(self, name: str, fingerprint: str, archive: str) -> None:
        self._clear_staging()
        new = self._staging / "new"
        new.mkdir()
        with tarfile.open(archive) as tar:
            for member in tar:
                member.mode = 0o644 | (0o111 if member.mode & 0o100 else 0)
                tar.extract(member, new, filter="data")
        if not (new / name).exists():  # an empty folder
            (new / name).mkdir()
        os.sync()
        self._set_aside(name)
        (new / name).rename(self.folder / name)
        self.pushed[name] = fingerprint
        self._finish()

    def remove(self, name: str) -> None:
        self._clear_staging()
        self._set_aside(name)
        del self.pushed[name]
        self._finish()

    def _clear_staging(self) -> None:
        shutil.rmtree(self._staging, ignore_errors=True)
        self._staging.mkdir(parents=True)

    def _set_aside(self, name: str) -> None:
        if (self.folder / name).exists():
            (self.folder / name).rename(self._staging / "old")

    def _finish(self) -> None:
        (self._staging / "record").write_text(json.dumps(self.pushed))
        os.sync()
        (self._staging / "record").replace(self._record)
        shutil.rmtree(self._staging)


def main() -> None:
    module = AnsibleModule(
        {
            "dest": {"type": "path", "required": True},
            "wanted": {"type": "dict", "required": True},  # each game's name and fingerprint
            "archive": {"type": "path"},  # of the only one
        },
        supports_check_mode=True,
    )
    os.umask(0o022)
    shelf, wanted = Shelf(Path(module.params["dest"])), module.params["wanted"]
    if archive := module.params["archive"]:
        [(name, fingerprint)] = wanted.items()
        shelf.put(name, fingerprint, archive)
        module.exit_json(changed=True)

    removed = sorted(shelf.pushed.keys() - wanted.keys())
    for name in () if module.check_mode else removed:
        shelf.remove(name)
    module.exit_json(
        removed=removed, missing=sorted(name for name in wanted if shelf.lacks(name, wanted[name]))
    )


if __name__ == "__main__":
    main()

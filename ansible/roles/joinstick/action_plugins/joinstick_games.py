"""Makes a Pi's games those of a folder here. Each that differs travels as one archive, where `copy`
would take seconds for each of a game's thousand files."""

import hashlib
import os
import tarfile
import tempfile
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase


def files_of(game: Path) -> list[Path]:
    if not game.is_dir():
        return [game]
    found = []
    for folder, folders, names in os.walk(game, followlinks=True):
        folders[:] = set(folders) - {".git"}
        found += [Path(folder, name) for name in names]
    return sorted(found)


def fingerprint(game: Path) -> str:
    """By names, sizes and times, as rsync goes."""
    listing = [
        (str(file.relative_to(game.parent)), (status := file.stat()).st_size, status.st_mtime_ns)
        for file in files_of(game)
    ]
    return hashlib.sha256(ascii(listing).encode()).hexdigest()


class ActionModule(ActionBase):
    TRANSFERS_FILES = True

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        self._variables = task_vars
        folder = Path(self._task.args["src"]).expanduser()
        if not folder.is_dir():
            raise AnsibleActionFail(f"joinstick_games: there is no folder {folder.absolute()}")
        try:
            return self._push(folder)
        except OSError as error:
            raise AnsibleActionFail(f"joinstick_games: {error}") from None
        finally:
            self._remove_tmp_path(self._connection._shell.tmpdir)

    def _push(self, folder: Path) -> dict[str, Any]:
        wanted = {game.name: fingerprint(game) for game in folder.iterdir() if not game.name.startswith(".")}
        found = self._on_the_pi(wanted=wanted)
        for name in () if self._task.check_mode else found["missing"]:
            with tempfile.NamedTemporaryFile() as archive:
                with tarfile.open(archive.name, "w", dereference=True) as tar:
                    for file in files_of(folder / name):
                        tar.add(file, file.relative_to(folder))
                sent = f"{self._connection._shell.tmpdir}/game.tar"
                self._transfer_file(archive.name, sent)
            self._on_the_pi(wanted={name: wanted[name]}, archive=sent)
        sent, removed = found["missing"], found["removed"]
        return {"changed": bool(sent or removed), "sent": sent, "removed": removed}

    def _on_the_pi(self, **arguments: object) -> dict[str, Any]:
        arguments["dest"] = self._task.args["dest"]
        result = self._execute_module("joinstick_games", module_args=arguments, task_vars=self._variables)
        if result.get("failed"):
            raise AnsibleActionFail(result["msg"])
        return dict(result)

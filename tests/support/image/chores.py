"""Seeded things for an owner to do, each with what the card must hold once the box has acknowledged it.

What a card holds is a dict, as `owner.unpacked` gives.
"""

import json
from collections.abc import Callable
from typing import NamedTuple

from tests.support.admin import PAGE, Owner, zipped
from tests.support.image.owner import packed

GAMES = ("alpha", "bravo", "charlie")  # few, so that most uploads replace one


class Chore(NamedTuple):
    ask: Callable[[Owner], object]
    after: dict


def _without(held, *starts):
    return {name: value for name, value in held.items() if not name.startswith(starts)}


def _under(folder, files):
    return {f"{folder}/{name}": value for name, value in files.items()}


def _files(chance, most, largest):
    names = chance.sample(
        ["a.bin", "b.bin", "art/c.bin", "art/d.bin", "art/deep/e.bin"], chance.randint(1, most)
    )
    return {name: chance.randbytes(chance.randint(1, largest)) for name in names}


def _game(chance, name):
    return {"index.html": PAGE % name.encode(), **_files(chance, 4, 300_000)}


def _settings(chance):
    return {
        "wifi_name": f"Box {chance.getrandbits(24):x}",
        "wifi_password": f"guests {chance.getrandbits(40):x}",
        "admin_password": f"owner {chance.getrandbits(40):x}",
    }


def upload(chance, held):
    """A folder or a zip, which may take the place of either."""
    name = chance.choice(GAMES)
    rest = _without(held, f"games/{name}")
    replace = name if rest != held else None
    if chance.random() < 0.5:
        files = _game(chance, name)
        return Chore(lambda owner: owner.upload(name, files, replace), rest | _under(f"games/{name}", files))
    data = zipped(name, **_files(chance, 4, 300_000))
    return Chore(lambda owner: owner.upload(f"{name}.zip", data, replace), rest | {f"games/{name}.zip": data})


def restore(chance, held):
    """A game, records, both kinds of saves and the settings: all of them arrive, or none."""
    name, settings = chance.choice(("delta", "echo")), _settings(chance)
    files = {
        **_under(f"games/{name}", _game(chance, name)),
        **_under(f"saves/native/{name}", _files(chance, 2, 20_000)),
        **_under("saves/screen/Local Storage", _files(chance, 2, 20_000)),
        "records/hidden.json": json.dumps([f"gone-{chance.getrandbits(24)}"]).encode(),
        "records/usb-pads.json": json.dumps(chance.randbytes(16).hex()).encode(),  # or the box makes one
    }
    rest = _without(held, f"games/{name}/", f"saves/native/{name}/", "saves/screen/", "records/")
    backup = packed(files, settings)
    return Chore(
        lambda owner: owner.ask("POST", "restore", backup), rest | files | _under("settings", settings)
    )


def change_settings(chance, held):
    settings = _settings(chance)
    return Chore(lambda owner: owner.ask("PUT", "settings", settings), held | _under("settings", settings))

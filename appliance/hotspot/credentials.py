"""The Wi-Fi name and password that are made at first boot, and their note on the card."""

import fcntl
import os
import re
import secrets
import struct
from pathlib import Path

import msgspec

from appliance.hotspot import state
from appliance.hotspot.state import Credentials
from appliance.store import write_atomically

NOTE_FILE = "PASSWORDS.TXT"
SECTOR = 512
# Ten of these are 45 bits, on the first page of a phone's keyboard, with no i, l or o to misread.
_LETTERS = "abcdefghjkmnpqrstuvwxyz"
_MADE_HERE = re.compile(rf"Wi-Fi name: (Party-\d{{4}})\r\nWi-Fi password: ([{_LETTERS}]{{10}})\r\n")
_FIBMAP, _FIGETBSZ = 1, 2  # linux/fs.h


class _Stored(msgspec.Struct):
    wifi: Credentials
    format: int = 1


def generate() -> Credentials:
    password = "".join(secrets.choice(_LETTERS) for _ in range(10))
    return Credentials(f"Party-{1000 + secrets.randbelow(9000)}", password)


def of_this_card(data: Path, note: Path) -> Credentials:
    """The same at each boot: from the data folder or, if that was lost, from the note."""
    path = data / "wifi.json"
    if stored := state.read(path, _Stored):
        return stored.wifi
    try:
        noted = _MADE_HERE.search(note.read_bytes().decode(errors="replace"))
    except OSError:
        noted = None
    wifi = Credentials(noted[1], noted[2]) if noted else generate()
    try:
        write_atomically(path, msgspec.json.encode(_Stored(wifi)))
    except OSError as error:
        print(f"The Wi-Fi password could not be stored: {error}", flush=True)
    return wifi


def write_note(note: Path, wifi: Credentials, address: str) -> None:
    """Overwrites the note's one sector, so that a power cut cannot damage the card's FAT."""
    lines = [
        "Joinstick",
        "",
        f"Wi-Fi name: {wifi.name}",
        f"Wi-Fi password: {wifi.password}",
        "",
        f"Join that Wi-Fi, then open http://{address}/",
        "To choose your own name and password, edit joinstick.ini, not this file.",
        "",
    ]
    new = "\r\n".join(lines).encode().ljust(SECTOR)
    old = note.read_bytes()[:SECTOR]
    if len(old) < SECTOR:  # somebody has edited it, and only its directory entry could make it longer
        new = new[: len(old)].decode(errors="ignore").encode().ljust(len(old))
    if new == old:
        return
    if os.statvfs(note).f_flag & os.ST_RDONLY:
        # Mounting for writing would mark the FAT as dirty, and Windows would offer to repair it.
        _overwrite(*locate(note), old, new)
        with note.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    else:
        _overwrite(note, 0, old, new)


def locate(note: Path) -> tuple[Path, int]:
    """The device that holds a file, and the offset on it of the file's first byte."""
    with note.open("rb") as file:
        (block,) = struct.unpack("i", fcntl.ioctl(file, _FIBMAP, bytes(4)))
        (block_size,) = struct.unpack("i", fcntl.ioctl(file, _FIGETBSZ, bytes(4)))
        number = os.fstat(file.fileno()).st_dev
    device = Path(f"/sys/dev/block/{os.major(number)}:{os.minor(number)}").resolve().name
    return Path("/dev", device), block * block_size


def _overwrite(path: Path, offset: int, old: bytes, new: bytes) -> None:
    with path.open("r+b", buffering=0) as file:
        if os.pread(file.fileno(), len(old), offset) != old:
            raise OSError(f"{NOTE_FILE} is not where the file system says")
        os.pwrite(file.fileno(), new, offset)
        os.fsync(file.fileno())

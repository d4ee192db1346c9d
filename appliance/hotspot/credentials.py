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
ADMIN_LETTERS = 12
_ADMIN_MADE_HERE = re.compile(rf"\nAdmin password: ([{_LETTERS}]{{{ADMIN_LETTERS}}})\r\n")
_FIBMAP, _FIGETBSZ = 1, 2  # linux/fs.h


class _Stored(msgspec.Struct):
    wifi: Credentials
    format: int = 1


class _StoredAdmin(msgspec.Struct):
    password: str
    format: int = 1


def new_password(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def generate() -> Credentials:
    return Credentials(f"Party-{1000 + secrets.randbelow(9000)}", new_password(10))


def _noted(note: Path, pattern: re.Pattern[str]) -> re.Match[str] | None:
    try:
        return pattern.search(note.read_bytes().decode(errors="replace"))
    except OSError:
        return None


def _keep(path: Path, stored: msgspec.Struct) -> None:
    try:
        write_atomically(path, msgspec.json.encode(stored))
    except OSError as error:
        print(f"A password could not be stored: {error}", flush=True)


def of_this_card(data: Path, note: Path) -> Credentials:
    """The same at each boot: from the data folder or, if that was lost, from the note."""
    path = data / "wifi.json"
    if stored := state.read(path, _Stored):
        return stored.wifi
    noted = _noted(note, _MADE_HERE)
    wifi = Credentials(noted[1], noted[2]) if noted else generate()
    _keep(path, _Stored(wifi))
    return wifi


def admin_password(data: Path, note: Path) -> str:
    """Kept in the same way as the Wi-Fi's."""
    path = data / "admin.json"
    if stored := state.read(path, _StoredAdmin):
        return stored.password
    noted = _noted(note, _ADMIN_MADE_HERE)
    password = noted[1] if noted else new_password(ADMIN_LETTERS)
    _keep(path, _StoredAdmin(password))
    return password


def write_note(note: Path, wifi: Credentials, admin: str, address: str) -> None:
    """Overwrites the note's one sector, so that a power cut cannot damage the card's FAT."""
    lines = [
        "Joinstick",
        "",
        f"Wi-Fi name: {wifi.name}",
        f"Wi-Fi password: {wifi.password}",
        f"Admin password: {admin}",
        "",
        f"Join that Wi-Fi, then open http://{address}/",
        f"The admin page is at http://{address}/admin",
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

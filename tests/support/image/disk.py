"""A card with a write cache, served to QEMU as a network block device on a Unix socket.

Killing QEMU loses only the guest's own memory. A real card also loses what it was given and has not yet
been told to flush, and in any order.
"""

import os
import socket
import struct
import threading
from contextlib import suppress

PAGE = 4096  # is written whole or not at all

# From the NBD protocol: the old handshake, which has nothing to negotiate, and simple replies.
_GREETING = struct.Struct(">8sQQI124x")
_REQUEST = struct.Struct(">6xH8sQI")
_REPLY = struct.pack(">II", 0x67446698, 0)
_HAS_FLAGS, _CAN_FLUSH = 1, 4
_READ, _WRITE, _FLUSH = 0, 1, 3


class Disk:
    def __init__(self, card):
        self.address = card.path.with_name("disk")
        self.flushes = 0
        self.has_power = True
        self.on_cut = lambda: None
        self._last_flush = None
        self._file = card.path.open("r+b", buffering=0)
        self._unflushed = []  # (offset, old, new), none larger than a page
        self.address.unlink(missing_ok=True)
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(str(self.address))
        self._listener.listen()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def cut_before_flush(self, number):
        """Counted from now. Just before a flush is when the most is at stake."""
        self.flushes, self._last_flush = 0, number

    def settle(self, survives):
        """Once QEMU has gone: keeps the unflushed pages that `survives()`. Returns (lost, unflushed)."""
        self._listener.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        for offset, old, _ in reversed(self._unflushed):
            os.pwrite(self._file.fileno(), old, offset)
        kept = [(new, offset) for offset, _, new in self._unflushed if survives()]
        for new, offset in kept:
            os.pwrite(self._file.fileno(), new, offset)
        self._listener.close()
        self._file.close()
        return len(self._unflushed) - len(kept), len(self._unflushed)

    def _write(self, offset, data):
        start = 0
        while start < len(data):
            page = data[start : start + PAGE - (offset + start) % PAGE]
            self._unflushed.append((offset + start, self._read(offset + start, len(page)), page))
            start += len(page)
        os.pwrite(self._file.fileno(), data, offset)

    def _read(self, offset, length):
        return os.pread(self._file.fileno(), length, offset)

    def _serve(self):
        with suppress(OSError), self._listener.accept()[0] as qemu, qemu.makefile("rb") as requests:
            size = os.fstat(self._file.fileno()).st_size
            qemu.sendall(_GREETING.pack(b"NBDMAGIC", 0x420281861253, size, _HAS_FLAGS | _CAN_FLUSH))
            while len(request := requests.read(_REQUEST.size)) == _REQUEST.size:
                kind, handle, offset, length = _REQUEST.unpack(request)
                if kind == _WRITE:
                    if len(data := requests.read(length)) == length:
                        self._write(offset, data)
                elif kind == _FLUSH:
                    self.flushes += 1
                    if self.flushes == self._last_flush:
                        self.has_power = False
                        self.on_cut()
                        return
                    self._unflushed.clear()
                qemu.sendall(_REPLY + handle + (self._read(offset, length) if kind == _READ else b""))

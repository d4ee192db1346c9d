"""uvloop, with the `sendfile` that it lacks. Without it, aiohttp copies every download through Python."""

import asyncio
import os
from typing import IO, Any

import uvloop

_STEP = 1 << 20
_LOOK_AGAIN = 1.0  # seconds; nothing wakes a download whose connection has been closed from our side


def _send_and_close(sock: int, file: int, offset: int, count: int) -> int | None:
    """In a thread, since a card is slow. None means that the socket is full."""
    try:
        return os.sendfile(sock, file, offset, count)
    except BlockingIOError:
        return None
    finally:
        os.close(sock)
        os.close(file)


class Loop(uvloop.Loop):
    async def sendfile(
        self,
        transport: Any,
        file: IO[bytes],
        offset: int = 0,
        count: int | None = None,
        *,
        fallback: bool = True,
    ) -> int:
        end = os.fstat(file.fileno()).st_size if count is None else offset + count
        position = offset
        while position < end:
            if transport.is_closing():
                raise ConnectionResetError("the download was cut")
            sock = transport.get_extra_info("socket").fileno()
            sent = None
            if not transport.get_write_buffer_size():  # the headers go first
                # The thread has descriptors of its own, so that none is closed and reused under it.
                step = os.dup(sock), os.dup(file.fileno()), position, min(_STEP, end - position)
                sent = await asyncio.shield(self.run_in_executor(None, _send_and_close, *step))
            if sent == 0:  # the file has shrunk, and only a broken connection can still say so
                transport.abort()
            elif sent:
                position += sent
            elif not transport.is_closing():
                await self._writable(sock)
        return position - offset

    async def _writable(self, sock: int) -> None:
        copy = os.dup(sock)  # uvloop watches no descriptor that a transport owns
        ready = asyncio.Event()
        self.add_writer(copy, ready.set)
        timer = self.call_later(_LOOK_AGAIN, ready.set)
        try:
            await ready.wait()
        finally:
            timer.cancel()
            self.remove_writer(copy)
            os.close(copy)

"""Serves one game's files, from a folder or a zip, mending on the way what keeps games from loading."""

import asyncio
import contextlib
import posixpath
import re
from collections.abc import Generator, Iterator
from urllib.parse import quote

import brotli
from aiohttp import web

from ..library import page
from ..library.archive import PAGE_SUFFIXES, READ_ERRORS
from ..library.game import Game
from ..library.links import locate
from ..library.mending import mend
from ..library.source import Source, stamp
from .files import content_type, file_response

SHIM_URL = "/joinstick/shim.js"

_CHUNK = 256 << 10
_PAGE_HEAD = 1 << 20  # the part of a page that is mended; the rest is passed through
_MAX_MENDED_SCRIPT = 8 << 20
_MAX_UNPACKED = 2 << 30
_BROTLI_SIP = 32  # a few bytes can stand for 16 MB, and Debian 13's brotli cannot bound its output
_PRECOMPRESSED = re.compile(r"(.*\.(?:js|wasm|data|mem|symbols\.json))\.(br|gz)", re.I)


class GameFiles:
    def __init__(self, game: Game, source: Source, prefix: str) -> None:
        self.game, self.source = game, source
        self.prefix = prefix  # where the game's root is on its origin
        self._edition = stamp(game.path)

    def url(self, name: str) -> str:
        return f"{self.prefix}/{quote(name, errors='surrogateescape')}"

    async def respond(self, request: web.Request, path: str, origin: str) -> web.StreamResponse:
        if "Service-Worker" in request.headers:  # it would outlive the game, and serve pages with no shim
            raise web.HTTPNotFound
        try:
            return await self._respond(request, path, origin)
        except (ValueError, *READ_ERRORS):  # the stick was pulled, or the zip is damaged
            raise web.HTTPNotFound from None

    async def _respond(self, request: web.Request, path: str, origin: str) -> web.StreamResponse:
        name, size, is_folder = await asyncio.to_thread(self._find, path)
        query = f"?{request.rel_url.raw_query_string}".rstrip("?")
        # Relative addresses in a page or a module must start from where it really is.
        is_elsewhere = posixpath.dirname(name).casefold() != posixpath.dirname(path).casefold()
        if is_folder or (is_elsewhere and name.lower().endswith((*PAGE_SUFFIXES, ".js", ".mjs", ".css"))):
            raise web.HTTPFound(self.url(name) + query)

        kind = content_type(name)
        if name.lower().endswith(PAGE_SUFFIXES):
            head, charset = await asyncio.to_thread(self._page_head, name, origin)
            headers = {"Content-Type": f"text/html; charset={charset}", "Cache-Control": "no-store"}
            if size <= _PAGE_HEAD:
                return web.Response(body=head, headers=headers)
            return await _stream(
                request, web.StreamResponse(headers=headers), self._chunks(name, _PAGE_HEAD, size), head
            )
        if name in self.game.mended and kind == "text/javascript" and size <= _MAX_MENDED_SCRIPT:
            script = await asyncio.to_thread(self._mended, name, size, origin)
            return web.Response(body=script, headers={"Content-Type": kind, "Cache-Control": "no-cache"})

        headers = {"Content-Type": kind, "Cache-Control": "no-cache"}
        # Unity expects the server to name the encoding. Godot games that ship so unpack for themselves.
        if (packed := _PRECOMPRESSED.fullmatch(name)) and self.game.engine != "Godot":
            headers |= {"Content-Type": content_type(packed[1]), "Vary": "Accept-Encoding"}
            encoding = "br" if packed[2].lower() == "br" else "gzip"
            if encoding == "br" and not re.search(r"\bbr\b", request.headers.get("Accept-Encoding", "")):
                return await _stream(
                    request, web.StreamResponse(headers=headers), _unbrotli(self._chunks(name, 0, size))
                )
            headers["Content-Encoding"] = encoding
        if on_disk := self.source.on_disk(name):
            response = file_response(on_disk)
            response.headers.update(headers)
            return response
        return await self._from_zip(request, name, size, headers)

    def _find(self, path: str) -> tuple[str, int, bool]:
        name = locate(self.source, path, self.game.entry) if path else self.game.entry
        index = None if name else locate(self.source, f"{path}/", self.game.entry)
        if not (found := name or index):
            raise web.HTTPNotFound
        return found, self.source.size(found), index is not None

    def _mended(self, name: str, size: int, origin: str) -> bytes:
        return mend(self.source.read(name, size), origin, uses_sdk=self.game.kind == "joinstick")

    def _page_head(self, name: str, origin: str) -> tuple[bytes, str]:
        data = self._mended(name, _PAGE_HEAD, origin)
        stand_ins = {address: self.url(local) for address, local in self.game.stand_ins.items()}
        return page.inject(data, origin + SHIM_URL, stand_ins), page.charset(data)

    async def _from_zip(
        self, request: web.Request, name: str, size: int, headers: dict[str, str]
    ) -> web.StreamResponse:
        etag = self._edition.replace(" ", "-")
        response = web.StreamResponse(headers=headers | {"ETag": f'"{etag}"', "Accept-Ranges": "bytes"})
        if any(known.value == etag for known in request.if_none_match or ()):
            return web.Response(status=304, headers=response.headers)
        start, stop = 0, size
        if "Range" in request.headers and request.headers.get("If-Range", f'"{etag}"') == f'"{etag}"':
            with contextlib.suppress(ValueError):  # a range that cannot be read is ignored
                start, stop, _ = request.http_range.indices(size)
                if start >= stop:
                    raise web.HTTPRequestRangeNotSatisfiable(headers={"Content-Range": f"bytes */{size}"})
                response.set_status(206)
                response.headers["Content-Range"] = f"bytes {start}-{stop - 1}/{size}"
        response.content_length = stop - start
        return await _stream(request, response, self._chunks(name, start, stop))

    def _chunks(self, name: str, start: int, stop: int) -> Generator[bytes, None, None]:
        with self.source.open(name) as file:
            # A zip seeks by unpacking all that comes before, 16 MB at a time unless it is led.
            for offset in (*range(0, start, _CHUNK), start):
                file.seek(offset)
            while start < stop:
                if not (chunk := file.read(min(_CHUNK, stop - start))):
                    raise EOFError
                start += len(chunk)
                yield chunk


def _unbrotli(chunks: Iterator[bytes]) -> Generator[bytes, None, None]:
    decoder, ready, total = brotli.Decompressor(), bytearray(), 0
    for chunk in chunks:
        for at in range(0, len(chunk), _BROTLI_SIP):
            ready += decoder.process(chunk[at : at + _BROTLI_SIP])
            if len(ready) >= _CHUNK:
                total += len(ready)
                if total > _MAX_UNPACKED:
                    raise EOFError
                yield bytes(ready)
                ready.clear()
    while rest := decoder.process(b""):
        ready += rest
    yield bytes(ready)


async def _stream(
    request: web.Request, response: web.StreamResponse, chunks: Iterator[bytes], head: bytes = b""
) -> web.StreamResponse:
    try:
        await response.prepare(request)
        if request.method != "HEAD":
            await response.write(head)
            while (chunk := await asyncio.to_thread(next, chunks, None)) is not None:
                await response.write(chunk)
        await response.write_eof()
    except (ValueError, brotli.error, *READ_ERRORS):
        if request.transport:  # the headers are out, so only a broken connection can say that it failed
            request.transport.close()
    return response

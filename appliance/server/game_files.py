"""Serves one game's files, from a folder or a zip, mending on the way what keeps games from loading."""

import asyncio
import contextlib
import posixpath
import re
from collections.abc import Generator, Iterator
from itertools import chain
from urllib.parse import quote

import brotli
from aiohttp import web

from ..library import page
from ..library.archive import PAGE_SUFFIXES, READ_ERRORS
from ..library.game import Game
from ..library.links import locate
from ..library.mending import mend
from ..library.source import Source, fold, stamp
from .caching import NO_STORE, REVALIDATE, etag_of, is_known
from .files import content_type, read_or_stream
from .game_shim import SHIM_URL

_CHUNK = 256 << 10
_PAGE_HEAD = 1 << 20  # the part of a page that is mended; the rest is passed through
_MAX_MENDED_SCRIPT = 8 << 20
_MAX_UNPACKED = 2 << 30
_BROTLI_SIP = 32  # a few bytes can stand for 16 MB, and Debian 13's brotli cannot bound its output
_PRECOMPRESSED = re.compile(r"(.+)\.(br|gz)", re.I)

_Answer = tuple[web.StreamResponse, Iterator[bytes] | None]  # with the body, if that is yet to be read


class GameFiles:
    def __init__(self, game: Game, source: Source, prefix: str) -> None:
        self.game, self.source = game, source
        self.prefix = prefix  # where the game's root is on its origin
        self._etag = etag_of(stamp(game.path).encode())

    def url(self, name: str) -> str:
        return f"{self.prefix}/{quote(name, errors='surrogateescape')}"

    async def respond(self, request: web.Request, path: str, origin: str) -> web.StreamResponse:
        if "Service-Worker" in request.headers:  # it would outlive the game, and serve pages with no shim
            raise web.HTTPNotFound
        try:
            response, body = await asyncio.to_thread(self._answer, request, path, origin)
        except (ValueError, *READ_ERRORS):  # the stick was pulled, or the zip is damaged
            raise web.HTTPNotFound from None
        return await _stream(request, response, body) if body else response

    def _answer(self, request: web.Request, path: str, origin: str) -> _Answer:
        name, is_folder = self._find(path)
        # Relative addresses in a page or a module must start from where it really is.
        is_elsewhere = posixpath.dirname(name).casefold() != posixpath.dirname(path).casefold()
        if is_folder or (is_elsewhere and name.lower().endswith((*PAGE_SUFFIXES, ".js", ".mjs", ".css"))):
            raise web.HTTPFound(f"{self.url(name)}?{request.rel_url.raw_query_string}".rstrip("?"))
        kind, size = content_type(name), self.source.size(name)
        if name.lower().endswith(PAGE_SUFFIXES):
            return self._page(name, size, origin)
        if name in self.game.mended and kind == "text/javascript" and size <= _MAX_MENDED_SCRIPT:
            script = self._mended(name, size, origin)
            headers = _headers(kind, etag_of(script))
            if is_known(request, headers["ETag"]):
                return web.Response(status=304, headers=headers), None
            return web.Response(body=script, headers=headers), None

        # Unity expects the server to name the encoding. Other games that ask for a .gz unpack it themselves.
        packed = _PRECOMPRESSED.fullmatch(name)
        if not packed or (path.lower().endswith(packed[2].lower()) and not _is_unitys(packed[1], self.game)):
            return self._as_it_is(request, name, size, kind)
        kind, encoding = content_type(packed[1]), "br" if packed[2].lower() == "br" else "gzip"
        if encoding == "br" and not re.search(r"\bbr\b", request.headers.get("Accept-Encoding", "")):
            headers = {"Content-Type": kind, **NO_STORE}
            return web.StreamResponse(headers=headers), _unbrotli(self._chunks(name, 0, size))
        response, body = self._as_it_is(request, name, size, kind)
        response.headers.update({"Content-Encoding": encoding, "Vary": "Accept-Encoding"})
        return response, body

    def _find(self, path: str) -> tuple[str, bool]:
        """The file, and whether the path named its folder."""
        if not path:
            return self.game.entry, True
        # Some hosts answer for `game.wasm` with `game.wasm.gz`, so a build may have only that.
        for ending in ("", ".gz", ".br"):
            if name := locate(self.source, path + ending, self.game.entry):
                return name, False
        index = locate(self.source, f"{path}/", self.game.entry)
        if index and fold(index).split("/")[-2:-1] == fold(path).split("/")[-1:]:
            return index, True
        raise web.HTTPNotFound

    def _mended(self, name: str, size: int, origin: str) -> bytes:
        return mend(self.source.read(name, size), origin, uses_sdk=self.game.kind == "joinstick")

    def _page(self, name: str, size: int, origin: str) -> _Answer:
        data = self._mended(name, _PAGE_HEAD, origin)
        stand_ins = {address: self.url(local) for address, local in self.game.stand_ins.items()}
        head = page.inject(data, origin + SHIM_URL, stand_ins)
        headers = {"Content-Type": f"text/html; charset={page.charset(data)}", **NO_STORE}
        if size <= _PAGE_HEAD:
            return web.Response(body=head, headers=headers), None
        return web.StreamResponse(headers=headers), chain([head], self._chunks(name, _PAGE_HEAD, size))

    def _as_it_is(self, request: web.Request, name: str, size: int, kind: str) -> _Answer:
        if on_disk := self.source.on_disk(name):
            return read_or_stream(on_disk, request, kind), None
        headers = _headers(kind, self._etag) | {"Accept-Ranges": "bytes"}
        if is_known(request, headers["ETag"]):
            return web.Response(status=304, headers=headers), None
        status, start, stop = 200, 0, size
        if "Range" in request.headers and request.headers.get("If-Range") in (None, headers["ETag"]):
            with contextlib.suppress(ValueError):  # a range that cannot be read is ignored
                start, stop, _ = request.http_range.indices(size)
                if start >= stop:
                    raise web.HTTPRequestRangeNotSatisfiable(headers={"Content-Range": f"bytes */{size}"})
                status, headers["Content-Range"] = 206, f"bytes {start}-{stop - 1}/{size}"
        body = self._chunks(name, start, stop)
        if stop - start <= _CHUNK:
            return web.Response(status=status, body=b"".join(body), headers=headers), None
        return web.StreamResponse(
            status=status, headers=headers | {"Content-Length": str(stop - start)}
        ), body

    def _chunks(self, name: str, start: int, stop: int) -> Generator[bytes]:
        with self.source.open(name) as file:
            # A zip seeks by unpacking all that comes before, 16 MB at a time unless it is led.
            for offset in (*range(0, start, _CHUNK), start):
                file.seek(offset)
            while start < stop:
                if not (chunk := file.read(min(_CHUNK, stop - start))):
                    raise EOFError
                start += len(chunk)
                yield chunk


def _headers(kind: str, etag: str) -> dict[str, str]:
    return {"Content-Type": kind, "ETag": etag, **REVALIDATE}


def _is_unitys(name: str, game: Game) -> bool:
    return game.engine != "Godot" and name.lower().endswith(
        (".js", ".wasm", ".data", ".mem", ".symbols.json")
    )


def _unbrotli(chunks: Iterator[bytes]) -> Generator[bytes]:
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
    request: web.Request, response: web.StreamResponse, chunks: Iterator[bytes]
) -> web.StreamResponse:
    try:
        await response.prepare(request)
        if request.method != "HEAD":
            while (chunk := await asyncio.to_thread(next, chunks, None)) is not None:
                await response.write(chunk)
        await response.write_eof()
    except (ValueError, brotli.error, *READ_ERRORS):
        if request.transport:  # the headers are out, so only a broken connection can say that it failed
            request.transport.close()
    return response

"""Whether a browser may keep a reply, and whether it has it already."""

import zlib

from aiohttp import web

NO_STORE = {"Cache-Control": "no-store"}
REVALIDATE = {"Cache-Control": "no-cache"}


def etag_of(content: bytes) -> str:
    return f'"{zlib.crc32(content):x}-{len(content):x}"'


def is_known(request: web.BaseRequest, etag: str) -> bool:
    """`etag` has its quotes, so it matches only a whole entry of the list, weak or not."""
    return etag in request.headers.get("If-None-Match", "")

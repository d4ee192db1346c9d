"""Our own pages and scripts, compressed once and then served from memory."""

import gzip
from functools import cache
from os.path import isfile
from pathlib import Path

from aiohttp import web

from .caching import REVALIDATE, etag_of, is_known
from .files import file_response, inside, utf8_content_type

WEB = Path(__file__).resolve().parent.parent / "web"
# Games import the SDKs, and draw QR codes and faces, from other origins, isolated ones included.
SHARED = {"Access-Control-Allow-Origin": "*", "Cross-Origin-Resource-Policy": "cross-origin"}


@cache
def _text(path: Path) -> tuple[bytes, bytes, str]:
    data = path.read_bytes()
    return data, gzip.compress(data, 6, mtime=0), etag_of(data)


def asset(request: web.Request, relative: str, root: Path = WEB) -> web.StreamResponse:
    found = inside(root, relative)
    if found is None or not isfile(found):
        raise web.HTTPNotFound
    path, kind = Path(found), utf8_content_type(found)
    response: web.StreamResponse
    if kind.startswith(("text/", "image/svg")):
        plain, packed, etag = _text(path)
        headers = {"Content-Type": kind, "ETag": f"W/{etag}", "Vary": "Accept-Encoding", **REVALIDATE}
        if is_known(request, etag):
            response = web.Response(status=304, headers=headers)
        elif "gzip" in request.headers.get("Accept-Encoding", ""):
            response = web.Response(body=packed, headers=headers | {"Content-Encoding": "gzip"})
        else:
            response = web.Response(body=plain, headers=headers)
    else:
        response = file_response(path, kind)
    response.headers.update(SHARED)
    return response

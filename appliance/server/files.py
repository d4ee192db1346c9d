"""Files from a folder: streamed, with Range and ETag, and never from outside it."""

import asyncio
import mimetypes
import os
from io import FileIO
from os.path import isdir, isfile
from pathlib import Path

from aiohttp import web

from ..library.source import leads_through_link
from .caching import REVALIDATE, is_known

# Python's own table alone, so that the answer does not depend on the machine's /etc/mime.types.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".ts": "text/plain",
    ".md": "text/markdown",
    ".map": "application/json",
    ".xml": "application/xml",
    ".webp": "image/webp",
    ".ico": "image/x-icon",
    ".ogg": "audio/ogg",
    ".oga": "audio/ogg",
    ".opus": "audio/ogg",
    ".wav": "audio/wav",
    ".flac": "audio/flac",
    ".m4a": "audio/mp4",
    ".weba": "audio/webm",
    ".m4v": "video/mp4",
    ".ogv": "video/ogg",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".ttf": "font/ttf",
    ".otf": "font/otf",
    ".glb": "model/gltf-binary",
    ".gltf": "model/gltf+json",
}
_SMALL = 1 << 17


def content_type(name: str) -> str:
    """With no charset."""
    return _TYPES.get("." + name.rpartition(".")[2].lower(), "application/octet-stream")


def utf8_content_type(name: str) -> str:
    kind = content_type(name)
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


def inside(root: Path, relative: str) -> str | None:
    """The path of a name below `root`, unless it is hidden or a link leads out of the folder."""
    if "/." in f"/{relative}":
        return None
    path = f"{root}/{relative}"
    if not leads_through_link(root, relative):
        return path
    try:
        top, path = os.path.realpath(root).rstrip("/"), os.path.realpath(path, strict=True)
    except (OSError, ValueError):  # absent, or a loop of links
        return None
    return path if f"{path}/".startswith(f"{top}/") and "/." not in path[len(top) :] else None


def file_response(path: str | Path, kind: str) -> web.FileResponse:
    return web.FileResponse(path, headers={"Content-Type": kind, **REVALIDATE})


def read_or_stream(path: str, request: web.BaseRequest, kind: str) -> web.StreamResponse:
    """For a worker thread. A small file is read there and then, which saves three more trips to one."""
    with FileIO(path) as file:
        found = os.fstat(file.fileno())
        if found.st_size > _SMALL or "Range" in request.headers:
            return file_response(path, kind)
        etag = f'"{found.st_mtime_ns:x}-{found.st_size:x}"'  # the same as FileResponse's
        headers = {"Content-Type": kind, "ETag": etag, "Accept-Ranges": "bytes", **REVALIDATE}
        if is_known(request, etag):
            return web.Response(status=304, headers=headers)
        return web.Response(body=file.readall(), headers=headers)


def _respond(root: Path, request: web.Request) -> web.StreamResponse | None:
    name = request.path + ("index.html" if request.path.endswith("/") else "")
    path = inside(root, name.lstrip("/"))
    if path and isfile(path):
        return read_or_stream(path, request, utf8_content_type(name))
    if path and isdir(path):
        # One leading slash only, since `//host` would send the browser to another site.
        location, query = request.rel_url.raw_path.lstrip("/"), request.rel_url.raw_query_string
        return web.Response(status=301, headers={"Location": f"/{location}/{'?' if query else ''}{query}"})
    return None


async def from_folder(root: Path, request: web.Request) -> web.StreamResponse | None:
    try:
        return await asyncio.get_running_loop().run_in_executor(None, _respond, root, request)
    except PermissionError:
        raise web.HTTPForbidden from None
    except FileNotFoundError:  # it went between the look and the read
        return None

"""Files from a folder: streamed, with Range and ETag, and never from outside it."""

import asyncio
import mimetypes
from pathlib import Path, PurePosixPath

from aiohttp import web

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


def content_type(name: str) -> str:
    """With no charset."""
    return _TYPES.get(PurePosixPath(name).suffix.lower(), "application/octet-stream")


def utf8_content_type(name: str) -> str:
    kind = content_type(name)
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


def inside(root: Path, relative: str) -> Path | None:
    """The real path of what exists below `root`, unless it is hidden or a link leads out of the folder."""
    if any(part.startswith(".") for part in relative.split("/")):
        return None
    try:
        root = root.resolve()
        path = (root / relative.lstrip("/")).resolve(strict=True)
        return None if any(part.startswith(".") for part in path.relative_to(root).parts) else path
    except (OSError, ValueError, RuntimeError):  # absent, outside, or a loop of links
        return None


def file_response(path: Path, kind: str | None = None) -> web.FileResponse:
    headers = {"Content-Type": kind or content_type(path.name), "Cache-Control": "no-cache"}
    return web.FileResponse(path, headers=headers)


def _find(root: Path, url_path: str) -> tuple[Path | None, bool]:
    """The file, and whether the URL named its folder."""
    path = inside(root, url_path)
    is_folder = path is not None and path.is_dir()
    if is_folder:
        path = inside(root, f"{url_path}/index.html")
    return (path if path and path.is_file() else None), is_folder


async def from_folder(root: Path, request: web.Request) -> web.StreamResponse | None:
    path, is_folder = await asyncio.to_thread(_find, root, request.path)
    if is_folder and not request.path.endswith("/"):
        # One leading slash only, since `//host` would send the browser to another site.
        location, query = request.rel_url.raw_path.lstrip("/"), request.rel_url.raw_query_string
        raise web.HTTPMovedPermanently(f"/{location}/{'?' if query else ''}{query}")
    if path is None:
        return None
    return file_response(path, utf8_content_type("index.html" if is_folder else request.path))

"""From an address in a page to a file of the game."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from appliance.library.source import Source, fold


def is_outside(address: str) -> bool:
    return re.match(r"(?i)(?:https?:)?//", address) is not None


def locate(source: Source, path: str, entry: str) -> str | None:
    """The file for a request's path.

    A root-absolute path was written for a server whose root was the entry page's folder or one above
    it, or that had the game under a name of its own (`/my-game/assets/…`, as on GitHub Pages).
    """
    path = path.lstrip("/")
    if not path or path.endswith("/"):
        path += "index.html"
    return next(filter(None, map(source.find, _places(source, path, entry))), None)


def _places(source: Source, path: str, entry: str) -> Iterator[str]:
    yield path
    roots = [posixpath.dirname(entry)]
    while roots[-1]:
        roots.append(posixpath.dirname(roots[-1]))
    yield from (posixpath.join(root, path) for root in roots[:-1])
    yield posixpath.join(roots[0], "public", path)  # where bundlers' dev servers look
    first, _, rest = path.partition("/")
    # Without this check, a missing `levels/map.json` would be answered with some other `map.json`.
    if rest and not any(fold(first) == fold(name) for root in roots for name in source.entries(root)):
        yield posixpath.join(roots[0], rest)


def follow(source: Source, address: str, referrer: str, entry: str) -> str | None:
    """The file that `address` means when it is written in the file `referrer`."""
    if is_outside(address):
        return None
    path = unquote(re.split(r"[?#]", address)[0])
    whole = posixpath.normpath(posixpath.join("/", posixpath.dirname(referrer), path))
    return locate(source, whole + "/" * path.endswith("/"), entry)

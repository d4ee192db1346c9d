"""From one thing in a games folder to the games that it holds."""

import contextlib
import posixpath
import re
from itertools import islice
from pathlib import Path

from appliance import ini
from appliance.library import controls, cover, entry, mending, native
from appliance.library.archive import PAGE_SUFFIXES, READ_ERRORS, open_source
from appliance.library.game import Game, GameError, Reading, slug, tidy
from appliance.library.manifest import Manifest, parse
from appliance.library.source import Source, Watched, stamp

_MAX_STAMPS = 16  # for a game that works; one with a problem is watched more closely
_UNPACK = "Only zips play as they are. Unpack it on a computer and copy the folder instead."
_WEB_BUILD = "This is not a web game. Look for its web (HTML5) build."
_NOT_PLAYABLE = dict.fromkeys((".rar", ".7z", ".tar", ".gz", ".tgz"), _UNPACK)
_NOT_PLAYABLE |= dict.fromkeys((".exe", ".apk", ".dmg", ".swf", ".jar", ".p8", ".sb3"), _WEB_BUILD)


def read(path: Path) -> Reading:
    reading = Reading(str(path), [], {str(path): stamp(str(path))})
    try:
        if path.is_dir() or (path.is_file() and path.suffix.lower() in (".zip", *PAGE_SUFFIXES)):
            with contextlib.closing(open_source(path)) as source:
                _read_files(path, Watched(source), reading)
        elif path.suffix.lower() in _NOT_PLAYABLE:
            raise GameError(_NOT_PLAYABLE[path.suffix.lower()])
        else:
            reading.games = native.recognise(path, None)
    except GameError as error:
        reading.games = [unplayable(path, str(error))]
    except READ_ERRORS:
        reading.games = [unplayable(path, f"{tidy(path.name)} cannot be read. Download or copy it again.")]
        if path.suffix.lower() != ".zip":
            reading.stamps[str(path)] = "unread"  # mending its permissions changes no stamp
    reading.stamps |= {name: stamp(name) for game in reading.games for name in game.watch}
    return reading


def unplayable(path: Path, problem: str | None) -> Game:
    name = path.name if path.is_dir() else path.stem
    return Game(id=slug(name), title=cover.title_of("", name), path=str(path), problem=problem)


def _read_files(path: Path, source: Watched, reading: Reading) -> None:
    try:
        top = _unwrapped(source)
        manifest = _manifest(source, top, path)
        natives = native.recognise(path, manifest.text("command")) if path.is_dir() else []
        reading.games = natives or [_web_game(path, source, top, manifest)]
        for game in natives if len(natives) == 1 else []:
            _describe(game, source, manifest)
    finally:
        works = reading.games and not any(game.problem for game in reading.games)
        reading.stamps |= dict(islice(source.stamps.items(), _MAX_STAMPS if works else None))


def _unwrapped(source: Source) -> str:
    """The first folder that holds more than one other folder."""
    top = ""
    while list((entries := source.entries(top)).values()) == [True] and top.count("/") < 8:
        top = posixpath.join(top, *entries)
    return top


def _manifest(source: Source, folder: str, path: Path) -> Manifest:
    # Notepad adds .txt, and Explorer hides it.
    for name in ("game.ini", "game.ini.txt", *([f"{path.stem}.ini"] if path.is_file() else [])):
        if found := source.find(posixpath.join(folder, name)):
            return parse(source.read(found, ini.MAX_BYTES + 1), found)
    return Manifest(name="")


def _named_file(source: Source, manifest: Manifest, key: str) -> str | None:
    if (name := manifest.text(key)) is None:
        return None
    found = source.find(posixpath.join(posixpath.dirname(manifest.name), name.lstrip("/")))
    if not found:
        manifest.blame(key, f'there is no file "{tidy(name)}" in the game')
    return found


def _web_game(path: Path, source: Source, top: str, manifest: Manifest) -> Game:
    if path.suffix.lower() in PAGE_SUFFIXES and path.is_file():
        start = entry.load(source, path.resolve().name)
    elif named := _named_file(source, manifest, "entry"):
        start = entry.load(source, named)
    else:
        start = entry.choose(source, top)
    folder = posixpath.dirname(start.name)
    if not manifest.name:
        manifest = _manifest(source, folder, path)

    game = unplayable(path, start.problem)
    game.entry, game.stand_ins = start.name, start.stand_ins
    game.mended = [name for name, text in start.code.own.items() if mending.is_needed(text)]
    game.title = cover.title_of(start.page.title, game.title)
    game.cover = cover.find_picture(source, start.name, start.page)
    game.key_target, game.click_target = manifest.text("key_target"), manifest.text("click_target")
    game.reads = re.findall(r"[^,\s]+", manifest.text("reads") or "")
    if pad := _named_file(source, manifest, "pad"):
        game.pad = posixpath.relpath(f"/{pad}", f"/{folder}")
    if manifest.kind == "gamenight":
        game.problem = "game.ini says kind = gamenight. Add a line with the command that starts the game."
    else:
        controls.work_out(game, source, start, manifest)
    _describe(game, source, manifest)
    if start.lost and not (game.problem or game.note):
        game.notes = (_lost_script(start.lost[0]),)
    return game


def _lost_script(address: str) -> str:
    if address.endswith("socket.io/socket.io.js"):  # no file: a Node.js server makes it up
        return "It talks to a server of its own, which does not run here. Only its offline modes can work."
    return f"Its script {tidy(address)} is missing. If the game does not start, copy that in."


def _describe(game: Game, source: Source, manifest: Manifest) -> None:
    game.title = tidy(manifest.text("title") or "") or game.title
    game.players = manifest.players or game.players
    if picture := _named_file(source, manifest, "cover"):
        if picture.lower().endswith(cover.PICTURE_SUFFIXES) and source.size(picture) <= cover.MAX_PICTURE:
            game.cover = picture
        else:
            manifest.blame(
                "cover", f"a cover is a PNG, JPEG, WebP, GIF or SVG of up to {cover.MAX_PICTURE >> 20} MB"
            )
    game.notes = manifest.report()

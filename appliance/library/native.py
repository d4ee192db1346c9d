"""Recognises GameNight games: `.love` files, shelf.json, gamenight.json and `command` in game.ini.

A game's `path` is all that it will see of the card, and its `cwd` is relative to that.
"""

import os
import re
import shlex
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from appliance.library import native_json
from appliance.library.game import Game, GameError, Players, slug, tidy
from appliance.library.native_json import CatalogueEntry, ShelfEntry

SHELF = "shelf.json"
CATALOGUE = "gamenight.json"
MOST_LUA_BYTES = 64 << 20

_INTERPRETER = re.compile(r"(?:python|lua|luajit|ruby|perl)[\d.]*|node|nodejs|sh|bash")
_SCRIPT_SUFFIXES = (".py", ".lua", ".rb", ".pl", ".js", ".mjs", ".cjs", ".sh")


def recognise(path: Path, command: str | None) -> list[Game]:
    """The GameNight games that one entry of a games folder holds; none if it is something else."""
    if path.name == SHELF:
        return _unplaced_entries(path)
    if command:
        return [_described(path, _split(command))]
    if (path / SHELF).is_file():
        return [_from_shelf(entry, path, path) for entry in native_json.read_shelf(path / SHELF)]
    if listed := _listed_beside(path):
        return listed
    if _is_love(path.name) and path.is_file():
        return [_described(path, ["love", path.name])]
    if not path.is_dir() or (path / "index.html").exists():
        return []
    if (path / CATALOGUE).is_file():
        return [_described(path, None)]
    return [_described(path, command) for command in _love_commands(path)]


def _is_love(name: str) -> bool:
    return name.lower().endswith(".love") and not name.startswith(".")


def _love_commands(folder: Path) -> list[list[str]]:
    if (folder / "main.lua").is_file():
        return [["love", "."]]
    return [["love", name] for name in sorted(filter(_is_love, os.listdir(folder)))]  # noqa: PTH208


def _split(command: str) -> list[str]:
    """As typed in Notepad: a backslash parts folders, and an apostrophe is a letter."""
    words = shlex.shlex(command.translate(str.maketrans("\\“”", '/""')), posix=True)
    words.whitespace_split, words.quotes, words.commenters = True, '"', ""
    try:
        parts = list(words)
    except ValueError:
        raise GameError("The command in game.ini opens a quote and never closes it.") from None
    return ["love", *parts] if parts and _is_love(parts[0]) else parts


def _relative(command: list[str], folder: Path, cwd: str) -> list[str]:
    """The sandbox shows a game's folder at another path."""
    return [
        f"./{os.path.relpath(word, folder / cwd)}" if Path(word).is_relative_to(folder) else word
        for word in command
    ]


def _new_game(path: Path, name: str, title: str) -> Game:
    game = Game(id=slug(name), title=tidy(title), path=str(path), kind="gamenight", players=Players(1, 4))
    game.needs_local, game.native_id = True, game.id
    game.watch = [str(path.parent / SHELF)]
    return game


def _described(path: Path, command: list[str] | None) -> Game:
    """A game that a catalogue entry may describe: gamenight.json, or NAME.json beside NAME.love."""
    folder = path if path.is_dir() else path.parent
    archive = next((word for word in command or () if _is_love(word)), None)
    # A pack picks its game by this name, so the "(1)" of a second download must go.
    name = re.sub(r" \(\d+\)$", "", Path(archive).stem) if archive else path.name
    game = _new_game(path, name, name.replace("-", " ").replace("_", " ").title())
    descriptions = [folder / f"{name}.json"] * bool(archive) + [path / CATALOGUE]
    game.watch += map(str, descriptions)
    if description := next((file for file in descriptions if file.is_file()), None):
        entry = native_json.read_catalogue(description)
        native_json.describe(game, entry, folder)
        command = command or _catalogue_command(entry, game, folder)
    game.command = _relative(command or [], folder, game.cwd)
    game.problem = game.problem or _problem(game, folder)
    return game


def _catalogue_command(entry: CatalogueEntry, game: Game, folder: Path) -> list[str]:
    linux = entry.downloads.get("linux")
    if linux and linux.entrypoint and not _is_love(linux.entrypoint):
        program = Path(linux.entrypoint)
        if linux.runtime is None:
            return [f"./{program}"]
        game.cwd = str(program.parent)
        own = folder / linux.runtime.entrypoint
        runtime = os.path.relpath(own, folder / game.cwd) if own.is_file() else own.name
        argument = "." if linux.runtime.argument == "game_directory" else program.name
        return ["love" if linux.runtime.id.startswith("love") else runtime, argument]
    # An archive for Windows or macOS is the same portable file.
    named = [["love", each.entrypoint] for each in entry.downloads.values() if _is_love(each.entrypoint)]
    present = [command for command in named if (folder / command[1]).is_file()]
    return next(iter(present + _love_commands(folder)), [])


def _home_of(entry: ShelfEntry, games: Path) -> Path | None:
    """The one entry of the games folder that a line of its shelf.json starts, if there is one."""
    launch = entry.launch
    for word in (".", launch.command, *launch.args) if launch else ():
        assert launch
        target = Path(os.path.normpath(games / launch.cwd / word))
        if games in target.parents and os.path.exists(target):  # noqa: PTH110 - a word may be any text
            return games / target.relative_to(games).parts[0]
    return None


def _listed_beside(path: Path) -> list[Game]:
    try:
        entries = native_json.read_shelf(path.parent / SHELF) if (path.parent / SHELF).is_file() else []
    except GameError:
        return []  # it is reported once, as the problem of shelf.json itself
    return [
        _from_shelf(entry, path.parent, path) for entry in entries if _home_of(entry, path.parent) == path
    ]


def _unplaced_entries(shelf: Path) -> list[Game]:
    games = []
    for entry in native_json.read_shelf(shelf):
        if _home_of(entry, shelf.parent) is None:
            games.append(game := _new_game(shelf, entry.id, entry.title))
            game.problem = "shelf.json launches nothing in the games folder for it. Copy the game there."
    return games


def _from_shelf(entry: ShelfEntry, base: Path, path: Path) -> Game:
    game = _new_game(path, entry.id, entry.title)
    game.watch.append(str(base / SHELF))
    native_json.describe(game, entry, base)
    folder = path if path.is_dir() else path.parent
    if launch := entry.launch:
        cwd = Path(os.path.normpath(base / launch.cwd))
        game.command, game.env = [launch.command, *launch.args], launch.env
        if cwd == path.parent != folder:  # the games folder is out of its sight, so it starts in its own
            game.command = [re.sub(rf"^(\./)?{re.escape(path.name)}(?=/|$)", ".", w) for w in game.command]
        else:
            game.cwd = os.path.relpath(cwd, folder)
        game.command = _relative(game.command, folder, game.cwd)
    game.problem = game.problem or _problem(game, folder)
    return game


def _problem(game: Game, folder: Path) -> str | None:
    if not game.command:
        return "Nothing says how to start it on Linux. Add `command = ...` to its game.ini."
    if any("\0" in text for text in (*game.command, game.cwd, *game.env, *game.env.values())):
        return "Its command holds a character that no command can."
    cwd, program = Path(os.path.normpath(folder / game.cwd)), game.command[0]
    if not cwd.is_relative_to(folder) or not cwd.is_dir():
        return f"It starts in {tidy(game.cwd)}, which is not one of its own folders."
    if program.lower().endswith((".exe", ".bat", ".app")):
        return f"{tidy(program)} is not a Linux program. Get the game's Linux build."
    for name in _own_files(game.command):
        game.watch.append(str(cwd / name))
        if not (cwd / name).is_file():
            return f"{tidy(name)} is missing from its folder."
    if program == "love" and len(game.command) > 1 and not game.command[1].startswith("-"):
        game.watch.append(str(cwd / game.command[1]))
        return _love_problem(cwd / game.command[1])
    return None


def _own_files(command: list[str]) -> list[str]:
    """The words that must be files of the game. After most options, a word may mean anything."""
    program, *arguments = command
    files = [program] if "/" in program else []
    first = next((word for word in arguments if word != "-u"), "")
    if _INTERPRETER.fullmatch(Path(program).name) and first.endswith(_SCRIPT_SUFFIXES):
        files.append(first)
    return [name for name in files if not name.startswith(("/", "-"))]


def _love_problem(source: Path) -> str | None:
    """An ordinary LÖVE game would open its window, and then ignore every phone."""
    try:
        if any(b"GAMENIGHT" in lua for lua in _lua_files(source)):
            return None
    except FileNotFoundError:
        return f"{tidy(source.name)} is missing from its folder."
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return f"{tidy(source.name)} is damaged. Copy it again."
    return "This LÖVE game was not made for GameNight, so phones cannot control it."


def _lua_files(source: Path) -> Iterator[bytes]:
    if source.is_dir():
        yield from (
            file.read_bytes() for file in source.rglob("*.lua") if file.stat().st_size < MOST_LUA_BYTES
        )
        return
    with zipfile.ZipFile(source) as archive:
        lua = [member for member in archive.infolist() if member.filename.endswith(".lua")]
        if sum(member.file_size for member in lua) > MOST_LUA_BYTES:
            raise GameError(f"{tidy(source.name)} unpacks to more than {MOST_LUA_BYTES >> 20} MB of Lua.")
        yield from map(archive.read, lua)

"""A game that arrives from the page: one file, or a folder of them."""

import re
from contextlib import closing
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from ..library.archive import MAX_FILES
from ..library.catalog import BUNDLED, Catalog
from ..library.game import Game, slug, tidy
from ..library.reader import Reader
from ..library.source import is_litter
from . import staging
from .errors import AdminError, Conflict
from .staging import Readable, Staging

FOLDER = "games"  # in the data folder
_LONGEST_STEM = 50  # an id is made from the start of a name, and the number must be in it


class Upload(Struct):
    name: str
    files: list[tuple[str, Annotated[int, Meta(ge=0)]]]  # path in the folder ("" for a lone file), size
    replace: str | None = None  # the id of the game that the owner means it to replace

    @property
    def size(self) -> int:
        return sum(size for _, size in self.files)

    @property
    def is_file(self) -> bool:
        return self.files[0][0] == ""


def is_bundled(game: Game) -> bool:
    return Path(game.path).parent == BUNDLED


def is_uploaded(game: Game, catalog: Catalog) -> bool:
    return catalog.uploads in Path(game.path).parents


def entry_of(game: Game, catalog: Catalog) -> str:
    """The name of an uploaded game's file or folder."""
    assert catalog.uploads
    return Path(game.path).relative_to(catalog.uploads).parts[0]


def games_in(name: str, catalog: Catalog) -> list[Game]:
    """Those in the uploaded file or folder of that name."""
    inside = f"{catalog.uploads}/{name}/"
    return [game for game in catalog.games.values() if f"{game.path}/".startswith(inside)]


def companions(game: Game, catalog: Catalog) -> list[Game]:
    """The others in the same upload, as in a GameNight shelf. They come and go with it."""
    others = catalog.games.values() if game.kind == "gamenight" else ()
    return [other for other in others if other.path == game.path and other.id != game.id]


def _stem(name: str, is_file: bool) -> str:
    return Path(name).stem if is_file else name


def stored_name(upload: Upload, catalog: Catalog) -> str:
    """A new version takes the old one's name, and with that its id, its port and so its saves."""
    if upload.replace is None:
        return upload.name
    old = catalog.games.get(upload.replace)
    if old is None or is_bundled(old):
        raise Conflict("That game cannot be replaced: it is built in, or has gone.")
    path = Path(old.path)
    return _stem(path.name, path.is_file()) + (Path(upload.name).suffix if upload.is_file else "")


def check(upload: Upload, catalog: Catalog, data: Path) -> None:
    """All that can be refused before a byte is sent."""
    if not upload.files:
        raise AdminError(f"{upload.name} is empty.")
    if len(upload.files) > MAX_FILES:
        raise AdminError(f"{upload.name} holds more than {MAX_FILES:,} files.")
    if len(staging.parts_of(upload.name)) > 1 or is_litter(upload.name):
        raise AdminError(f"{upload.name} is a hidden or system file, not a game.")
    for path, _ in upload.files[upload.is_file and len(upload.files) == 1 :]:
        staging.parts_of(path)
    stored_name(upload, catalog)
    staging.check_room(data, upload.size, len(upload.files))


def namesake(upload: Upload, catalog: Catalog) -> Game | None:
    """The game that this would replace, as far as its name tells."""
    game = catalog.games.get(slug(_stem(upload.name, upload.is_file)))
    if game and not is_bundled(game):
        return game
    return next(iter(games_in(upload.name, catalog)), None)


def free_name(upload: Upload, catalog: Catalog) -> str:
    """One under which it can stand beside its namesake."""
    stem = _stem(upload.name, upload.is_file)
    suffix = upload.name.removeprefix(stem)
    stem = stem[:_LONGEST_STEM]
    names = (f"{stem} {number}{suffix}" for number in range(2, len(catalog.games) + 3))
    return next((name for name in names if not namesake(Upload(name, upload.files), catalog)), upload.name)


def receive(upload: Upload, body: Readable, catalog: Catalog, data: Path) -> list[Game]:
    """Returns once it is on the card, with the games in it: none for a quiz pack or the like."""
    check(upload, catalog, data)
    name = f"{FOLDER}/{stored_name(upload, catalog)}"
    with Staging(data) as stage:
        for path, size in upload.files:
            stage.add_file(f"{name}/{path}" if path else name, body, size)
        with closing(Reader().read_all([str(stage.folder.absolute() / name)])) as readings:
            games = [game for reading in readings for game in reading.games]
        if games and all(game.problem for game in games):
            why = re.sub(f"^{re.escape(tidy(Path(name).name))} ", "It ", games[0].problem or "")
            raise AdminError(f"{upload.name} was not added. {why}")
        ids = {game.id for game in games} | {upload.replace}
        own = [game for game in catalog.games.values() if not is_bundled(game)]
        paths = {game.path for game in own if game.id in ids} | {str((data / name).absolute())}
        old = [game for game in own if game.path in paths]
        if upload.replace and not games:
            raise AdminError(f"{upload.name} is not a game, so nothing was replaced.")
        if old and not upload.replace:
            raise Conflict(f"{old[0].title} is on the shelf already. Use its Replace button.")
        for game in old:
            if is_uploaded(game, catalog) and game.id not in ids and companions(game, catalog):
                raise Conflict(f"That would remove {game.title} too, which was uploaded with it.")
        drop = [f"{FOLDER}/{entry_of(game, catalog)}" for game in old if is_uploaded(game, catalog)]
        stage.commit([name], drop)
    staging.finish(data)
    return games

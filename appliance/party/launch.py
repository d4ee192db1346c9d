"""One run of one game."""

import secrets

from msgspec import Struct, field


class Card(Struct, frozen=True):
    """As much of a game as a party needs to know."""

    id: str
    title: str
    kind: str


class Stage(Struct, frozen=True):
    """Where the screen finds a game that is ready to be loaded."""

    port: int | None  # None is the launcher's own origin
    path: str
    pad_page: str | None = None
    native: bool = False


class Launch(Struct):
    game: Card
    tag: str = field(default_factory=lambda: secrets.token_hex(16))
    stage: Stage | None = None


class LaunchError(Exception):
    """A game cannot start. The message is shown on the shelf."""

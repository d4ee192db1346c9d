"""Joinstick appliance: a party console whose gamepads are phones."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .server.embed import attach
else:

    def __getattr__(name: str) -> object:
        """Loads the server only for those who use it: the display and the network set-up do not."""
        if name != "attach":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .server.embed import attach

        return attach


__all__ = ["attach"]

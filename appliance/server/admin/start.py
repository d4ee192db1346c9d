"""What the admin page left for the server's next start."""

import asyncio
import logging
from pathlib import Path

from ...admin import helpers, settings
from ...admin.errors import AdminError
from ..box import Box

log = logging.getLogger(__name__)


def catch_up(box: Box, card: Path) -> list[asyncio.Task[None]]:
    data = box.store.folder
    try:
        settings.drop_overruled(card)
        if data and (data / "restored").exists():
            from ...admin import backup

            for wish in settings.restarts_for(backup.hand_on_settings(data, card)):
                helpers.wish(box.options.helpers, wish)
            return [asyncio.create_task(_hand_on_saves(box, data))]
    except (OSError, AdminError) as error:
        log.warning("cannot store the settings: %s", error)
    return []


async def _hand_on_saves(box: Box, data: Path) -> None:
    from ...admin import backup, saves

    try:
        await asyncio.to_thread(backup.hand_on_saves, data, saves.of(data, box.options.helpers))
    except (OSError, AdminError) as error:
        log.warning("cannot restore the saves: %s", error)
        box.board.notice("restore", "Games' saves are not restored yet. Restart the box to try again.")

"""What can be on a screen, as plain values. layout.py turns them into pixels."""

from dataclasses import dataclass

from appliance.status import Notice, Status, Table, Wifi


@dataclass(frozen=True)
class MessagePage:
    title: str
    text: str
    name = "message"


@dataclass(frozen=True)
class TroublePage:
    notice: Notice
    name = "trouble"


@dataclass(frozen=True)
class WifiPage:
    wifi: Wifi
    name = "wifi"


@dataclass(frozen=True)
class JoinPage:
    table: Table
    name = "join"


@dataclass(frozen=True)
class GamePage:
    table: Table
    name = "game"


@dataclass(frozen=True)
class TvPage:
    address: str
    wifi: Wifi | None
    name = "tv"


Page = MessagePage | TroublePage | WifiPage | JoinPage | GamePage | TvPage

STARTING = MessagePage("Joinstick", "Starting…")
KEEP_HOLDING = MessagePage("Power off?", "Keep holding the button.")
POWERING_OFF = MessagePage("Goodbye", "Wait ten seconds, then unplug.")


def identity(page: Page) -> tuple[str, str]:
    """What stays the same about a page while its contents change."""
    match page:
        case JoinPage(table) | GamePage(table):
            return page.name, table.code
        case TroublePage(notice):
            return page.name, notice.id
    return page.name, ""


def of(status: Status) -> list[Page]:
    """The server's pages, in the order in which a guest needs them."""
    pages: list[Page] = [WifiPage(status.wifi)] if status.wifi else []
    for table in status.tables:
        pages.append(JoinPage(table))
        if table.game:
            pages.append(GamePage(table))
    return [*pages, TvPage(status.address, status.wifi)]


def typed(url: str) -> str:
    """An address without what browsers add by themselves."""
    return url.removeprefix("http://").removesuffix(":80")

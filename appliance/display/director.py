"""Chooses the page that is needed now. No I/O: every method is told the time, in seconds."""

from appliance.display import layout, pages
from appliance.display.pages import Page
from appliance.status import Notice, Status

TURN = 8.0  # long enough to raise a phone and scan
CHOSEN = 30.0  # how long a page stays after a press of the button
FIRST_START = 90.0  # how long the server may take to appear
RESTART = 5.0
DIM_AFTER = 300.0
MOVE_EVERY = 60.0

SERVER_DOWN = Notice("server", "The server is not running. If this stays, switch the box off and on again.")


class Director:
    def __init__(self, height: int, now: float) -> None:
        self.height = height
        self.status: Status | None = None
        self.page: Page = pages.STARTING
        self._sheet = 0
        self._shows_a_join = False
        self.pages: list[Page] = [pages.STARTING]
        self._own: tuple[Notice, ...] = ()
        self._server_due: float | None = now + FIRST_START  # None: it is up, or has been given up on
        self._turn_at = now + TURN
        self._chosen_until = now
        self._started = self._news_at = now

    @property
    def sheet(self) -> layout.Sheet:
        sheets = layout.sheets(self.page, self.height)
        return sheets[min(self._sheet, len(sheets) - 1)]

    @property
    def notices(self) -> list[Notice]:
        down = [SERVER_DOWN] if self.status is None and self._server_due is None else []
        heard = self.status.notices if self.status else ()
        # The server passes on some of the faults that this process finds by itself.
        by_text = {notice.text: notice for notice in (*down, *self._own, *heard)}
        return list(by_text.values())

    def is_dim(self, now: float) -> bool:
        return now - self._news_at >= DIM_AFTER

    def step(self, now: float) -> int:
        """Counts the moves that spread the wear over the panel."""
        return int((now - self._started) // MOVE_EVERY)

    def hear(self, status: Status | None, now: float) -> None:
        """The server's state, or None when the server has gone."""
        if status != self.status:
            self.status = status
            self._server_due = None if status else now + RESTART
            self._rearrange(now)

    def report(self, notices: tuple[Notice, ...], now: float) -> None:
        """The faults that this process has found."""
        if notices != self._own:
            self._own = notices
            self._rearrange(now)

    def press(self, now: float) -> None:
        if not self.is_dim(now):  # the first press only wakes the screen
            self._turn(self.pages, now)
        self._news_at = now
        self._turn_at = self._chosen_until = now + CHOSEN

    def tick(self, now: float) -> None:
        if self._server_due is not None and now >= self._server_due:
            self._server_due = None
            self._rearrange(now)
        if now >= self._turn_at:
            # After one guest has joined, the next one needs the Wi-Fi.
            wifi: list[Page] = [
                page for page in self.pages if self._shows_a_join and isinstance(page, pages.WifiPage)
            ]
            self._turn(wifi or [page for page in self.pages if self._is_needed(page)], now)

    def _is_needed(self, page: Page) -> bool:
        """A box that has its screen need not say how to get one, except on request."""
        tables = self.status.tables if self.status else ()
        return not (isinstance(page, pages.TvPage) and any(table.has_screen for table in tables))

    def _show(self, page: Page, now: float, sheet: int = 0) -> None:
        self.page, self._sheet, self._turn_at = page, sheet, now + TURN
        self._shows_a_join = False

    def _turn(self, among: list[Page], now: float) -> None:
        if self._sheet + 1 < len(layout.sheets(self.page, self.height)):
            self._show(self.page, now, self._sheet + 1)
            return
        wanted, after = set(among), self.pages.index(self.page) + 1
        self._show(next(page for page in self.pages[after:] + self.pages if page in wanted), now)

    def _rearrange(self, now: float) -> None:
        before = {pages.identity(page): page for page in self.pages}
        self.pages = [pages.TroublePage(notice) for notice in self.notices]
        if self.status:
            self.pages += pages.of(self.status)
        elif self._server_due is not None:
            self.pages.append(pages.STARTING)
        self._news_at = now

        here = pages.identity(self.page)
        current = next((page for page in self.pages if pages.identity(page) == here), None)
        news = next((page for page in self.pages if _is_news(page, before.get(pages.identity(page)))), None)
        if current and (news in (None, current) or now < self._chosen_until):
            self.page = current
        else:
            self._chosen_until = now
            self._show(news or self.pages[0], now)
            self._shows_a_join = isinstance(news, pages.JoinPage)


def _is_news(page: Page, before: Page | None) -> bool:
    match page, before:
        case pages.JoinPage(table), pages.JoinPage(earlier):
            return table.players > earlier.players
        case pages.GamePage(table), pages.GamePage(earlier):
            return table.game != earlier.game
    return before is None

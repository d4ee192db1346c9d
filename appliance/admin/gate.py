"""Who is signed in, and how fast a password may be guessed. No I/O: the time is passed in."""

import secrets
import unicodedata
from collections import deque

WINDOW = 60.0
GUESSES_PER_ADDRESS = 5
GUESSES_IN_ALL = 100  # a guest can take another address
IDLE_SESSION = 12 * 3600.0
TICKET_LASTS = 60.0
_MOST_SESSIONS = 32
# TextEdit curls quotes and joins dashes as they are typed. A password field does not.
_AS_TYPED = str.maketrans(dict.fromkeys("‘’‚", "'") | dict.fromkeys("“”„«»", '"') | {"—": "--", "…": "..."})


def _plain(password: str) -> bytes:
    return unicodedata.normalize("NFC", password.strip()).translate(_AS_TYPED).encode()


class Gate:
    def __init__(self) -> None:
        self._misses: deque[tuple[float, str]] = deque()
        self._sessions: dict[str, float] = {}  # token -> when it was last used
        self._ticket: tuple[str, float] | None = None

    def may_guess(self, address: str, now: float) -> bool:
        while self._misses and now - self._misses[0][0] >= WINDOW:
            self._misses.popleft()
        own = sum(who == address for _, who in self._misses)
        return own < GUESSES_PER_ADDRESS and len(self._misses) < GUESSES_IN_ALL

    def sign_in(self, typed: str, password: str, address: str, now: float) -> str | None:
        """A new token, if the password is right."""
        if not (_plain(password) and secrets.compare_digest(_plain(typed), _plain(password))):
            self._misses.append((now, address))
            return None
        if len(self._sessions) >= _MOST_SESSIONS:
            del self._sessions[min(self._sessions, key=self._sessions.__getitem__)]
        token = secrets.token_urlsafe(32)
        self._sessions[token] = now
        return token

    def admits(self, token: str, now: float) -> bool:
        if token not in self._sessions or now - self._sessions[token] >= IDLE_SESSION:
            return False
        self._sessions[token] = now
        return True

    def sign_out(self, token: str) -> None:
        self._sessions.pop(token, None)

    def sign_out_all_but(self, token: str) -> None:
        self._sessions = {known: used for known, used in self._sessions.items() if known == token}

    def issue_ticket(self, now: float) -> str:
        """A browser streams a download to disk only from a plain link, which can carry no header."""
        self._ticket = secrets.token_urlsafe(32), now
        return self._ticket[0]

    def redeem(self, ticket: str, now: float) -> bool:
        if self._ticket is None or not secrets.compare_digest(ascii(ticket), ascii(self._ticket[0])):
            return False
        issued, self._ticket = self._ticket[1], None
        return now - issued < TICKET_LASTS

"""All parties: the home party, those that further screens start, and their storage."""

from collections.abc import Iterator
from typing import Protocol

from ..relay.relay import Relay
from . import records
from .launch import Card, Launch
from .party import Party
from .profiles import Documents, Profiles

# A screen that has just claimed a party, or is reloading, is not connected yet but still has it.
SCREEN_RETURNS = 5.0


class Games(Protocol):
    """Starting takes time: it ends later, in `party.staged` or `party.fail`."""

    def card(self, game_id: str) -> Card | None: ...

    def start(self, party: Party, launch: Launch) -> None: ...

    def stop(self, launch: Launch) -> None: ...


class Parties:
    def __init__(self, relay: Relay, documents: Documents, games: Games, boot: str) -> None:
        self.relay = relay
        self.games = games
        self.profiles = Profiles(documents)
        self.home: Party | None = None
        self._all: list[Party] = []
        self._documents = documents
        self._boot = boot
        self._is_open = False

    def __iter__(self) -> Iterator[Party]:
        """The home party comes first."""
        return iter(self._all)

    def open(self, with_home: bool) -> None:
        stored = self._documents.read("parties", records.Records)
        for each in stored.parties if stored else ():
            assert stored
            is_home = with_home and each.code == stored.home
            if is_home or stored.boot == self._boot:
                party = self._add(each.code, each.key, f"restored {each.code}")
                records.restore(party, each, stored.boot == self._boot)
                self.home = party if is_home else self.home
        if with_home and self.home is None:
            self.home = self._add(self.relay.new_code(), None, "home")
        self._all.sort(key=lambda party: party is not self.home)
        self._is_open = True
        self.changed()

    def close(self) -> None:
        """From here on nothing is stored, so that the server's own shutdown does not count as news."""
        self._is_open = False

    def by_key(self, key: str | None) -> Party | None:
        return next((party for party in self._all if key and party.key == key), None)

    def has_screen(self, party: Party) -> bool:
        recently = party.key is not None and self.relay.now - party.shelf.host_left_at < SCREEN_RETURNS
        return party.shelf.host is not None or recently

    def start_another(self, address: str) -> Party:
        self.relay.check_room_for(address)
        return self._add(self.relay.new_code(), None, address)

    def remove(self, party: Party) -> None:
        self._all.remove(party)
        self.relay.close_table(party)
        self.changed()

    def changed(self) -> None:
        if self._is_open:
            home = self.home.code if self.home else None
            stored = records.Records(self._boot, home, [records.record(party) for party in self._all])
            self._documents.save("parties", stored)
            self.relay.changed()

    def _add(self, code: str, key: str | None, address: str) -> Party:
        party = Party(self, code, key)
        self._all.append(party)
        self.relay.open_table(party, address)
        if key:
            self.relay.tags[key] = party
        return party

"""A game's settings and its players' saved data: checked, kept, and told to the game."""

from collections.abc import Callable, Collection
from typing import Any

import msgspec

from appliance.gamenight.messages import Refused, SavePlayerData, Spec, Value

MOST_SETTINGS = 256
LARGEST_SAVE = 64 * 1024


class PlayerRecord(msgspec.Struct, omit_defaults=True):
    values: dict[str, Value] = {}
    data: str = "null"  # as JSON text, so that no game's nesting can make the record unreadable
    revision: int = 0


class Record(msgspec.Struct):
    """All that is stored for one game. Values are only those that somebody chose."""

    values: dict[str, Value] = {}
    players: dict[str, PlayerRecord] = {}


class Settings:
    def __init__(self, game: str, record: Record, send: Callable[[dict[str, Any]], None]) -> None:
        self.record = record
        self.unsaved = False
        self.specs: dict[str, Spec] = {}
        self._game = game
        self._send = send

    def value(self, spec: Spec, player: str | None = None) -> Value:
        chosen = self.record.players.get(player or "") if spec.scope == "player" else self.record
        return chosen.values.get(spec.key, spec.default) if chosen else spec.default

    def declare(self, specs: list[Spec], players: Collection[str]) -> None:
        by_key = {spec.key: spec for spec in specs}
        if len(specs) > MOST_SETTINGS:
            raise Refused(f"a game may have {MOST_SETTINGS} settings")
        if len(by_key) < len(specs):
            raise Refused("two settings have the same key")
        for spec in specs:
            if not spec.allows(spec.default):
                raise Refused(f"the default of {spec.key} is not one of its values")
        self.specs = by_key
        self.record.values = self._legal(self.record.values, personal=False)
        for player in self.record.players.values():
            player.values = self._legal(player.values, personal=True)
        for key, value in self.record.values.items():
            if value != by_key[key].default:
                self._send_value(key)
        for player_id in players:
            self._send_values_of(player_id)

    def change(self, key: str, value: Value, player: str | None = None) -> None:
        """Sets a setting of the party's, or of one player's."""
        if not self._legal({key: value}, personal=player is not None):
            raise Refused(f"{key} is not a setting that can take this value")
        if value == self.value(self.specs[key], player):
            return
        self.unsaved = True
        if player is None:
            self.record.values[key] = value
            self._send_value(key)
        else:
            self._record_of(player).values[key] = value
            self._send_values_of(player)

    def save_data(self, save: SavePlayerData) -> None:
        data = msgspec.json.encode(save.data)
        if len(data) > LARGEST_SAVE:
            raise Refused("a player's data may be 64 KB")
        record = self._record_of(save.player_id)
        if save.expected_revision in (None, record.revision):
            record.data = data.decode()
            record.revision += 1
            self.unsaved = True
        # A stale save is answered with the data that stands, since an `error` could end the game.
        self._send_data_of(save.player_id)

    def introduce(self, players: Collection[str]) -> None:
        """What follows each list of players."""
        for player in players:
            self._send_values_of(player)
            self._send_data_of(player)

    def _legal(self, values: dict[str, Value], personal: bool) -> dict[str, Value]:
        return {
            key: value
            for key, value in values.items()
            if (spec := self.specs.get(key)) and (spec.scope == "player") == personal and spec.allows(value)
        }

    def _record_of(self, player: str) -> PlayerRecord:
        return self.record.players.setdefault(player, PlayerRecord())

    def _send_value(self, key: str) -> None:
        self._tell("setting_changed", key=key, value=self.record.values[key])

    def _send_values_of(self, player: str) -> None:
        values = {key: self.value(spec, player) for key, spec in self.specs.items() if spec.scope == "player"}
        if values:
            self._tell("player_settings", player_id=player, values=values)

    def _send_data_of(self, player: str) -> None:
        record = self.record.players.get(player)
        if record and record.revision:
            self._tell(
                "player_data", player_id=player, data=msgspec.Raw(record.data), revision=record.revision
            )

    def _tell(self, kind: str, **fields: Any) -> None:
        self._send({"type": kind, "game": self._game, **fields})

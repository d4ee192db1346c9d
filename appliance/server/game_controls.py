"""A game's controls as its shim gets them, and the remaps that are made on the sofa."""

from typing import Annotated, Literal
from weakref import WeakKeyDictionary

import msgspec
from aiohttp import web

from ..library.catalog import Catalog
from ..library.engines import LAUNCH_BUTTONS
from ..library.game import CONTROLS, MAX_LABEL, MAX_PLAYERS, Game, KeyMap, Players
from ..library.keys import CODES
from ..party.party import Party
from .bodies import read_json
from .box import Box
from .caching import NO_STORE


class Remap(msgspec.Struct):
    kind: Literal["keyboard", "gamepad"]
    maps: Annotated[list[KeyMap], msgspec.Meta(min_length=1, max_length=MAX_PLAYERS)]

    def __post_init__(self) -> None:
        for key_map in self.maps:
            if not {*key_map.keys, *key_map.labels} <= set(CONTROLS):
                raise ValueError(f"the controls are {', '.join(CONTROLS)}")
            if not all(len(codes) <= 4 and set(codes) <= CODES for codes in key_map.keys.values()):
                raise ValueError("a control has up to 4 keys, each a KeyboardEvent.code or Click")
            if any(len(label) > MAX_LABEL for label in key_map.labels.values()):
                raise ValueError(f"a label has up to {MAX_LABEL} characters")


class Remaps:
    def __init__(self, box: Box, catalog: Catalog) -> None:
        self._box, self._catalog = box, catalog
        self._saved = box.store.read("remaps", dict[str, Remap]) or {}
        # Behind --public-url anybody can be a screen, so a remap is that party's alone.
        self._of_party: WeakKeyDictionary[Party, dict[str, Remap]] = WeakKeyDictionary()

    def players(self, game: Game) -> Players:
        remap = self._saved.get(game.id)
        return Players(min(game.players.min, len(remap.maps)), len(remap.maps)) if remap else game.players

    def add_routes(self, app: web.Application) -> None:
        for method in ("GET", "PUT", "DELETE"):
            app.router.add_route(method, "/api/games/{id}/controls", self._for_screen)

    async def for_launch(self, request: web.Request) -> web.Response:
        tag = request.query.get("tag")
        party = next((p for p in self._box.parties if p.launch and p.launch.tag == tag), None)
        if not (party and party.launch and (game := self._catalog.games.get(party.launch.game.id))):
            raise web.HTTPNotFound
        return self._controls(party, game)

    async def _for_screen(self, request: web.Request) -> web.Response:
        party = self._box.parties.by_key(request.headers.get("X-Screen-Key"))
        game = self._catalog.games.get(request.match_info["id"])
        if not (party and party.launch and game and party.launch.game.id == game.id):
            raise web.HTTPForbidden(text="Only the screen that is playing a game may change its controls.")
        return await self.edit(request, game, party)

    async def edit(self, request: web.Request, game: Game, party: Party | None) -> web.Response:
        """With no party, the owner is asking."""
        if request.method == "PUT":
            if not game.maps:
                raise web.HTTPBadRequest(text="This game sets its own controls.")
            await self._change(game, await read_json(request, Remap), party)
        elif request.method == "DELETE":
            await self._change(game, None, party)
        return self._controls(party, game)

    async def _change(self, game: Game, remap: Remap | None, by: Party | None) -> None:
        is_shared = self._remaps(by) is self._saved
        for remaps in (self._saved, *self._of_party.values()) if is_shared else (self._remaps(by),):
            if remap:
                remaps[game.id] = remap
            else:
                remaps.pop(game.id, None)
        for party in self._box.parties:
            if (is_shared or party is by) and party.launch and party.launch.game.id == game.id:
                party.remaps_made += 1
                party.sync()
        if is_shared:
            self._box.store.save("remaps", self._saved)
            await self._box.store.flush()

    def _remaps(self, party: Party | None) -> dict[str, Remap]:
        if party and self._box.options.public_url:
            return self._of_party.setdefault(party, dict(self._saved))
        return self._saved

    def _controls(self, party: Party | None, game: Game) -> web.Response:
        remap = self._remaps(party).get(game.id) if game.maps else None
        controls = {
            "kind": remap.kind if remap else game.kind,
            "maps": remap.maps if remap else game.maps,
            "either_stick": not remap and game.either_stick,
            "launch_button": LAUNCH_BUTTONS.get(game.engine or ""),
            "key_target": game.key_target,
            "click_target": game.click_target,
        }
        return web.Response(
            body=msgspec.json.encode(controls), content_type="application/json", headers=NO_STORE
        )

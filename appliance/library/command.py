"""`joinstick games`: the shelf as the server would see it."""

import argparse
import json
import sys
from pathlib import Path

import msgspec

from appliance.library.catalog import BUNDLED, Catalog
from appliance.library.game import Game, KeyMap, tidy

_SHOWN = ("id", "title", "kind", "players", "problem", "note", "needs_local", "path", "entry", "engine")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="joinstick games", description="List games with their keys and problems."
    )
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="a games folder (default: the bundled games, and those on the card or in ./games)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    args = parser.parse_args(argv)
    if args.folder and not args.folder.is_dir():
        parser.error(f"{args.folder} is not a folder; name the folder that the games are in")

    catalog = Catalog(
        [args.folder] if args.folder else [BUNDLED, Path("/boot/firmware/games"), Path("games")]
    )
    for _ in catalog.scan():
        pass
    games = list(catalog.games.values())
    if args.json:
        fields = (*_SHOWN, "maps", "maps_from")
        print(
            json.dumps(
                [{name: msgspec.to_builtins(getattr(g, name)) for name in fields} for g in games], indent=2
            )
        )
    else:
        text = "\n".join(map(_describe, games)) or "No games found."
        print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
    return 0


def _describe(game: Game) -> str:
    low, high = game.players.min, game.players.max
    facts = [game.kind, f"{low}-{high} players" if low < high else f"{high} player{'s' * (high > 1)}"]
    facts += filter(None, [game.engine, "HDMI screen only" * game.needs_local])
    if game.problem:
        lines = [f"{game.id}: {game.title}", f"problem: {game.problem}"]
    else:
        lines = [f"{game.id}: {game.title} ({', '.join(facts)})"]
        if game.entry:
            lines.append(f"page: {tidy(game.entry, 200)}")
        if game.kind == "keyboard":
            lines += [
                f"player {n} ({game.maps_from}): {_keys(keys)}" for n, keys in enumerate(game.maps, start=1)
            ]
        elif game.kind == "gamepad":
            lines.append(f"each player: {_keys(game.maps[0])}")
    return "\n    ".join(lines + ([f"note: {game.note}"] if game.note else []))


def _keys(key_map: KeyMap) -> str:
    return " ".join(
        control
        + (f"={'+'.join(code.removeprefix('Key') for code in codes)}" if codes else "")
        + (f"({key_map.labels[control]})" if control in key_map.labels else "")
        for control, codes in key_map.keys.items()
    )

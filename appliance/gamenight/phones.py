"""What phones show during a GameNight game: the gamepad, and the game's settings."""

from collections.abc import Collection

from appliance.gamenight.messages import Spec
from appliance.gamenight.settings import Settings
from appliance.party.options import Option
from appliance.relay.layout import Button, Layout

COMPUTERS = "computers"
MOST_OPTIONS = 32
MOST_CHOICES = 100
LONGEST_TEXT = 200

# A game does not say which controls it reads, so a pad has them all, and the rarer ones are pills in
# its top bar. Back is on every pad already. The pad draws these four arrows as one d-pad.
_PILLS = {"ls": "LS", "start": "Start", "rs": "RS"}
_ARROWS = {"left": "◀", "right": "▶", "up": "▲", "down": "▼"}
LAYOUT = Layout(
    stick="dual",
    buttons=(
        Button("a", "A", color="#3ddc97"),
        Button("x", "X", color="#3aa0ff"),
        Button("b", "B", color="#ff5a5f"),
        Button("y", "Y", color="#ffc93c"),
        *(Button(name, name.upper()) for name in ("lt", "lb", "rb", "rt")),
        *(Button(name, label) for name, label in _ARROWS.items()),
        *(Button(name, label, system=True) for name, label in _PILLS.items()),
    ),
    arrangement="diamond",
)
LEFT_OUT = "Restart to join in", Layout(stick="none", buttons=())


def shown(settings: Settings) -> dict[str, Spec]:
    """By option key. Settings that no phone could show keep their defaults, or the game's own menu."""
    fitting = [
        spec
        for spec in settings.specs.values()
        if len(choices := spec.options or []) <= MOST_CHOICES
        and all(len(text) <= LONGEST_TEXT for text in (f"game.{spec.key}", *choices))
    ]
    return {f"game.{spec.key}": spec for spec in fitting[: MOST_OPTIONS - 1]}


def options(settings: Settings, players: Collection[str], computers: int, free_seats: int) -> list[Option]:
    listed = [
        Option(
            key,
            spec.label[:LONGEST_TEXT],
            spec.kind,
            settings.value(spec),
            spec.min,
            spec.max,
            spec.options,
            spec.description and spec.description[:LONGEST_TEXT],
            spec.scope,
            {player: settings.value(spec, player) for player in players} if spec.scope == "player" else None,
        )
        for key, spec in shown(settings).items()
    ]
    if free_seats:
        about = "They take the empty seats. Some games need a restart for it."
        value = min(computers, free_seats)
        listed.insert(0, Option(COMPUTERS, "Computer players", "number", value, 0, free_seats, None, about))
    return listed

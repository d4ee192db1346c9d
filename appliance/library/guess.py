"""From the keys that a game names to a pad for each of up to four players."""

import re
from collections import Counter
from dataclasses import dataclass, field

from appliance.library.evidence import Key
from appliance.library.game import DIRECTIONS, FACE_BUTTONS, SYSTEM_BUTTONS, KeyMap
from appliance.library.keys import CLICK, CLUSTERS, distance

_MAX_PLAYERS = 4
_AXES = (("up", "down"), ("left", "right"))
_PILL_KEYS = ("Enter", CLICK, "Digit1", "Digit2", "Escape")
_PILL_ROLES = ("Start", "Restart", "Pause")
_NEVER = ("F", "Caps", "Page", "Home", "End", "Insert", "Delete", "Backspace")
_PART_OF_WASD = ({"KeyW", "KeyS"}, {"KeyW", "KeyA", "KeyD"})
_SHOTS = ("Fire", "Attack")
_DIAMOND = {"down": "↓", "left": "←", "right": "→", "up": "↑"}
_USUAL_ACTIONS = ("Space", "KeyZ", "KeyX", "KeyC", "ShiftLeft", "KeyE")


@dataclass
class _Player:
    stick: dict[str, str]
    number: int | None  # if the game's own words say which player this is
    actions: list[str] = field(default_factory=list)


def guess(used: dict[str, Key], clicks: bool, likely_stick: dict[str, str]) -> list[KeyMap]:
    """`likely_stick` is for a game in whose scripts no direction keys were found."""
    sticks = _sticks(used)
    sticks = [stick for stick in sticks if not all(used[code].aims for code in stick.values())] or sticks
    taken = {code for stick in sticks or [likely_stick] for code in stick.values()}
    players = _players(sticks, used) or [_Player(likely_stick, None)]
    others = [code for code in used if code not in taken and _is_wanted(code, used[code])]
    pills = [code for code in others if _is_pill(code, used, players)] + [CLICK] * clicks
    actions = sorted(set(others) - set(pills), key=lambda code: _action_rank(code, used[code]))
    for code in actions:
        rivals = [other for other in actions if other != code and used[other].role == used[code].role]
        for player in _owners(code, players, rivals, used):
            same = player.actions if code == "Space" else (*player.actions, *player.stick.values())
            if not any(_are_twins(code, other, used) for other in same):
                player.actions.append(code)
    pills.sort(
        key=lambda code: (code not in _PILL_KEYS[:2], code in ("Escape", "Digit0"), code != "Enter", code)
    )
    return [_key_map(player, pills, used) for player in players]


def _sticks(used: dict[str, Key]) -> list[dict[str, str]]:
    sticks: list[dict[str, str]] = []
    free = set(used)
    whole_first = sorted(
        CLUSTERS.items(), key=lambda item: item[0] != "arrows" and not set(item[1].values()) <= free
    )
    for name, cluster in whole_first:
        stick = {way: code for way, code in cluster.items() if code in free}
        if name == "numpad" and "Numpad2" in free:
            stick["down"] = "Numpad2"
        if _is_stick(name, stick, sticks, used):
            sticks.append(stick)
            free -= set(stick.values())
    # What is left may steer under no known pattern, as Q/A against P/L.
    steering = sorted((c for c in free if used[c].role in DIRECTIONS), key=lambda code: used[code].places[:1])
    loose: list[dict[str, str]] = []
    for code in steering:
        way, number = str(used[code].role), _number([code], used)
        fits = (s for s in loose if way not in s and _may_share(number, _number(list(s.values()), used)))
        if (home := next(fits, None)) is None:
            loose.append(home := {})
        home[way] = code
    return sticks + [stick for stick in loose if _axes(stick)]


def _may_share(player: int | None, other: int | None) -> bool:
    return player is None or other in (player, None)


def _axes(stick: dict[str, str]) -> set[tuple[str, str]]:
    return {axis for axis in _AXES if all(way in stick for way in axis)}


def _is_stick(name: str, stick: dict[str, str], earlier: list[dict[str, str]], used: dict[str, Key]) -> bool:
    if sum(used[code].role in _SHOTS for code in stick.values()) >= 3:
        return False  # the second stick of a twin-stick shooter, which becomes four buttons
    if name == "arrows":
        return bool(stick)
    agreeing = sum(used[code].role == way for way, code in stick.items())
    twinned = sum(_are_twins(code, CLUSTERS["arrows"][way], used) for way, code in stick.items())
    if name == "wasd" and twinned:
        return True
    if not _axes(stick):
        return False
    if agreeing >= 2 or twinned >= 2:
        return True
    if sum(used[code].role not in (None, *DIRECTIONS) for code in stick.values()) > len(stick) / 2:
        return False
    # A game of paddles, or one with no ducking, may still use all four arrows.
    mirrors = not earlier or _axes(stick) >= _axes(earlier[0]) or set(stick.values()) in _PART_OF_WASD
    return (len(stick) == 4 and name in ("wasd", "ijkl", "numpad")) or (name in ("wasd", "ijkl") and mirrors)


def _players(sticks: list[dict[str, str]], used: dict[str, Key]) -> list[_Player]:
    """Two sticks are often one player's, who may use either."""
    players: list[_Player] = []
    for stick in sticks:
        new = _Player(stick, _number(list(stick.values()), used))
        if not any(_is_same_player(new, player, used) for player in players):
            players.append(new)
    players.sort(key=lambda player: _typical_place(player, used))
    players.sort(key=lambda player: player.number or (1.5 if len(players) == 2 else _MAX_PLAYERS + 1))
    return players[:_MAX_PLAYERS]


def _typical_place(player: _Player, used: dict[str, Key]) -> tuple[int, int]:
    """Scripts tend to deal with player 1 first."""
    places = sorted(place for code in player.stick.values() for place in used[code].places)
    return places[len(places) // 2] if places else (0, 0)


def _number(codes: list[str], used: dict[str, Key]) -> int | None:
    votes = sum((used[code].owners for code in codes), Counter[int]())
    return votes.most_common(1)[0][0] if votes else None


def _is_same_player(one: _Player, other: _Player, used: dict[str, Key]) -> bool:
    if one.number and other.number and one.number != other.number:
        return False
    shared = one.stick.keys() & other.stick.keys()
    twins = sum(_are_twins(one.stick[way], other.stick[way], used) for way in shared)
    return twins >= min(2, len(shared)) > 0


def _are_twins(one: str, other: str, used: dict[str, Key]) -> bool:
    if one not in used or other not in used:
        return False
    return other in used[one].twins or bool(used[one].effects & used[other].effects)


def _is_wanted(code: str, key: Key) -> bool:
    is_everyday = code in ("Space", "Enter")
    return is_everyday or (key.role != "ignore" and not code.startswith(_NEVER))


def _is_pill(code: str, used: dict[str, Key], players: list[_Player]) -> bool:
    key = used[code]
    if code == "Space":  # where it also starts the game, it is still the main button
        return set(key.roles) == {"Restart"} and key.count == 1
    if key.owners and len(players) > 1 and key.role not in _PILL_ROLES:
        return False
    if key.role and key.role not in _PILL_ROLES:
        return code == "Escape"
    return code in _PILL_KEYS or key.role in _PILL_ROLES or code in ("KeyP", "KeyR")


def _action_rank(code: str, key: Key) -> tuple[bool, bool, int, int, str]:
    usual = _USUAL_ACTIONS.index(code) if code in _USUAL_ACTIONS else len(_USUAL_ACTIONS)
    return code.startswith("Digit"), key.role is None and code != "Space", usual, -key.count, code


def _owners(code: str, players: list[_Player], rivals: list[str], used: dict[str, Key]) -> list[_Player]:
    """`rivals` are the keys that do the same, perhaps for another player. In doubt, everybody gets it."""
    if (number := _number([code], used)) and (named := [p for p in players if p.number == number]):
        return named
    if (role := used[code].role) in _SHOTS:  # whoever has that on the stick is not meant
        players = [p for p in players if role not in _stick_buttons(p.stick, used).values()] or players
    if len(players) == 1 or not rivals or used[code].role in _PILL_ROLES:
        return players
    # Two people at one keyboard each have the keys on their own side.
    on_the_left = [p for p in players if all(map(_is_left_hand, p.stick.values()))]
    if len(players) == 2 and len(on_the_left) == 1:
        on_the_right = [p for p in players if p is not on_the_left[0]]
        sides = {_is_left_hand(other) for other in (code, *rivals) if other != "Space"}
        if code == "Space" and len(sides) == 1:
            return on_the_right if True in sides else on_the_left
        if code != "Space" and (len(sides) == 2 or "Space" in rivals):
            return on_the_left if _is_left_hand(code) else on_the_right
        return players
    if code == "Space":
        return players
    return [min(players, key=lambda p: min(distance(code, other) for other in p.stick.values()))]


def _is_left_hand(code: str) -> bool:
    return (
        re.fullmatch(r"Key[QWERTASDFGZXCVB]|Digit[1-5]|Tab|Backquote|(?:Shift|Control|Alt)Left", code)
        is not None
    )


def _stick_buttons(stick: dict[str, str], used: dict[str, Key]) -> dict[str, str]:
    """Up and down are awkward to hit while running, so a jump or a blow there gets a button too."""
    codes = [stick[way] for way in ("up", "down") if stick.get(way) in used]
    return {code: role for code in codes for role in (*_SHOTS, "Jump") if used[code].roles[role]}


def _aiming_keys(actions: list[str]) -> dict[str, str]:
    """A player's second set of directions, labelled, in the order in which a diamond of buttons is filled."""
    cluster = next((keys for keys in CLUSTERS.values() if set(keys.values()) <= set(actions)), None)
    return {cluster[way]: label for way, label in _DIAMOND.items()} if cluster else {}


def _key_map(player: _Player, pills: list[str], used: dict[str, Key]) -> KeyMap:
    stick, actions = dict(player.stick), list(player.actions)
    if any(code.startswith("Arrow") for code in stick.values()):
        stick = CLUSTERS["arrows"]  # menus use the ones that play does not
    on_stick = _stick_buttons(stick, used)
    actions[:0] = [code for code, role in on_stick.items() if all(used[c].role != role for c in actions)]
    aiming = _aiming_keys([c for c in actions if c in used and (used[c].aims or used[c].role in _SHOTS)])
    actions = [*aiming, *(code for code in actions if code not in aiming)]
    if not actions and CLICK in pills and not stick:
        actions, pills = [CLICK], [code for code in pills if code != CLICK]
    key_map = KeyMap({way: [code] for way, code in stick.items()})
    spill = pills[len(SYSTEM_BUTTONS) :]
    buttons = [*zip(FACE_BUTTONS, actions + spill, strict=False), *zip(SYSTEM_BUTTONS, pills, strict=False)]
    for control, code in buttons:
        key_map.keys[control] = [code]
        role = used[code].role if code in used else None
        if label := aiming.get(code) or on_stick.get(code):
            key_map.labels[control] = label
        elif role and role[0].isupper() and not code.startswith(("Digit", "Arrow")):
            key_map.labels[control] = role
    return key_map

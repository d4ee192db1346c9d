import pytest

LAPS = {"key": "laps", "label": "Laps", "kind": "number", "default": 3.0, "min": 1, "max": 9, "scope": None}
FOG = {"key": "fog", "label": "Fog", "kind": "toggle", "default": False, "description": "Hides the track"}
TRACK = {"key": "track", "label": "Track", "kind": "choice", "default": "Moon", "options": ["Moon", "Mars"]}
INVERT = {"key": "invert", "label": "Invert", "kind": "toggle", "default": False, "scope": "player"}


def declared(night, *specs):
    game = night.play()
    game.say("declare_settings", settings=specs or [LAPS, FOG, TRACK])
    night.wait(0.2)
    return game


def changes(game):
    return [(message["key"], message["value"]) for message in game.all("setting_changed")]


def shown(phone):
    return {option["label"]: option["value"] for option in phone.party["options"]}


def test_the_leader_changes_settings_on_the_phone(night):
    ana, bo = night.phone("Ana"), night.phone("Bo")
    game = declared(night)
    assert shown(ana) == {"Computer players": 0, "Laps": 3, "Fog": False, "Track": "Moon"}
    bo.do("option", key="game.fog", value=True)
    for _ in range(2):
        ana.do("option", key="game.track", value="Mars")
    night.wait(0.2)
    assert game.all("setting_changed") == [
        {"type": "setting_changed", "game": "moon-tag", "key": "track", "value": "Mars"}
    ]
    assert shown(ana)["Track"] == "Mars"


def test_a_games_own_change_is_echoed_and_shown(night):
    ana = night.phone("Ana")
    game = declared(night)
    game.say("set_setting", key="laps", value=5.0, game="another")
    night.wait(0.2)
    assert b'"value":5}' in b"".join(game.raw)
    assert shown(ana)["Laps"] == 5


@pytest.mark.parametrize(
    ("key", "value"),
    [("laps", 0), ("laps", 10), ("laps", True), ("laps", "3"), ("fog", 1), ("track", "Venus"), ("none", 1)],
)
def test_a_wrong_value_changes_nothing(night, key, value):
    ana = night.phone("Ana")
    game = declared(night)
    ana.do("option", key=f"game.{key}", value=value)
    assert game.news() == []
    game.say("set_setting", key=key, value=value)
    assert game.news() == ["error"]
    assert night.record.values == {}


@pytest.mark.parametrize(
    "specs", [[FOG, FOG], [FOG, LAPS | {"default": 10}], [FOG | {"default": 0}], [TRACK | {"options": []}]]
)
def test_a_bad_declaration_is_rejected_whole(night, specs):
    ana = night.phone("Ana")
    game = declared(night, TRACK)
    game.say("declare_settings", settings=specs)
    night.wait(0.2)
    assert game.news() == ["error"]
    assert list(shown(ana)) == ["Computer players", "Track"]


def test_a_relaunch_replays_only_legal_values_that_differ_from_the_default(night):
    night.phone("Ana")
    game = declared(night)
    for key, value in (("laps", 8), ("fog", True), ("fog", False), ("track", "Mars")):
        game.say("set_setting", key=key, value=value)
    game = night.play()
    assert changes(game) == []
    game.say("declare_settings", settings=[LAPS | {"max": 5}, FOG, TRACK])
    assert changes(game) == [("track", "Mars")]


def test_settings_that_no_phone_can_show_do_not_hide_the_others(night):
    ana = night.phone("Ana")
    many = [FOG | {"key": f"k{n}", "label": f"{n} " + "long " * 99} for n in range(40)]
    declared(night, FOG | {"key": "k" * 300}, TRACK | {"options": ["Moon", "x" * 300]}, *many)
    assert len(ana.party["options"]) == 32


def test_each_player_has_their_own_player_settings(night):
    ana, bo = night.phone("Ana"), night.phone("Bo")
    game = declared(night, INVERT, LAPS)
    assert game.news() == ["player_settings"] * 2
    bo.do("option", key="game.invert", value=True)
    night.wait(0.2)
    assert bo.party["options"][1]["values"] == {ana.id: False, bo.id: True}
    game.say("set_player_setting", player_id=ana.id, key="laps", value=4)
    game.say("set_setting", key="invert", value=True)
    assert game.news() == ["player_settings", "error", "error"]
    game = declared(night, INVERT)
    told = {message["player_id"]: message["values"] for message in game.all("player_settings")}
    assert told == {ana.id: {"invert": False}, bo.id: {"invert": True}}


def test_saved_data_follows_a_save_and_each_roster(night):
    ana = night.phone("Ana")
    game = night.play()
    game.say("save_player_data", player_id=ana.id, data={"wins": 2, "best": 1.5}, expected_revision=0)
    saved = {
        "type": "player_data",
        "game": "moon-tag",
        "player_id": ana.id,
        "data": {"wins": 2, "best": 1.5},
        "revision": 1,
    }
    assert game.got[-1] == saved
    game.say("save_player_data", player_id=ana.id, data="stale", expected_revision=0)
    game.say("save_player_data", player_id=ana.id, data="x" * 70_000)
    game.say("save_player_data", player_id="a stranger", data=1)
    assert game.news() == ["player_data", "player_data", "error"]
    assert list(night.record.players) == [ana.id]
    game = night.launch().hello()
    assert game.news() == ["welcome", "prepare", "player_data"]
    assert game.got[-1] == saved

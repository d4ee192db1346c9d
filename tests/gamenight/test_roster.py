import json
import re
import uuid

import pytest

from tests.support.gamenight import Night


def test_seats_carry_each_players_id_name_colours_and_face(night):
    zoe = night.phone("Zoë")
    art = {"palette": ["#112233", "#445566"], "pixels": "012" + "0" * 2301}
    zoe.say(t="profile", color="#20c0a0", skin="#c68248", art=art)
    game = night.play()
    prepare = game.last("prepare")
    assert prepare["seats"] == [
        {"index": 0, "occupant": {"kind": "local", "player_id": zoe.id}, "controller": "ordinal:0"},
        *({"index": index, "occupant": {"kind": "empty"}} for index in (1, 2, 3)),
    ]
    [player] = prepare["players"]
    assert (player["name"], player["color"], player["skin_color"]) == ("Zoë", "#20c0a0", "#c68248")
    assert json.loads(player["avatar"]) == {
        "v": 1,
        "w": 48,
        "h": 48,
        "px": [None, "#112233", "#445566", *[None] * 2301],
    }
    assert re.fullmatch("[0-9a-f]{32}", player["profile_key"])
    for id_ in (player["id"], prepare["session"]):
        assert str(uuid.UUID(id_)) == id_


def test_no_secret_reaches_the_game_and_names_are_raw_utf8(night):
    zoe = night.phone("Zoë")
    everything = b"".join(night.play(instant_join=True).raw).decode()
    assert "Zoë" in everything
    for secret in (zoe.token, night.party.key, night.party.launch.tag):
        assert secret not in everything


def test_a_fifth_player_gets_no_seat_in_a_game_for_four(night):
    for name in "ABCDE":
        night.phone(name)
    assert night.play().seats() == list("ABCD")


def test_a_player_keeps_their_index_from_game_to_game(night):
    phones = [night.phone(name) for name in "ABCDE"]
    night.play()
    phones[1].drop(clean=True)
    assert night.play().seats() == list("AECD")
    phones[0].drop(clean=True)
    phones[4].drop(clean=True)
    assert night.play().seats() == ["empty", "empty", "C", "D"]


def test_without_participation_seats_are_never_updated(night):
    night.phone("Ana")
    game = night.play()
    bo = night.phone("Bo")
    night.wait(0.2)
    assert game.news() == []
    assert bo.all("pad")[-1]["patch"] == {"title": "Restart to join in"}
    assert bo.all("joined")[-1]["layout"]["buttons"] == []


def test_without_instant_join_the_seats_are_those_of_prepare(night):
    ana = night.phone("Ana")
    game = night.play(instant_join=False)
    assert game.last("party_updated")["presence"] == []
    night.phone("Bo")
    ana.say(t="profile", name="Anna")
    assert game.news() == ["party_updated"]
    assert game.last("party_updated")["seats"] == game.last("prepare")["seats"]
    assert game.seats("party_updated") == ["Anna", "empty", "empty", "empty"]


def test_with_instant_join_a_newcomer_appears_once(night):
    night.phone("Ana")
    game = night.play(instant_join=True)
    bo = night.phone("Bo")
    night.wait(1)
    assert game.news() == ["party_updated"]
    assert game.seats("party_updated") == ["Ana", "Bo", "empty", "empty"]
    bo.hold("b")
    assert game.pad(1)["buttons"] == 2


@pytest.mark.parametrize(
    ("instant_join", "update"), [(None, "players_updated"), (False, "party_updated"), (True, "party_updated")]
)
def test_a_rename_never_restarts_a_match(night, instant_join, update):
    ana = night.phone("Ana")
    game = night.play(instant_join)
    ana.back()
    ana.say(t="profile", name="Anna")
    ana.do("resume")
    assert game.news() == ["pause", update, "resume"]
    assert game.last(update)["players"][0]["name"] == "Anna"


def test_neither_idling_nor_a_locked_phone_frees_a_seat(night):
    night.phone("Ana")
    bo = night.phone("Bo")
    game = night.play(instant_join=True)
    bo.drop()
    night.wait(90)
    assert game.news() == []


@pytest.mark.parametrize(
    ("instant_join", "news"),
    [(None, ["dispose", "prepare"]), (False, ["dispose", "prepare"]), (True, ["party_updated", "resume"])],
)
def test_seats_that_change_under_the_menu_need_a_new_session_unless_joining_is_instant(
    night, instant_join, news
):
    ana, _ = night.phone("Ana"), night.phone("Bo")
    game = night.play(instant_join)
    ana.back()
    ana.do("swap", a=1, b=2)
    ana.do("resume")
    assert game.news() == ["pause", *news]
    assert game.seats("party_updated" if instant_join else "prepare")[:2] == ["Bo", "Ana"]


def test_a_latecomer_does_not_make_the_next_pause_reset_the_match(night):
    ana = night.phone("Ana")
    game = night.play()
    night.phone("Bo")
    ana.back()
    ana.do("resume")
    assert game.news() == ["pause", "resume"]


def test_the_leader_alone_fills_empty_seats_with_computers():
    night = Night(players=(1, 5))
    ana, bo = night.phone("Ana"), night.phone("Bo")
    game = night.play(instant_join=True)
    night.wait(0.2)
    assert [(o["key"], o["value"], o["max"]) for o in ana.party["options"]] == [("computers", 0, 3)]
    bo.do("option", key="computers", value=1)
    for bad in (4, -1, True, "2"):
        ana.do("option", key="computers", value=bad)
    assert game.news() == []
    ana.do("option", key="computers", value=2)
    assert game.seats("party_updated") == ["Ana", "Bo", "ai", "ai", "empty"]
    assert game.last("party_updated")["seats"][2] == {"index": 2, "occupant": {"kind": "ai"}}
    night.phone("Cy")
    night.phone("Di")
    assert game.seats("party_updated") == ["Ana", "Bo", "Cy", "Di", "ai"]

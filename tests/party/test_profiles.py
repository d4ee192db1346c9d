import xml.etree.ElementTree as ET

import pytest

from appliance.party import faces, profiles
from tests.support.world import Evening

ART = {"palette": ["#102030", "#ffffff"], "pixels": "0112" + "0" * 2300}


def looks(phone):
    message = phone.last("profile")
    player = message["player"]
    return {key: player[key] for key in ("name", "color", "skin")} | {
        key: message[key] for key in ("art", "prefs")
    }


def test_sixteen_newcomers_are_told_apart_with_no_typing(evening):
    players = [looks(phone) for phone in evening.phones(16)]
    for key in ("name", "color", "art"):
        assert len({str(player[key]) for player in players}) == 16


@pytest.mark.parametrize("edit", [{"name": "Zoë"}, {"color": "#123456"}, {"skin": "#654321"}, {"art": ART}])
def test_each_part_changes_on_its_own(evening, edit):
    phone = evening.phone("ana")
    before = looks(phone)
    assert looks(phone.say("profile", **edit)) == before | edit


def test_preferences_merge_and_a_face_can_be_shuffled(evening):
    phone = evening.phone("ana").say("profile", art=ART, prefs={"leftHanded": True})
    after = looks(phone.say("profile", prefs={"size": 1.2}, shuffle=True))
    assert after["prefs"] == {"leftHanded": True, "size": 1.2, "keepAwake": True}
    assert after["art"] != ART


@pytest.mark.parametrize(
    "edit",
    [
        {"name": " \n"},
        {"color": "red"},
        {"skin": '#fff"/><script>'},
        {"art": ART | {"pixels": "0"}},
        {"art": ART | {"pixels": "3" * 2304}},
        {"art": ART | {"palette": ["url(x)", "#ffffff"]}},
        {"prefs": {"size": 9}},
    ],
)
def test_a_bad_edit_changes_nothing(evening, edit):
    phone = evening.phone("ana")
    before = looks(phone)
    assert phone.say("profile", **{"name": "Other"} | edit).errors() == ["bad-message"]
    assert looks(evening.phone("ana")) == before


def test_an_edit_reaches_the_game_without_resetting_anything(evening):
    phone = evening.phone("ana")
    game = evening.play(extras=True)
    before = game.last("join")["player"]
    game.take(), phone.take()
    phone.say("profile", name="Zed", art=ART)
    assert [message["t"] for message in game.inbox] == ["player", "party"]
    assert game.last("player")["player"]["name"] == "Zed"
    assert game.last("player")["player"]["face"] != before["face"]
    assert phone.take("joined") == []


def test_a_profile_greets_the_same_phone_next_week(evening):
    before = looks(evening.phone("ana", name="Link").say("profile", name="Zoë", art=ART))
    assert looks(Evening(evening.store, boot="next week").phone("ana", name="Link")) == before


def test_a_name_in_the_join_link_names_a_new_player(evening):
    assert looks(evening.pad(evening.party.code, "ana", name="Ana", extras=True))["name"] == "Ana"


def test_profiles_that_nobody_edited_make_room_first(evening, monkeypatch):
    monkeypatch.setattr(profiles, "MOST_PROFILES", 3)
    ids = []
    for n in range(6):
        phone = evening.phone(n)
        ids.append(phone.last("profile")["player"]["id"])
        if n == 0:
            phone.say("profile", name="Kept")
        phone.hang_up(clean=True)
    assert [bool(evening.parties.profiles.find(id_)) for id_ in ids] == [
        True,
        False,
        False,
        False,
        True,
        True,
    ]


def test_a_face_is_its_pixels_over_a_head():
    svg = ET.fromstring(faces.as_svg(faces.Art(tuple(ART["palette"]), ART["pixels"]), "#654321"))
    assert svg[0].attrib == {"cx": "24", "cy": "28", "r": "12", "fill": "#654321"}
    assert [path.attrib for path in svg[1]] == [
        {"fill": "#102030", "d": "M1 0h2v1h-2z"},
        {"fill": "#ffffff", "d": "M3 0h1v1h-1z"},
    ]

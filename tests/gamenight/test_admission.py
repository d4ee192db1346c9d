import json

import pytest

from tests.support.gamenight import Program

WRONG_HELLOS = [
    {"token": "guess"},
    {"token": "gueß"},
    {"token": None},
    {"game": None},
    {"game": "another"},
    {"role": "overlay"},
    {"role": "lobby"},
    {"role": "spectator"},
]


@pytest.mark.parametrize("changes", WRONG_HELLOS, ids=str)
def test_a_wrong_hello_is_refused_and_the_rightful_game_still_gets_in(night, changes):
    night.phone("Ana")
    game = night.launch()
    other = Program(night).hello(**changes)
    assert (other.news(), other.is_closed) == (["error"], True)
    assert game.hello().news() == ["welcome", "prepare"]


def test_a_second_connection_for_the_same_game_is_refused_and_the_first_stays(night):
    night.phone("Ana")
    game = night.play()
    twin = Program(night).hello()
    night.adapter.door.closed(twin)
    night.wait(3)
    assert (twin.news(), twin.is_closed, twin.frames) == (["error"], True, [])
    assert game.news() == []
    assert game.frames[-1][0] > night.now - 0.02
    assert night.party.launch


def test_anything_but_hello_first_closes_the_connection(night):
    night.phone("Ana")
    game = night.launch()
    game.say("request_overlay")
    assert (game.news(), game.is_closed, night.party.menu) == ([], True, None)


@pytest.mark.parametrize("kind", ["controller_frame", "pause", "next", "join_party"])
def test_a_game_cannot_inject_frames_or_party_commands(night, kind):
    night.phone("Ana")
    game = night.play()
    before = night.screen.party
    game.say(kind, controllers=[{"controller": "ordinal:0", "axes": [9] * 6, "buttons": 1}])
    night.wait(0.05)
    assert (game.news(), game.is_closed) == (["error"], False)
    assert game.pad(0)["buttons"] == 0
    assert night.screen.party["seats"] == before["seats"]
    assert night.party.menu is None


@pytest.mark.parametrize(
    "data",
    [
        b"{",
        b"[]",
        b"{}",
        b'{"type":[]}',
        b'{"type":"ready"}',
        b'{"type":"\xff"}',
        b'{"a":' * 5000,
        b'{"a":1e999}x',
    ],
    ids=lambda data: repr(data[:20]),
)
def test_nonsense_gets_an_error_and_the_game_goes_on(night, data):
    night.phone("Ana")
    game = night.play()
    game.write(data)
    assert (game.news(), game.is_closed) == (["error"], False)


def test_what_we_do_not_support_is_dropped_without_an_error(night):
    night.phone("Ana")
    game = night.play()
    for kind in (
        "performance",
        "room_log",
        "declare_actions",
        "declare_companion",
        "controller_input",
        "new",
    ):
        game.tell(kind)
    game.say("progress", session="old", percent=400)
    game.say("rumble", session="old", seat=0, weak=1, strong=1, ms=5)
    assert game.news() == []


def test_welcome_is_small_and_has_the_five_required_fields(night):
    for number in range(16):
        night.phone(f"Player {number}")
    welcome = night.launch().hello().raw[0]
    assert len(welcome) < 200
    assert json.loads(welcome) == {
        "type": "welcome",
        "protocol_version": 1,
        "party": {
            "players": [],
            "seats": [],
            "playlist": {"entries": []},
            "history": [],
            "vote": {"positions": []},
        },
    }


def test_a_flood_stops_the_game_but_rumble_in_every_frame_does_not(night):
    night.phone("Ana")
    game = night.play()
    for _ in range(120):
        for seat in range(16):
            game.tell("rumble", seat=seat, weak=1, strong=1, ms=20)
        night.wait(1 / 60)
    assert night.party.launch
    for _ in range(2100):
        game.write(b"")
    assert night.party.notice == "sent too many messages"


def test_small_messages_that_ask_for_large_answers_are_a_flood_too(night):
    for name in "ABCD":
        night.phone(name)
    game = night.play()
    for _ in range(100):
        game.tell("participation", instant_join=True)
        if night.party.notice:
            break
    assert night.party.notice == "sent too many messages"

import re

import pytest

from tests.support.world import World


def test_a_new_room_has_the_defaults(world):
    created = world.host().created
    assert re.fullmatch("[BCDFGHJKLMNPQRSTVWXZ]{4}", created.pop("room"))
    assert re.fullmatch("[0-9a-f]{32}", created.pop("hostToken"))
    assert created == {
        "t": "created",
        "joinBase": "http://10.0.0.1:3000",
        "layout": {"stick": "dpad", "buttons": [{"id": "a", "label": "A"}, {"id": "b", "label": "B"}]},
        "slots": [{"slot": 1, "connected": False, "name": ""}, {"slot": 2, "connected": False, "name": ""}],
    }


@pytest.mark.parametrize("version", [0, 2, "1", True, None, 1.5])
@pytest.mark.parametrize("kind", ["create", "join"])
def test_another_version_is_fatal_whatever_else_is_wrong(world, kind, version):
    end = world.connect().say(kind, v=version, slots=99)
    assert (end.take(), end.closed) == ([{"t": "error", "code": "version"}], "version")


def test_whole_floats_are_integers(world):
    host = world.host(v=1.0, slots=16.0, layout={"buttons": [{"id": "a", "haptic": 20.0}]})
    assert len(host.created["slots"]) == 16
    assert world.pad(host.code, "ana", slot=2.0).last("joined")["slot"] == 2


@pytest.mark.parametrize("slots", [0, 17, 1.5, "2", True])
def test_a_bad_count_of_slots_is_not_fatal(world, slots):
    host = world.host(slots=slots)
    assert (host.errors(), host.closed) == (["bad-message"], None)
    assert host.say("create", v=1).last("created")


def test_a_resume_replaces_the_old_host_and_restores_held_input(world):
    old = world.host()
    pad = world.pad(old.code, "ana", name="Ana").input(1, 0, a=True)
    pad.take()
    new = world.host(**old.resume)
    assert (old.errors(), old.closed) == (["replaced"], "replaced")
    assert new.resume == old.resume
    assert new.created["slots"][0] == {"slot": 1, "connected": True, "name": "Ana"}
    assert new.take() == [{"t": "input", "slot": 1, "x": 1, "y": 0, "b": {"a": True}}]
    assert pad.take() == []


def test_the_latest_input_waits_for_a_host_that_is_away(world):
    old = world.host()
    pad = world.pad(old.code, "ana")
    old.hang_up()
    pad.input(1).input(-1)
    assert [message["x"] for message in world.host(**old.resume).take()] == [-1]


@pytest.mark.parametrize(
    ("change", "state"), [({"resetPads": True}, {}), ({"layout": {"stick": "none"}}, {"title": "Ryu"})]
)
def test_pads_are_shown_the_room_again_when_it_changes(world, change, state):
    old = world.host().say("pad", slot=1, patch={"title": "Ryu"})
    pad = world.pad(old.code, "ana")
    pad.take()
    new = world.host(**old.resume, **change)
    layout = new.created["layout"]
    assert pad.take() == [{"t": "joined", "room": old.code, "slot": 1, "layout": layout, "pad": state}]


@pytest.mark.parametrize("change", [{"slots": 3}, {"hostToken": "0" * 32}, {"hostToken": "é"}, {"room": 5}])
def test_a_resume_that_does_not_match_makes_another_room(world, change):
    old = world.host()
    new = world.host(**old.resume | change)
    assert new.code != old.code
    assert new.created["hostToken"] not in (old.created["hostToken"], change.get("hostToken"))
    assert old.closed is None


def test_a_room_is_recreated_after_a_restart(world):
    old = world.host()
    assert World().host(**old.resume | {"room": old.code.lower()}).resume == old.resume
    assert World().host(room="AEIO", hostToken="0" * 32).code != "AEIO"


def test_a_room_outlives_its_host_by_a_minute(world):
    host = world.host()
    pad = world.pad(host.code, "ana")
    host.hang_up()
    world.wait(59.5)
    assert pad.closed is None
    world.wait(1)
    assert (pad.errors(), pad.closed) == (["room-closed"], "room-closed")
    assert world.pad(host.code, "ana").errors() == ["room-not-found"]


def test_a_resume_stops_that_minute(world):
    host = world.host()
    host.hang_up()
    world.wait(59)
    world.host(**host.resume)
    world.wait(120)
    assert world.pad(host.code, "ana").last("joined")


def test_one_address_has_twenty_rooms_at_a_time(world):
    hosts = [world.host() for _ in range(20)]
    assert world.host().closed == "server-full"
    assert world.host(room="BBBB", hostToken="0" * 32).closed == "server-full"
    assert world.host("10.0.0.7").closed is None
    world.host(**hosts[0].resume).hang_up()
    world.wait(61)
    assert world.host().closed is None


def test_the_server_has_a_thousand_rooms(world):
    assert len({world.host(f"address {n}").code for n in range(1000)}) == 1000
    host = world.host("one more")
    assert (host.errors(), host.closed) == (["server-full"], "server-full")


def test_patches_merge_and_are_kept_but_for_vibration(world):
    host = world.host()
    pad = world.pad(host.code, "ana")
    host.say("pad", slot=1, patch={"title": "R" * 30, "color": "#f00", "vibrate": 200, "other": 1})
    host.say("pad", slot=1, patch={"color": "#00ff00", "highlight": ["a"], "disabled": []})
    assert pad.take("pad")[0]["patch"] == {"title": "R" * 20, "color": "#f00", "vibrate": 200}
    pad.hang_up()
    state = {"title": "R" * 20, "color": "#00ff00", "highlight": ["a"], "disabled": []}
    assert world.pad(host.code, "ben", slot=1).last("joined")["pad"] == state


@pytest.mark.parametrize(
    "patch",
    [
        None,
        [],
        {"title": 5},
        {"color": "red"},
        {"vibrate": 2001},
        {"highlight": ["a b"]},
        {"disabled": ["a"] * 17},
    ],
)
def test_a_bad_patch_changes_nothing(world, patch):
    host = world.host().say("pad", slot=1, patch=patch)
    assert host.errors() == ["bad-message"]
    assert world.pad(host.code, "ana").last("joined")["pad"] == {}


def test_messages_go_to_one_pad_or_to_all(world):
    host = world.host(slots=3)
    pads = [world.pad(host.code, name) for name in ("ana", "ben")]
    host.say("send", slot=2, data={"n": 1}).say("send", slot=None, data="all").say("send", data=[2.5])
    host.say("send", slot=3, data="nobody")
    received = [[message["data"] for message in pad.take("message")] for pad in pads]
    assert received == [["all", [2.5]], [{"n": 1}, "all", [2.5]]]
    assert host.errors() == []


@pytest.mark.parametrize("slot", [0, 3, "1", True, 1.5])
@pytest.mark.parametrize("kind", ["pad", "send", "kick"])
def test_a_host_is_told_of_a_slot_that_does_not_exist(world, kind, slot):
    assert world.host().say(kind, slot=slot, patch={}).errors() == ["bad-slot"]


def test_a_kick_is_fatal_and_forgets_the_token(world):
    host = world.host()
    pad = world.pad(host.code, "ana")
    host.take()
    host.say("kick", slot=1).say("kick", slot=1)
    assert (pad.errors(), pad.closed) == (["kicked"], "kicked")
    pad.hang_up()
    assert host.take() == [{"t": "leave", "slot": 1, "reason": "kicked"}]
    world.pad(host.code, "ana")
    assert host.last("join")["rejoin"] is False


def test_a_host_changes_the_layout_of_one_slot_or_of_all(world):
    host = world.host()
    ana, ben = world.pad(host.code, "ana"), world.pad(host.code, "ben")
    ana.take(), ben.take()
    host.say("layout", slot=2, layout={"stick": "analog", "page": "phone.html"})
    assert ana.take() == []
    assert ben.last("joined")["page"] == {"port": None, "path": "/phone.html"}
    host.say("layout", layout={"stick": "none"})
    assert [pad.last("joined")["layout"]["stick"] for pad in (ana, ben)] == ["none", "none"]

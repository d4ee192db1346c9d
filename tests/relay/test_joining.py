import pytest

from tests.support.world import token


def test_a_join_is_told_to_both_ends(world):
    host = world.host()
    pad = world.pad(host.code.lower(), "ana", slot=2, name="Ana")
    layout = host.created["layout"]
    assert pad.take() == [{"t": "joined", "room": host.code, "slot": 2, "layout": layout, "pad": {}}]
    assert host.take() == [{"t": "join", "slot": 2, "name": "Ana", "rejoin": False}]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        (" A\x00n\na\x7f ", "Ana"),
        ("x" * 500, "x" * 20),
        ("<b>Zoë</b> 🎮", "<b>Zoë</b> 🎮"),
        ("Ana\ud83d", "Ana"),
        ("\u202eשרה", "שרה"),
        (None, ""),
        (7, ""),
    ],
)
def test_names_are_tidied(world, given, shown):
    host = world.host()
    world.pad(host.code, "ana", name=given)
    assert host.last("join")["name"] == shown


def test_a_slot_held_by_another_token_lists_the_free_ones(world):
    host = world.host(slots=3)
    world.pad(host.code, "ana")
    assert world.pad(host.code, "ben", slot=1).take() == [
        {"t": "error", "code": "slot-taken", "free": [2, 3]}
    ]


def test_a_full_room_has_no_free_slot(world):
    host = world.host(slots=1)
    world.pad(host.code, "ana")
    assert world.pad(host.code, "ben").take() == [{"t": "error", "code": "slot-taken", "free": []}]


@pytest.mark.parametrize("slot", [2, None])
def test_the_same_token_takes_over_without_a_leave(world, slot):
    host = world.host()
    old = world.pad(host.code, "ana", slot=2)
    host.take()
    new = world.pad(host.code, "ana", slot=slot)
    assert (old.errors(), old.closed) == (["replaced"], "replaced")
    old.input(1).hang_up()
    assert host.take() == [{"t": "join", "slot": 2, "name": "", "rejoin": True}]
    assert new.last("joined")["slot"] == 2


def test_unused_slots_go_before_that_of_a_locked_phone(world):
    host = world.host()
    world.pad(host.code, "ana").hang_up()
    assert world.pad(host.code, "ben").last("joined")["slot"] == 2
    ana = world.pad(host.code, "ana")
    assert host.last("join") == {"t": "join", "slot": 1, "name": "", "rejoin": True}
    ana.hang_up()
    world.pad(host.code, "cat")
    assert host.last("join") == {"t": "join", "slot": 1, "name": "", "rejoin": False}


@pytest.mark.parametrize(
    ("change", "code"),
    [
        *(({"slot": slot}, "bad-slot") for slot in (0, 3, 1.5, "1", True)),
        *(({"room": room}, "room-not-found") for room in ("AAAA", "", None, 7, ["x"])),
        *(
            ({"token": bad}, "bad-message")
            for bad in (None, "short", "x" * 65, "with space " * 2, "x" * 16 + "\n")
        ),
    ],
)
def test_five_failed_joins_close_the_socket(world, change, code):
    join = {"v": 1, "room": world.host().code, "token": token("ana")} | change
    pad = world.connect()
    for _ in range(4):
        assert (pad.say("join", **join).errors(), pad.closed) == ([code], None)
    assert (pad.say("join", **join).errors(), pad.closed) == ([code], code)


def test_twenty_failures_block_an_address_for_the_rest_of_the_minute(world):
    host = world.host()
    world.wait(60)
    for _ in range(19):
        world.pad("AAAA", "guess")
    world.wait(30)
    assert world.pad("AAAA", "guess").errors() == ["room-not-found"]
    assert world.pad(host.code, "ana").closed == "rate-limited"
    assert world.pad(host.code, "ben", address="10.0.0.3").last("joined")
    world.wait(29.5)
    assert world.pad(host.code, "ana").closed == "rate-limited"
    world.wait(1)
    assert world.pad(host.code, "ana").last("joined")


def test_failures_in_the_first_minute_are_not_counted(world):
    world.wait(59)
    for _ in range(50):
        world.pad("BBBB", "ana")
    world.wait(2)
    assert world.pad(world.host().code, "ana").last("joined")


@pytest.mark.parametrize(("clean", "reason"), [(True, "left"), (False, "disconnected")])
def test_the_host_learns_why_a_pad_left(world, clean, reason):
    host = world.host()
    world.pad(host.code, "ana").input(1).hang_up(clean)
    assert host.take()[-1] == {"t": "leave", "slot": 1, "reason": reason}


def test_every_socket_is_pinged_each_two_seconds_and_dropped_after_five_of_silence(world):
    host = world.host()
    pad, stranger = world.pad(host.code, "ana"), world.connect()
    pad.silent = stranger.silent = True
    world.wait(1.95)
    assert not pad.pinged
    world.wait(0.05)
    assert pad.pinged
    assert stranger.pinged
    pad.input(1)
    world.wait(3.3)
    assert (stranger.closed, pad.closed) == ("timeout", None)
    world.wait(1.65)
    assert pad.closed is None
    world.wait(0.35)
    assert host.take()[-1] == {"t": "leave", "slot": 1, "reason": "timeout"}
    assert host.closed is None


def test_one_address_cannot_hoard_sockets_that_never_join(world):
    hoard, other = [world.connect("10.0.0.66") for _ in range(600)], world.connect()
    world.wait(0.3)
    assert (sum(end.closed is None for end in hoard), other.closed) == (512, None)

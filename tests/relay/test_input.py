import json

import pytest


@pytest.fixture
def pair(world):
    host = world.host()
    pad = world.pad(host.code, "ana", slot=2)
    host.take(), pad.take()
    return host, pad


@pytest.mark.parametrize(
    ("sent", "forwarded"),
    [
        ({"x": 0.25, "y": -1, "b": {"a": True, "z": False}}, {}),
        ({"x": 7, "y": -1e30, "b": {}}, {"x": 1, "y": -1}),
        ({"x": 10**40, "y": 0, "b": {}}, {"x": 1}),
        ({"x": 0, "y": 0}, {"b": {}}),
        ({"x": 0, "y": 0, "b": None, "slot": 1}, {"b": {}}),
        ({"x": 0, "y": 0, "b": {}, "rx": -0.5, "ry": 1, "lt": 0.5, "rt": 1}, {}),
    ],
)
def test_input_is_forwarded_under_its_own_slot(pair, sent, forwarded):
    host, pad = pair
    pad.say("input", **sent, junk="\ud83d")
    pad.say("input", **sent)
    assert host.take() == [{"t": "input", **sent, **forwarded, "slot": 2}] * 2


@pytest.mark.parametrize(
    "bad",
    [
        {"x": "1"},
        {"x": True},
        {"y": None},
        {"x": float("nan")},
        {"y": float("inf")},
        {"b": []},
        {"b": {"a": 1}},
        {"b": {"constructor": True}},
        {"b": {"__proto__": False}},
        {"b": {"a b": True}},
        {"b": {f"b{n}": True for n in range(17)}},
        {"rx": 2},
    ],
)
def test_bad_input_is_refused_and_not_forwarded(pair, bad):
    host, pad = pair
    pad.input(a=True)
    pad.say("input", **{"x": 0, "y": 0} | bad)
    assert (pad.errors(), pad.closed, len(host.take())) == (["bad-message"], None, 1)


@pytest.mark.parametrize(
    "data",
    [
        *(b"", b"{", b"null", b"[]", b"{}", b'{"t":5}', b'{"t":"dance"}', b"\xff", b'{"x":0,"y":0}'),
        b'{"t":"msg","data":1e999}',
        b'{"t":"msg","data":"\xff"}',
        b'{"t":"input","x":0,"y":0,"b":{"\xff":true}}',
        b'{"t":"msg","data":' + b"[" * 101 + b"]" * 101 + b"}",
        b'{"t":"msg","data":' + b"[" * 4000 + b"]" * 4000 + b"}",
        b'{"t":"create","v":1}',
        b'{"t":"join","v":1}',
        b'{"t":"kick","slot":1}',
    ],
    ids=lambda data: repr(data[:30]),
)
def test_a_malformed_message_is_answered_and_otherwise_ignored(pair, data):
    host, pad = pair
    pad.peer.receive(data)
    (error,) = pad.take()
    assert (error["code"], bool(error["message"]), pad.closed, host.take()) == ("bad-message", True, None, [])


@pytest.mark.parametrize("kind", ["input", "msg", "pointer", "send"])
def test_the_first_message_makes_a_host_or_a_pad(world, kind):
    assert world.connect().say(kind, x=0, y=0).errors() == ["bad-message"]


@pytest.mark.parametrize("kind", ["input", "msg", "pointer", "join", "create"])
def test_a_host_is_not_a_pad(world, kind):
    assert world.host().say(kind, v=1, x=0, y=0).errors() == ["bad-message"]


def test_any_json_reaches_the_host(pair):
    host, pad = pair
    deep = json.loads("[" * 98 + "]" * 98)
    data = {"half": "\ud83d", "text": "é🎮", "n": [1, 2.5, -0.0, 10**30, None, True], "deep": deep}
    pad.say("msg", data=data)
    assert host.take() == [{"t": "message", "slot": 2, "data": data}]


def test_pointer_text_and_keys_reach_the_host(pair):
    host, pad = pair
    pad.say("pointer", dx=3, dy=-1.5, down=True).say("text", text="Zoë").say("key", key="Enter")
    assert pad.say("text", text="x" * 201).errors() == ["bad-message"]
    assert host.take() == [
        {"t": "pointer", "slot": 2, "dx": 3, "dy": -1.5, "down": True},
        {"t": "text", "slot": 2, "text": "Zoë"},
        {"t": "key", "slot": 2, "key": "Enter"},
    ]


def test_a_client_can_time_its_link(pair):
    assert pair[1].say("ping", n=41).take() == [{"t": "pong", "n": 41}]


def holding(world, **create):
    host = world.host(**create)
    pad = world.pad(host.code, "ana", beat=True).input(1, 0, a=True)
    pad.silent = True
    host.take()
    return host, pad


def test_a_silent_phone_is_neutral_within_half_a_second(world):
    host, pad = holding(world)
    for _ in range(10):
        world.wait(0.3)
        pad.say("pong")
    assert host.take() == []
    world.wait(0.45)
    assert host.take() == [{"t": "input", "slot": 1, "x": 0, "y": 0, "b": {"a": False}}]
    world.wait(1)
    assert host.take() == []


def test_its_return_is_a_hold_and_not_a_press(world):
    host, pad = holding(world, extras=True)
    world.wait(1)
    host.take()
    pad.input(1, 0, a=True, b=True)
    assert host.take() == [
        {"t": "input", "slot": 1, "x": 1, "y": 0, "b": {"a": True}, "held": True},
        {"t": "input", "slot": 1, "x": 1, "y": 0, "b": {"a": True, "b": True}},
    ]


def test_a_host_that_would_take_that_for_a_press_sees_the_button_only_when_pressed_again(world):
    host, pad = holding(world)
    world.wait(1)
    host.take()
    pad.say("pong").input(1, 1, a=True).input(a=False).input(a=True)
    assert [(m["x"], m["b"]["a"]) for m in host.take()] == [(1, False), (1, False), (0, False), (0, True)]


def test_a_client_that_sends_only_changes_keeps_what_it_holds(pair, world):
    host, pad = pair
    pad.input(1, 0, a=True)
    world.wait(30)
    assert len(host.take()) == 1


def test_a_pad_that_changes_links_learns_how_many_messages_arrived(world):
    host, old = holding(world)
    old.say("pong").input(0)  # after its join, and the input that it holds
    assert world.pad(host.code, "ana", extras=True).take()[0] == {"t": "resumed", "received": 4}

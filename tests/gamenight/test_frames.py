import random
from itertools import groupby, pairwise

import msgspec
import pytest

from appliance.relay.layout import Layout
from appliance.usb_pads import mapping
from tests.support.gamenight import Night

NEUTRAL = ([0] * 6, 0)
BUTTONS = ["a", "b", "x", "y", "lb", "rb", None, "start", "ls", "rs", "up", "down", "left", "right"]


def state(pad):
    return pad["axes"], pad["buttons"]


def presses_seen(game, fps, offset=0.0):
    """Of A on the first pad, by a game that looks at the newest frame `fps` times a second."""
    start, end = game.frames[0][0] + offset, game.frames[-1][0]
    looks = [start + n / fps for n in range(int((end - start) * fps))]
    seen = [[pads for at, pads in game.frames if at <= look][-1]["ordinal:0"]["buttons"] for look in looks]
    return sum(down for down, _ in groupby(seen))


@pytest.mark.parametrize("button", [name for name in BUTTONS if name])
def test_each_button_has_its_bit_and_both_edges_go_at_once(night, button):
    ana = night.phone("Ana")
    game = night.play()
    ana.hold(button)
    assert game.pad(0)["buttons"] == 1 << BUTTONS.index(button)
    night.wait(0.1)
    ana.hold()
    assert game.pad(0)["buttons"] == 0


def test_sticks_and_triggers_ride_the_tick(night):
    ana = night.phone("Ana")
    game = night.play()
    ana.hold(x=1, y=-1, rx=-0.5, ry=0.25, lt=1, rt=0.5)
    assert state(game.pad(0)) == NEUTRAL
    night.wait(0.0161)
    assert state(game.pad(0)) == ([32767, -32767, -16384, 8192, 32767, 16384], 0)


def test_a_phones_trigger_button_is_a_full_pull(night):
    ana = night.phone("Ana")
    game = night.play()
    ana.hold("rt")
    assert state(game.pad(0)) == ([0, 0, 0, 0, 0, 32767], 0)


@pytest.mark.parametrize("offset", [0, 0.009, 0.021, 0.03])
def test_taps_of_a_millisecond_are_each_seen_at_thirty_frames_a_second(night, offset):
    ana = night.phone("Ana")
    game = night.play()
    night.wait(0.1)
    for gap in (0.001, 0.3, 0.09, 0.09, 0.3):
        ana.hold("a")
        night.wait(0.001)
        ana.hold()
        night.wait(gap)
    assert presses_seen(game, 30, offset) == 5


def test_no_second_has_more_than_250_frames():
    night, dice = Night(players=(1, 16)), random.Random(1)
    phones = [night.phone(f"P{n}") for n in range(16)]
    game = night.play()
    for _ in range(1500):
        dice.choice(phones).hold(*dice.sample(["a", "b", "x", "y", "lb", "rb"], 3))
        night.wait(dice.uniform(0, 0.002))
    times = [at for at, _ in game.frames]
    spans = [later - earlier for earlier, later in zip(times, times[250:], strict=False)]
    assert 1 < min(spans) < 1.1
    for phone in phones:
        phone.hold()
    night.wait(0.3)
    assert {pad["buttons"] for pad in game.frames[-1][1].values()} == {0}


def test_frames_flow_in_every_phase_and_a_held_button_sees_no_gap(night):
    ana = night.phone("Ana")
    game = night.launch().hello()
    night.wait(0.5)
    game.tell("ready")
    ana.hold("a")
    held_from = len(game.frames)
    for number in range(3):
        night.phone(f"Guest {number}").say(t="profile", shuffle=True)
        night.wait(1)
    assert {pads["ordinal:0"]["buttons"] for _, pads in game.frames[held_from:]} == {1}
    ana.back()
    night.wait(0.5)
    assert state(game.pad(0)) == NEUTRAL
    assert max(later[0] - earlier[0] for earlier, later in pairwise(game.frames)) < 0.0161


def test_a_game_that_is_not_reading_misses_frames_but_no_other_message(night):
    ana = night.phone("Ana")
    game = night.play()
    game.backlog, sent = 1, len(game.frames)
    ana.back()
    night.wait(1)
    ana.do("resume")
    assert (len(game.frames), game.news()) == (sent, ["pause", "resume"])


def test_the_press_that_started_joined_or_resumed_does_not_act(night):
    ana = night.phone("Ana", holding=["a"])
    game = night.launch().hello()
    ana.hold("a", "b")
    game.tell("participation", instant_join=True)
    game.tell("ready")
    ana.hold("a", "b", x=1)
    night.phone("Bo", holding=["a"])
    night.wait(0.2)
    ana.hold()
    ana.back()
    ana.hold("a")
    ana.do("resume")
    night.wait(0.2)
    assert {pad["buttons"] for _, pads in game.frames for pad in pads.values()} == {0}
    ana.hold()
    ana.hold("a")
    assert game.pad(0)["buttons"] == 1


def test_a_silent_phone_is_released_and_its_return_is_no_press(night):
    ana = night.phone("Ana", beat=True)
    game = night.play()
    ana.hold("a", x=1)
    night.wait(0.5)
    assert state(game.pad(0)) == NEUTRAL
    ana.say(t="pong")
    night.wait(0.02)
    assert state(game.pad(0)) == ([32767, 0, 0, 0, 0, 0], 0)


def test_pads_stay_with_their_players(night):
    ana, bo = night.phone("Ana", slot=10), night.phone("Bo", slot=5)
    game = night.launch().hello()
    ana.do("swap", a=10, b=5)
    game.tell("ready")
    assert game.seats()[:2] == ["Ana", "Bo"]
    assert [seat.get("controller") for seat in game.last("prepare")["seats"][:2]] == [
        "ordinal:9",
        "ordinal:4",
    ]
    ana.hold("a")
    bo.hold("b")
    ana.drop()
    night.wait(0.02)
    assert (game.pad(0), game.pad(1)["buttons"]) == (None, 2)
    ana = night.phone("Ana", token=ana.token)
    ana.hold("x")
    assert (game.pad(0)["buttons"], game.pad(1)["buttons"]) == (4, 2)

    game = night.play()
    ana.hold("y")
    seat = game.seats().index("Ana")
    assert game.last("prepare")["seats"][seat]["controller"] == "ordinal:9"
    assert (game.pad(seat)["buttons"], game.pad(1 - seat)["buttons"]) == (8, 0)


def test_whoever_inherits_a_seat_does_not_steer_the_player_who_left_it(night):
    night.phone("Ana")
    bo = night.phone("Bo")
    game = night.play()
    bo.drop(clean=True)
    cy = night.phone("Cy")
    cy.hold("a")
    assert cy.party["seats"][1]["player"]["name"] == "Cy"
    assert game.pad(1) is None


def vibrations(phone):
    return [message["patch"]["vibrate"] for message in phone.all("pad") if "vibrate" in message["patch"]]


def test_rumble_reaches_its_seat_for_as_long_as_asked_and_zeros_stop_it(night):
    ana, bo = night.phone("Ana"), night.phone("Bo")
    game = night.play()
    game.tell("rumble", seat=1, weak=0, strong=30000, ms=90.0)
    night.wait(1)
    assert (vibrations(ana), vibrations(bo)) == ([], [90])
    game.tell("rumble", seat=0, weak=9, strong=0, ms=5000)
    night.wait(3)
    game.tell("rumble", seat=0, weak=0, strong=0, ms=5000)
    night.wait(3)
    assert vibrations(ana) == [2000, 2000, 0]


def test_rumble_in_every_frame_is_thinned_out_and_a_pause_stops_it(night):
    ana = night.phone("Ana")
    game = night.play()
    for _ in range(60):
        game.tell("rumble", seat=0, weak=9, strong=9, ms=30)
        night.wait(1 / 60)
    assert 10 < len(vibrations(ana)) <= 21
    ana.back()
    night.wait(0.1)
    told = len(vibrations(ana))
    game.tell("rumble", seat=0, weak=9, strong=9, ms=500)
    night.wait(0.1)
    assert len(vibrations(ana)) == told


def test_a_usb_pad_reaches_every_axis_and_bit_but_back(night):
    usb = night.phone("USB")
    game = night.play()
    layout = msgspec.convert(usb.all("joined")[-1]["layout"], Layout)
    everything = mapping.Gamepad({name for name in BUTTONS if name}, x=1, ry=-1, lt=0.25, rt=1)
    usb.say(**mapping.to_input(everything, layout, mapping.assign(layout)))
    assert state(game.pad(0)) == ([32767, 0, 0, -32767, 8192, 32767], 0b11111110111111)

import msgspec
import pytest

from appliance.relay.layout import Layout
from appliance.usb_pads import mapping
from appliance.usb_pads.identity import Identities, Plug
from tests.support.gamepad_cases import CASES, not_at_rest


@pytest.mark.parametrize(("layout", "held", "expected"), CASES)
def test_a_gamepad_plays_a_layout(layout, held, expected):
    layout = msgspec.convert(layout, Layout)
    pad = mapping.Gamepad(**held | {"buttons": set(held.get("buttons", ()))})
    sources = mapping.assign(layout)
    state = mapping.to_input(pad, layout, sources)
    assert not_at_rest(state, state["b"], mapping.is_back(pad, sources)) == expected


def test_the_sockets_of_one_adapter_are_told_apart():
    identities, socket = Identities(), Plug("0810:0001", "", "usb-1.2/input0")
    first, second = identities.claim(socket), identities.claim(socket)
    identities.release(first)
    identities.release(second)
    assert [identities.claim(socket), identities.claim(socket)] == [first, second]
    assert first != second

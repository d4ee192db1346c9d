import pytest


def test_optional_fields_are_echoed_only_when_given(world):
    full = {
        "stick": "none",
        "orientation": "landscape",
        "arrangement": "arc",
        "haptics": True,
        "buttons": [
            {"id": "A_-9", "label": "", "color": "#E5484D", "size": "wide", "haptic": 0, "system": False}
        ],
    }
    assert world.host(layout=full | {"unknown": 1}).created["layout"] == full
    assert world.host(layout={}).created["layout"] == {"stick": "dpad", "buttons": []}


def test_a_long_id_is_its_own_label(world):
    layout = world.host(layout={"buttons": [{"id": "sixteen-letters_"}]}).created["layout"]
    assert layout["buttons"] == [{"id": "sixteen-letters_", "label": "sixteen-letters_"}]


@pytest.mark.parametrize("stick", ["analog", "dual", "touchpad"])
def test_our_additions_are_accepted(world, stick):
    buttons = [{"id": f"b{n}", "label": "B"} for n in range(16)]
    layout = {"stick": stick, "buttons": buttons, "text": {"max": 20}, "page": "a/b.html?c", "tools": True}
    assert world.host(layout=layout).created["layout"] == layout


@pytest.mark.parametrize(
    ("layout", "named"),
    [
        ([], "layout"),
        ({"stick": "wheel"}, "stick"),
        ({"orientation": "up"}, "orientation"),
        ({"arrangement": "ring"}, "arrangement"),
        ({"haptics": 1}, "haptics"),
        ({"buttons": [{"id": f"b{n}"} for n in range(17)]}, "buttons"),
        ({"buttons": [{"id": "a"}, {"id": "a"}]}, "unique"),
        ({"buttons": [{}]}, "id"),
        *(({"buttons": [{"id": id_}]}, "id") for id_ in ("", "a b", "a\n", "x" * 17, "__proto__", "valueOf")),
        ({"buttons": [{"id": "a", "label": "ninechars"}]}, "label"),
        *(({"buttons": [{"id": "a", "color": color}]}, "such as #ff5a5f") for color in ("red", "", "#fff\n")),
        ({"buttons": [{"id": "a", "size": "huge"}]}, "size"),
        ({"buttons": [{"id": "a", "haptic": 101}]}, "haptic"),
        ({"buttons": [{"id": "a", "haptic": True}]}, "haptic"),
        ({"buttons": [{"id": "a", "system": "yes"}]}, "system"),
        *(
            ({"page": page}, "such as phone.html")
            for page in ("//other.example/", "javascript:alert(1)", "\\\\other", " //x", "", "x\n")
        ),
    ],
)
def test_a_bad_layout_is_refused_with_the_reason(world, layout, named):
    (error,) = world.host(layout=layout).take()
    assert error["code"] == "bad-message"
    assert named in error["message"]
    assert not world.relay.tables


def test_a_bad_colour_in_a_patch_is_told_what_one_looks_like(world):
    host = world.host()
    world.pad(host.code, "pad")
    host.take()
    host.say(t="pad", slot=1, patch={"color": "red"})
    (error,) = host.take()
    assert error["message"].startswith("color must be # and 3 to 8 hex digits, such as #ff5a5f")

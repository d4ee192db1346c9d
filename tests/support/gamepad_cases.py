"""How a gamepad plays a layout. The server and the launcher must agree on every case."""


def buttons(*ids, system=()):
    return [{"id": id_} for id_ in ids] + [{"id": id_, "system": True} for id_ in system]


AB = {"buttons": buttons("a", "b")}
ANALOG = {"stick": "analog"}
MOVES = {"buttons": buttons("jump", "a", "fire", system=["pause"])}
FULL = {"stick": "dual", "buttons": buttons("lt", "rt", "select", "start", "up", "down", "left", "right")}

# The layout, the gamepad, and what is not at rest in the result.
CASES = [
    (AB, {"buttons": ["b", "y"]}, {"b": ["b"]}),
    ({"buttons": buttons("B", "A")}, {"buttons": ["a"]}, {"b": ["A"]}),
    (AB, {"buttons": ["up", "left"]}, {"x": -1, "y": -1}),
    (AB, {"x": 0.3, "y": 0.3}, {}),
    (AB, {"x": 0.9, "y": 0.4}, {"x": 1}),
    (AB, {"x": 0.7, "y": -0.6, "rx": 1}, {"x": 1, "y": -1}),
    (ANALOG, {"x": 0.1, "y": -0.1}, {}),
    (ANALOG, {"x": 0.575}, {"x": 0.5}),
    (ANALOG, {"x": -1, "y": 1}, {"x": -0.71, "y": 0.71}),
    (ANALOG, {"buttons": ["right"]}, {"x": 1}),
    (MOVES, {"buttons": ["a"]}, {"b": ["a"]}),
    (MOVES, {"buttons": ["b"]}, {"b": ["jump"]}),
    (MOVES, {"buttons": ["x", "start"]}, {"b": ["fire", "pause"]}),
    (MOVES, {"buttons": ["select"]}, {"back": True}),
    (FULL, {"buttons": ["select"]}, {"b": ["select"]}),
    (FULL, {"buttons": ["select", "start"]}, {"back": True}),
    (FULL, {"buttons": ["home"]}, {"back": True}),
    (FULL, {"buttons": ["up"], "x": 1, "ry": -1}, {"b": ["up"], "x": 1, "ry": -1}),
    (FULL, {"lt": 0.25, "rt": 0.75}, {"b": ["rt"], "lt": 0.25, "rt": 0.75}),
    (FULL, {"buttons": ["lt"]}, {"b": ["lt"], "lt": 1}),
    ({"stick": "none", "buttons": buttons("left", "right")}, {"x": -1}, {"b": ["left"]}),
    ({"stick": "touchpad"}, {"x": 1}, {}),
    ({"buttons": buttons(*(f"k{n}" for n in range(16)))}, {"buttons": ["rs"]}, {"b": ["k9"]}),
]


def not_at_rest(state, down, back):
    found = {name: state.get(name) for name in ("x", "y", "rx", "ry", "lt", "rt")}
    found |= {"b": sorted(id_ for id_, is_down in down.items() if is_down), "back": back}
    return {name: value for name, value in found.items() if value}

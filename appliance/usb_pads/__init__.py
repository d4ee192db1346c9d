"""Gamepads that are plugged into the box, as pads of its home party."""

"""Joinstick appliance: a party console whose gamepads are phones."""

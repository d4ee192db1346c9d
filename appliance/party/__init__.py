"""Parties: seats, profiles, the leader and the running game. No I/O, like the relay under it."""

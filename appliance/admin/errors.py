"""Refusals."""


class AdminError(Exception):
    """Nothing was changed. The message tells the owner why, and what to do."""

    status = 400


class Conflict(AdminError):
    status = 409


class NoRoom(AdminError):
    status = 507

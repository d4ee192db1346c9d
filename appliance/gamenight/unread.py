"""Asks the kernel how much a game has left unread (see sock_diag(7)).

A full send buffer would say so far too late: the kernel takes minutes' worth of frames on a game's
behalf, all of them stale by the time that it looks.
"""

import socket
import struct

Address = tuple[str, int]

_SOCK_DIAG_BY_FAMILY = 20
_REQUEST = 1
_ANY = 0xFFFFFFFF
_HEADER = struct.Struct("=IHH8x")  # nlmsghdr
_QUESTION = struct.Struct("=BB2xI2s2s16s16s4xII")  # inet_diag_req_v2
_ANSWER = struct.Struct("=4xH66xI")  # the message's type, and inet_diag_msg's idiag_rqueue


class Unread:
    def __init__(self, diagnostics: socket.socket, game: Address, host: Address) -> None:
        """`diagnostics` is a NETLINK_SOCK_DIAG socket that was made in the game's network."""
        self._diagnostics = diagnostics
        ports = (port.to_bytes(2) for _, port in (game, host))
        addresses = (socket.inet_aton(address) for address, _ in (game, host))
        question = _QUESTION.pack(socket.AF_INET, socket.IPPROTO_TCP, _ANY, *ports, *addresses, _ANY, _ANY)
        self._request = _HEADER.pack(_HEADER.size + len(question), _SOCK_DIAG_BY_FAMILY, _REQUEST) + question

    def __call__(self) -> int:
        self._diagnostics.send(self._request)
        kind, count = _ANSWER.unpack_from(self._diagnostics.recv(4096, socket.MSG_DONTWAIT))
        return int(count) if kind == _SOCK_DIAG_BY_FAMILY else 0  # else its socket is gone

"""The replies that convince each system that it is online, byte for byte."""

from typing import NamedTuple


class Reply(NamedTuple):
    status: int
    body: bytes = b""
    content_type: str | None = None
    headers: tuple[tuple[str, str], ...] = ()
    # The asker has no sign-in window, so the portal would only make it give up on the network.
    even_when_new: bool = False


def _text(body: bytes, *headers: tuple[str, str]) -> Reply:
    return Reply(200, body, "text/plain", headers)


def _html(body: bytes) -> Reply:
    return Reply(200, body, "text/html")


_APPLE = b"<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
_FIREFOX = b'<meta http-equiv="refresh" content="0;url=https://support.mozilla.org/kb/captive-portal"/>'
_ONLINE = ("X-NetworkManager-Status", "online")
_NETWORK_MANAGER = _text(b"NetworkManager is online\n", _ONLINE)
_WINDOWS = _text(b"Microsoft Connect Test")
_CONNMAN = Reply(200, b"online\n", "text/html", (("X-ConnMan-Status", "online"),), even_when_new=True)
_SAMSUNG_TV = b'<?xml version="1.0" encoding="UTF-8"?>\n<rsp>ok</rsp>'
_NOT_HERE = Reply(404, even_when_new=True)

_ANY = None
_REPLIES: dict[tuple[str | None, str | None], Reply] = {
    (_ANY, "/generate_204"): Reply(204),
    (_ANY, "/gen_204"): Reply(204),
    ("captive.apple.com", _ANY): _html(_APPLE + b"\n"),
    ("www.apple.com", "/library/test/success.html"): _html(_APPLE),
    ("www.msftconnecttest.com", "/connecttest.txt"): _WINDOWS,
    ("ipv6.msftconnecttest.com", "/connecttest.txt"): _WINDOWS,
    ("www.msftncsi.com", "/ncsi.txt"): _text(b"Microsoft NCSI"),
    ("detectportal.firefox.com", "/canonical.html"): _html(_FIREFOX),
    ("detectportal.firefox.com", "/success.txt"): _text(b"success\n"),
    ("firefox-portal-detection.com", "/success.txt"): _text(b"success\n"),
    ("nmcheck.gnome.org", "/check_network_status.txt"): _NETWORK_MANAGER,
    ("network-test.debian.org", "/nm"): _NETWORK_MANAGER,
    ("ping.archlinux.org", "/nm-check.txt"): _NETWORK_MANAGER,
    ("connectivity-check.ubuntu.com", _ANY): Reply(204, headers=(_ONLINE,)),
    ("fedoraproject.org", "/static/hotspot.txt"): _text(b"OK", _ONLINE),
    ("spectrum.s3.amazonaws.com", "/kindle-wifi/wifistub.html"): _html(
        b"<!DOCTYPE html><title>Online</title><!--81ce4465-7167-4dcb-835b-dcc9e44c112a-->"
    ),
    ("lgtvonline.lge.com", _ANY): _CONNMAN,
    (_ANY, "/Public/network/files/check.xml"): Reply(200, _SAMSUNG_TV, "text/xml", even_when_new=True),
    # A Samsung TV would set its clock from the reply, and a Pi does not know the time.
    (_ANY, "/openapi/timesync"): _NOT_HERE,
    # Windows keeps asking for a proxy until it is told that there is none.
    (_ANY, "/wpad.dat"): _NOT_HERE,
}


def reply(host: str, path: str, user_agent: str) -> Reply | None:
    """The answer to a probe, or None for any other request. `host` is lower case and has no port."""
    for key in ((_ANY, path), (host, path), (host, _ANY)):
        if key in _REPLIES:
            return _REPLIES[key]
    return _html(_APPLE) if user_agent.startswith("CaptiveNetworkSupport") else None

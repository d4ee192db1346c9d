"""How each operating system checks for a portal, and what its sign-in window calls itself."""

from html.parser import HTMLParser
from typing import NamedTuple

APPLE = b"<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
FIREFOX = b'<meta http-equiv="refresh" content="0;url=https://support.mozilla.org/kb/captive-portal"/>'
ONLINE = b"NetworkManager is online\n"

_WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
_BLINK = "AppleWebKit/537.36 (KHTML, like Gecko)"
IOS_SHEET = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) {_WEBKIT} Mobile/15E148"
IOS_SAFARI = IOS_SHEET + " Safari/604.1"
MAC_SHEET = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {_WEBKIT}"
MAC_SAFARI = MAC_SHEET + " Version/18.5 Safari/605.1.15"
ANDROID_WINDOW = f"Mozilla/5.0 (Linux; Android 15; SM-S921B; wv) {_BLINK} Chrome/138.0 Mobile Safari/537.36"
OLD_ANDROID_WINDOW = ANDROID_WINDOW.replace("Android 15", "Android 9")
ANDROID_CHROME = f"Mozilla/5.0 (Linux; Android 10; K) {_BLINK} Chrome/138.0 Mobile Safari/537.36"
EDGE = f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) {_BLINK} Chrome/138.0 Safari/537.36 Edg/138.0"
LINUX_FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
LG_TV = f"Mozilla/5.0 (Web0S; Linux/SmartTV) {_BLINK} Chrome/68.0 Safari/537.36"
SAMSUNG_TV = f"Mozilla/5.0 (SMART-TV; Linux; Tizen 6.0) {_BLINK} SamsungBrowser/4.0 TV Safari/537.36"


class Probe(NamedTuple):
    url: str
    status: int = 204
    body: bytes = b""
    content_type: str | None = None
    agent: str = ""


_WISPR = "CaptiveNetworkSupport-481.100.2 wispr"
PROBES = {
    "android": Probe("http://connectivitycheck.gstatic.com/generate_204"),
    "android fallback": Probe("http://www.google.com/gen_204"),
    "xiaomi": Probe("http://connect.rom.miui.com/generate_204"),
    "huawei": Probe("http://connectivitycheck.platform.hicloud.com/generate_204"),
    "apple": Probe("http://captive.apple.com/hotspot-detect.html", 200, APPLE + b"\n", "text/html", _WISPR),
    "apple, any path": Probe("http://Captive.Apple.com.:80/a/b?c", 200, APPLE + b"\n", "text/html"),
    "old apple": Probe("http://www.apple.com/library/test/success.html", 200, APPLE, "text/html"),
    "old apple, any host": Probe("http://www.ibook.info/x", 200, APPLE, "text/html", _WISPR),
    "windows": Probe(
        "http://www.msftconnecttest.com/connecttest.txt", 200, b"Microsoft Connect Test", "text/plain"
    ),
    "old windows": Probe("http://www.msftncsi.com/ncsi.txt", 200, b"Microsoft NCSI", "text/plain"),
    "firefox": Probe("http://detectportal.firefox.com/canonical.html", 200, FIREFOX, "text/html"),
    "firefox ipv4": Probe(
        "http://detectportal.firefox.com/success.txt?ipv4", 200, b"success\n", "text/plain"
    ),
    "new firefox": Probe("http://firefox-portal-detection.com/generate_204"),
    "new firefox ipv4": Probe(
        "http://firefox-portal-detection.com/success.txt", 200, b"success\n", "text/plain"
    ),
    "gnome": Probe("http://nmcheck.gnome.org/check_network_status.txt", 200, ONLINE, "text/plain"),
    "debian": Probe("http://network-test.debian.org/nm", 200, ONLINE, "text/plain"),
    "arch": Probe("http://ping.archlinux.org/nm-check.txt", 200, ONLINE, "text/plain"),
    "ubuntu": Probe("http://connectivity-check.ubuntu.com/"),
    "fedora": Probe("http://fedoraproject.org/static/hotspot.txt", 200, b"OK", "text/plain"),
}


def is_online(probe, page):
    return (page.status, page.body, page.headers["Content-Type"]) == probe[1:4]


class Links(HTMLParser):
    """A page's links by id, and where it goes on to by itself."""

    def __init__(self, page):
        super().__init__()
        self.by_id, self.onward = {}, None
        self.feed(page.body.decode())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "a":
            self.by_id[attributes.get("id")] = attributes["href"]
        elif attributes.get("http-equiv") == "refresh":
            self.onward = attributes["content"].partition("url=")[2]

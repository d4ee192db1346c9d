"""A device on the network: a real DHCP client, and DNS and HTTP as an operating system does them."""

import http.client
import json
import secrets
import socket
import struct
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from websockets.sync.client import connect

from tests.network.hosts import Host

A, AAAA, HTTPS = 1, 28, 65
NOERROR, NXDOMAIN = 0, 3


class Page(NamedTuple):
    url: str
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class Phone(Host):
    def take_lease(self, *options):
        script = self.script(
            "lease",
            f"""[ "$1" = bound ] || exit 0
            ip address flush dev eth0; ip address add "$ip/$mask" dev eth0; ip route add default via "$router"
            echo "nameserver $dns" > /etc/resolv.conf; env > {self.folder}/lease.env""",
        )
        self.run("busybox", "udhcpc", "-fnq", "-t", "60", "-T", "1", "-i", "eth0", "-s", script, *options)
        lines = (self.folder / "lease.env").read_text().splitlines()
        self.lease = dict(line.split("=", 1) for line in lines if "=" in line)
        self.address = self.lease["ip"]
        return self

    @property
    def mac(self):
        return self.run("cat", "/sys/class/net/eth0/address").strip()

    def query(self, name, kind=A, server=None, port=53):
        """The reply's code, and its answers (as addresses, where they are IPv4 ones)."""
        labels = b"".join(bytes([len(label)]) + label.encode() for label in name.rstrip(".").split("."))
        question = struct.pack("!6H", 7, 0x100, 1, 0, 0, 0) + labels + struct.pack("!BHH", 0, kind, 1)
        with self.socket(socket.SOCK_DGRAM) as udp:
            udp.sendto(question, (server or self.lease["dns"], port))
            reply = udp.recv(2048)
        _id, flags, _questions, count = struct.unpack_from("!4H", reply)
        answers, offset = [], len(question)
        for _ in range(count):
            (size,) = struct.unpack_from("!H", reply, offset + 10)
            data = reply[offset + 12 : offset + 12 + size]
            answers.append(socket.inet_ntoa(data) if size == 4 else data)
            offset += 12 + size
        return flags & 15, answers

    def connect(self, host, port):
        connection = self.socket()
        try:
            connection.connect((host if host[0].isdigit() else self.query(host)[1][0], port))
        except OSError:
            connection.close()
            raise
        return connection

    def get(self, url, agent=""):
        parts = urlsplit(url)
        client = http.client.HTTPConnection(parts.netloc)
        with self.connect(parts.hostname, parts.port or 80) as client.sock:
            target = url.partition(parts.netloc)[2] or "/"
            client.request("GET", target, headers={"User-Agent": agent})
            response = client.getresponse()
            return Page(url, response.status, response.headers, response.read())

    def browse(self, url, agent=""):
        for _ in range(5):
            page = self.get(url, agent)
            if page.status != 302:
                return page
            url = urljoin(url, page.headers["Location"])
        raise AssertionError(f"redirected for ever, last to {url}")

    def box(self, address="10.77.0.1"):
        return json.loads(self.get(f"http://{address}/api/box").body)

    @contextmanager
    def pad(self, url):
        """Joins the party of a pad page's URL."""
        parts = urlsplit(url)
        with connect(f"ws://{parts.netloc}/joinstick/ws", sock=self.connect(parts.hostname, 80)) as link:
            link.send(
                json.dumps(
                    {"t": "join", "v": 1, "room": parts.path.split("/")[2], "token": secrets.token_hex(16)}
                )
            )
            yield next(message for message in map(json.loads, link) if message["t"] != "ping")

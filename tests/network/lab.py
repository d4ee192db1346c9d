"""The box and its guests, with the real dnsmasq, nftables and server, and a bridge for the radio."""

import itertools
import json
import os
import socket
import sys
from types import SimpleNamespace

import msgspec

from appliance.status import Status, socket_path
from tests.hotspot.board import Board
from tests.network.hosts import Host
from tests.network.phones import Phone
from tests.support.needs import need
from tests.support.server import wait_for
from tests.support.wire import Wire

JOINSTICK = (sys.executable, "-m", "appliance")


class Lab:
    def __init__(self, folder, settings=""):
        need("dnsmasq", "nft", "ip", "busybox", "unshare", "nsenter", root=True)
        self.folder = folder
        self.run = folder / "run"
        self.settings = folder / "joinstick.ini"
        self.settings.write_text(settings)
        self.board = Board(folder / "board")
        self.board.plug("wlan0")
        self.env = os.environ | {"PATH": f"{self.board.bin}:{os.environ['PATH']}"}
        self._numbers = itertools.count()
        self._hosts = []
        self.box = self.host(Host)
        self.box.ip("link add wlan0 address 02:00:00:00:00:01 type bridge")
        # A radio is no bridge: the firewall must see a packet only once it has come out of it.
        self.box.run("sh", "-c", "f=/proc/sys/net/bridge/bridge-nf-call-iptables; [ ! -e $f ] || echo 0 > $f")
        # Daemons keep their pid files and leases in this host's own folders.
        self.box.run("sh", "-c", "mount -t tmpfs run /run && mount -t tmpfs lib /var/lib")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for host in self._hosts:
            host.close()

    def host(self, kind):
        self._hosts.append(kind(self.folder / f"host{next(self._numbers)}"))
        return self._hosts[-1]

    def boot(self):
        self.set_up_network()
        if (self.run / "dnsmasq.conf").exists():
            self.start_dnsmasq()
        self.start_server()
        return self

    @property
    def network_command(self):
        places = {"settings": self.settings, "data": self.folder / "network", "run": self.run}
        return [
            *JOINSTICK,
            "network",
            f"--root={self.board.root}",
            *(f"--{k}={v}" for k, v in places.items()),
        ]

    def set_up_network(self):
        self.box.run(*self.network_command, env=self.env)

    def start_dnsmasq(self):
        self.box.start("dnsmasq", "-k", "-C", self.run / "dnsmasq.conf", "--log-facility=-")
        wait_for(lambda: self.box.listens("10.77.0.1", 53))

    def start_server(self):
        flags = [
            "--port=80",
            "--port=3000",
            f"--data={self.folder}/server",
            f"--network={self.run}/network.json",
        ]
        self.server = self.box.start(*JOINSTICK, *flags)
        wait_for(lambda: self.server.poll() is not None or self.box.listens("127.0.0.1", 80))
        assert self.server.poll() is None, (self.box.folder / "log").read_text()
        self._get("/api/box")  # it listens a moment before it answers

    def _get(self, path, *options):
        return self.box.run("busybox", "wget", "-qO-", "-Y", "off", *options, f"http://127.0.0.1{path}")

    def status(self):
        """What the OLED would show."""
        with socket.socket(socket.AF_UNIX) as display:
            display.connect(str(socket_path(self.folder / "server")))
            return msgspec.json.decode(display.makefile().readline(), type=Status)

    def screen(self):
        """The box's own screen, as the host of the home party's room."""
        post = ("--header=Content-Type: application/json", "--post-data={}")
        claim = json.loads(self._get("/api/screen", *post))
        link = self.box.socket()
        link.connect(("127.0.0.1", 80))
        wire = Wire(SimpleNamespace(port=80), tag=claim["key"], sock=link)
        layout = {"stick": "analog", "buttons": [{"id": "a"}]}
        wire.send(t="create", v=1, slots=16, extras=True, layout=layout)
        wire.created, wire.code = wire.expect("created"), claim["code"]
        return wire

    def phone(self):
        """A device that has joined the Wi-Fi, and has no address yet."""
        phone = self.host(Phone)
        phone.port = f"air{phone.pid}"
        self.box.ip(
            f"link add {phone.port} type veth peer name eth0 netns {phone.pid}",
            f"link set {phone.port} master wlan0 up",
            f"link set {phone.port} type bridge_slave isolated on",
        )
        phone.ip("link set eth0 up")
        return phone

    def cable(self):
        """A router, 192.168.5.1, at the other end of the box's Ethernet port."""
        router = self.host(Phone)
        self.box.ip(f"link add eth0 type veth peer name eth0 netns {router.pid}")
        router.ip("address add 192.168.5.1/24 dev eth0", "link set eth0 up")
        return router

"""A device on the guest's hotspot: a simulated radio in a network namespace, which tests reach by a proxy."""

import shlex
from types import SimpleNamespace

from python_socks.sync import Proxy

from tests.support.image.guest import PATIENCE
from tests.support.wire import Wire

BOX = "10.77.0.1"
AT_HOME = "192.168.7.2"  # the one address that the home router gives


class Phone:
    def __init__(self, guest, number):
        self.guest, self.number = guest, number
        self._proxy = None
        self._helper(f"take {number}")

    def _helper(self, arguments):
        return self.guest.run(f"/boot/firmware/test/phone {arguments}")

    def associate(self, name, password):
        self._helper(f"associate {self.number} {shlex.quote(name)} {shlex.quote(password)}")

    def take_lease(self):
        """Waits until the radio is on the network, and returns the address that it was given."""
        return self._helper(f"lease {self.number}").splitlines()[-1]

    def join(self):
        self.associate(*self.guest.card.wifi())
        self.take_lease()
        return self

    def be_the_home_router(self):
        """Of the network "Home", whose password is "at our house"."""
        radio = f"wlan{self.number}"
        self.guest.run(f"""
            printf '%s\\n' interface={radio} ssid=Home hw_mode=g channel=6 wpa=2 wpa_key_mgmt=WPA-PSK \
                rsn_pairwise=CCMP 'wpa_passphrase=at our house' >/run/router.conf
            {self.inside("sh -ec")} '
                ip address add 192.168.7.1/24 dev {radio}; hostapd -B /run/router.conf
                dnsmasq -C /dev/null -p0 --no-ping --pid-file= -l /run/router.leases \
                    --dhcp-range={AT_HOME},{AT_HOME}'""")

    def inside(self, command):
        return f"ip netns exec phone{self.number} {command}"

    @property
    def proxy(self):
        if self._proxy is None:
            port = 1080 + self.number
            self._helper(f"proxy {self.number} {port}")
            self._proxy = f"socks5://127.0.0.1:{self.guest.forward(port)}"
        return self._proxy

    def connect(self, host=BOX, port=80):
        return Proxy.from_url(self.proxy, rdns=True).connect(host, port, timeout=PATIENCE)

    def pad(self, code):
        wire = Wire(SimpleNamespace(port=80), sock=self.connect())
        wire.send(t="join", v=1, room=code, token=f"{self.number:032x}", extras=True)
        wire.joined = wire.expect("joined")
        return wire

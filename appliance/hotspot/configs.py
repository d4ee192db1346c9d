"""The daemons' configuration. Names and passwords go in as hex, so that no text can become syntax."""

import hashlib
from pathlib import Path

from appliance.hotspot import lan
from appliance.hotspot.state import Credentials
from appliance.settings import NO_PASSWORD, is_raw_key


def _key(wifi: Credentials) -> str:
    if is_raw_key(wifi.password):
        return wifi.password
    return hashlib.pbkdf2_hmac("sha1", wifi.password.encode(), wifi.name.encode(), 4096, 32).hex()


def hostapd(
    interface: str, wifi: Credentials, country: str | None, channel: int, capacity: int | None
) -> str:
    rules = f"country_code={country}\nieee80211d=1\n" if country else ""
    limit = f"max_num_sta={capacity}\n" if capacity else ""
    return f"""\
interface={interface}
ssid2={wifi.name.encode().hex()}
utf8_ssid=1
hw_mode={"g" if channel <= 14 else "a"}
channel={channel}
ieee80211n=1
wmm_enabled=1
auth_algs=1
wpa=2
wpa_key_mgmt=WPA-PSK
rsn_pairwise=CCMP
wpa_psk={_key(wifi)}
# With protected management frames, the built-in radio lets nobody in.
ieee80211w=0
ap_isolate=1
# A guest who walked away frees a place after a minute. A sleeping phone is asked first.
ap_max_inactivity=60
# A phone that saves power wakes for every beacon.
dtim_period=1
{rules}{limit}"""


def dnsmasq(interface: str, leases: Path) -> str:
    return f"""\
interface={interface}
except-interface=lo
bind-dynamic
pid-file=
no-hosts
no-resolv
# Every name leads here. Other record types get an empty answer: iOS gives up at a refusal.
address=/#/{lan.PROBE_ADDRESS}
local=/#/
host-record={lan.HOST_NAME}.local,{lan.ADDRESS}
# Windows checks for this very answer.
host-record=dns.msftncsi.com,131.107.255.255
# "No such name" turns off iCloud Private Relay and Firefox's DNS over HTTPS.
address=/mask.icloud.com/mask-h2.icloud.com/mask-api.icloud.com/use-application-dns.net/
# An empty answer for _dns.resolver.arpa says that there is no encrypted resolver (RFC 9462).
# dnsmasq gives one, in place of "no such name", for a name that has a record below it.
local=/resolver.arpa/
txt-record=none._dns.resolver.arpa
dhcp-range={lan.FIRST_LEASE},{lan.LAST_LEASE},{lan.SUBNET.netmask},12h
dhcp-option=option:router,{lan.ADDRESS}
dhcp-option=option:dns-server,{lan.ADDRESS}
dhcp-leasefile={leases}
# Phones that come back after a power cut keep their addresses.
dhcp-authoritative
# A guest's own host name must not become a name in the DNS.
dhcp-ignore-names
no-ping
quiet-dhcp
"""


def firewall(interface: str | None, ssh: bool = False) -> str:
    """Replaces the rules of an earlier run in one step. With no hotspot there are none."""
    clear = "table inet joinstick\ndelete table inet joinstick\n"
    if interface is None:
        return clear
    ports = f"53, {lan.WEB_PORTS}, {lan.ADMIN_PORT}, {lan.GAME_PORTS}" + (", 22" if ssh else "")
    return f"""{clear}
table inet joinstick {{
    chain capture {{
        type nat hook prerouting priority dstnat;
        iifname != "{interface}" accept
        meta nfproto != ipv4 accept
        # Some devices have a fixed resolver, or remember an address from another network.
        udp dport 53 redirect
        tcp dport {{ 53, {lan.WEB_PORTS} }} redirect
        ip daddr {lan.PROBE_ADDRESS} icmp type echo-request redirect
    }}

    # Before routing, which would drop in silence what is meant for the internet.
    chain guests {{
        type filter hook prerouting priority filter;
        iifname != {{ "{interface}", "lo" }} ip saddr {lan.SUBNET} drop
        iifname != "{interface}" accept
        meta nfproto != ipv4 drop
        ip daddr {{ {lan.ADDRESS}, 255.255.255.255 }} udp dport 67 accept
        ip saddr != {lan.SUBNET} drop
        ip daddr {lan.ADDRESS} tcp dport {{ {ports} }} accept
        ip daddr {lan.ADDRESS} udp dport 53 accept
        ip daddr {{ {lan.ADDRESS}, 224.0.0.251 }} udp dport 5353 accept
        ip daddr {lan.ADDRESS} ip protocol icmp accept
        ip daddr {{ 224.0.0.0/3, {lan.SUBNET.broadcast_address} }} drop
        # Never dropped: a phone waits for its HTTPS probe to end before it shows the portal.
        ip protocol tcp reject with tcp reset
        reject
    }}

    chain forward {{
        type filter hook forward priority filter;
        iifname "{interface}" drop
        oifname "{interface}" drop
    }}
}}
"""


def avahi() -> str:
    """Apple's devices and newer Androids look up .local names by multicast only."""
    return f"""\
[server]
host-name={lan.HOST_NAME}
use-ipv6=no
enable-dbus=no
[wide-area]
enable-wide-area=no
[publish]
publish-aaaa-on-ipv4=no
publish-hinfo=no
publish-workstation=no
"""


def wpa_supplicant(wifi: Credentials) -> str:
    security = "key_mgmt=NONE" if wifi.password == NO_PASSWORD else f"key_mgmt=WPA-PSK\n\tpsk={_key(wifi)}"
    return f"network={{\n\tssid={wifi.name.encode().hex()}\n\tscan_ssid=1\n\t{security}\n}}\n"


def dhcpcd(wifi_interface: str | None) -> str:
    return f"""\
allowinterfaces {" ".join(filter(None, ["eth*", "en*", wifi_interface]))}
hostname {lan.HOST_NAME}
ipv4only
# A made-up 169.254 address would look like a home network.
noipv4ll
nodelay
script /bin/true
"""

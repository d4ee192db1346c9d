"""A stand-in for the radio chips: their entries in /sys, and the tools that talk to them."""

import shutil
import stat

PHY_INFO = """Wiphy phy0
\tSupported interface modes:
\t\t * IBSS
\t\t * managed
\t\t * AP
\t\t * P2P-client
\tBand 1:
\t\tFrequencies:
\t\t\t* 2412.0 MHz [1] (20.0 dBm)
\t\t\t* 2437.0 MHz [6] (20.0 dBm)
\t\t\t* 2462.0 MHz [11] (20.0 dBm)
\t\t\t* 2472.0 MHz [13] (20.0 dBm)
\tBand 2:
\t\tFrequencies:
\t\t\t* 5180.0 MHz [36] (20.0 dBm)
\t\t\t* 5200.0 MHz [40] (20.0 dBm) (no IR)
\t\t\t* 5220.0 MHz [44] (20.0 dBm)
\t\t\t* 5260.0 MHz [52] (20.0 dBm) (no IR, radar detection)
\t\t\t* 5745.0 MHz [149] (disabled)
"""

_TOOL = """#!/bin/sh
cd "$(dirname "$0")/.." || exit
tool=$(basename "$0")
echo "$tool $*" >> calls
if [ -e "broken-$tool" ]; then echo "Operation not supported" >&2; exit 1; fi
case "$tool $*" in
  "iw reg set XX") ;;
  "iw reg set "*) echo "country $3: DFS-UNSET" > reg ;;
  "iw reg get") cat reg ;;
  "iw phy "*" info") cat "sys/class/ieee80211/$2/info" ;;
  "iw dev "*" scan "*) cat scan ;;
  "iw dev "*" station dump") cat stations ;;
  "iw dev "*" info") cat info ;;
  "ip -json "*) cat addresses ;;
  "nft -f -") cat > rules ;;
esac
"""


def scan(*networks):
    return "".join(
        f"BSS 02:00:00:00:00:{n:02x}(on wlan0)\n\tfreq: {mhz}.0\n\tsignal: {dbm}.00 dBm\n\tSSID: next door\n"
        for n, (mhz, dbm) in enumerate(networks)
    )


class Board:
    def __init__(self, root, tools=("iw", "rfkill", "systemctl")):
        self.root = root
        self.bin = root / "bin"
        for tool in tools:
            self.write(f"bin/{tool}", _TOOL).chmod(stat.S_IRWXU)
        for name in ("calls", "reg", "scan", "stations", "addresses"):
            self.write(name, "")
        self.write("info", "Interface wlan0\n\tssid party\n\ttype AP\n")
        self._phys = 0

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def plug(self, interface, driver="brcmfmac", bus="sdio", info=PHY_INFO):
        phy = self.write(f"sys/class/ieee80211/phy{self._phys}/info", info).parent
        self._phys += 1
        folder = self.root / "sys/class/net" / interface
        (folder / "device").mkdir(parents=True)
        (folder / "phy80211").symlink_to(phy)
        (folder / "device/driver").symlink_to(self.root / "sys/bus" / bus / "drivers" / driver)
        (folder / "device/subsystem").symlink_to(self.root / "sys/bus" / bus)

    def unplug(self, interface):
        shutil.rmtree(self.root / "sys/class/net" / interface)

    def associate(self, macs):
        self.write("stations", "".join(f"Station {mac} (on wlan0)\n\tinactive time:\t0 ms\n" for mac in macs))

    @property
    def calls(self):
        return (self.root / "calls").read_text().splitlines()

"""The country's rules, and the quietest channel that they allow."""

import re
import time

from appliance.hotspot.radio import Radio
from appliance.hotspot.system import System

# Channel -> MHz. The first three do not overlap and are legal everywhere; the rest need no radar
# detection, which the 19-client firmware lacks.
BANDS = {
    "2.4": {1: 2412, 6: 2437, 11: 2462},
    "5": {channel: 5000 + 5 * channel for channel in (36, 40, 44, 48, 149, 153, 157, 161)},
}
WORLD = "00"
WIDTH_MHZ = 22


def set_country(system: System, country: str | None) -> bool:
    """Whether the kernel took the country. It answers later, and ignores codes that it does not know."""
    system.attempt("iw", "reg", "set", country or WORLD)
    for _ in range(20):
        if country is None or f"country {country}:" in system.attempt("iw", "reg", "get"):
            return True
        time.sleep(0.15)
    return False


def allowed(phy_info: str, band: str) -> list[int]:
    """The band's channels on which `iw phy PHY info` lets the radio start a network."""
    listed = re.findall(r"\* (\d+)(?:\.\d)? MHz \[\d+\](.*)", phy_info)
    free = {int(mhz) for mhz, notes in listed if not re.search("disabled|no IR|radar", notes)}
    return [channel for channel, mhz in BANDS[band].items() if mhz in free]


def quietest(scan: str, band: str, channels: list[int]) -> int:
    """The channel least shared with the networks in the output of `iw dev DEV scan`."""
    neighbours = []
    for network in re.split(r"^BSS ", scan, flags=re.MULTILINE):
        if frequency := re.search(r"^\tfreq: (\d+)", network, re.MULTILINE):
            signal = re.search(r"^\tsignal: (-\d+)", network, re.MULTILINE)
            neighbours.append((int(frequency[1]), int(signal[1]) if signal else -70))

    def crowding(channel: int) -> int:
        # Any network that can be heard takes turns on the air, so decibels are added, not watts.
        centre = BANDS[band][channel]
        return sum(max(0, WIDTH_MHZ - abs(mhz - centre)) * max(1, dbm + 95) for mhz, dbm in neighbours)

    return min(channels, key=crowding)


def pick(system: System, radio: Radio, band: str) -> int | None:
    """hostapd could choose by itself, but the built-in radio gives it no survey to choose from."""
    channels = allowed(system.attempt("iw", "phy", radio.phy, "info"), band)
    if not channels:
        return None
    frequencies = range(2412, 2463, 5) if band == "2.4" else [BANDS[band][channel] for channel in channels]
    scan = system.attempt("iw", "dev", radio.interface, "scan", "freq", *map(str, frequencies))
    return quietest(scan, band, channels)

"""From the settings to a radio that is ready, a firewall, and a file for each daemon that is to run."""

import time
from pathlib import Path

import msgspec
from msgspec.structs import replace

from appliance import settings as settings_file
from appliance.hotspot import channel, configs, credentials, lan, network_manager, radio, state
from appliance.hotspot.radio import Radio
from appliance.hotspot.state import Credentials, Network
from appliance.hotspot.system import System, ToolError
from appliance.settings import Settings

HOME_ABSENT_FILE = "home-absent"  # left by the watch, for the next run only
# A daemon's unit starts only if its file exists.
_FILE_MODES = {
    "hostapd.conf": 0o600,
    "dnsmasq.conf": 0o644,
    "avahi-daemon.conf": 0o644,
    "wpa_supplicant.conf": 0o600,
    "radio.env": 0o644,
    "dhcpcd.conf": 0o644,
    "authorized_keys": 0o600,
}


def bring_up(system: System, settings_path: Path, data: Path, patience: float, ssh: bool = False) -> Network:
    settings, problems = settings_file.load(settings_path)
    wifi = _own_wifi(system, settings, data, settings_path.with_name(credentials.NOTE_FILE))
    (system.run_folder / state.LEASES_FILE).parent.mkdir(parents=True, exist_ok=True)
    used_before = _undo_earlier_run(system)

    home_absent = system.run_folder / HOME_ABSENT_FILE
    at_home = settings.mode == "home" and not home_absent.exists()
    home_absent.unlink(missing_ok=True)
    by_cable = at_home and not settings.home_wifi_name
    chosen = _wait_for_radio(system, 0 if by_cable else patience)
    job = _Job(system, settings, problems)
    network = Network("home" if at_home else "off")
    if ssh and settings.ssh_key:
        job.files["authorized_keys"] = f"{settings.ssh_key}\n"
    if settings.mode == "home":
        job.files["dhcpcd.conf"] = configs.dhcpcd(None)
    try:
        if at_home:
            job.join_home(chosen)
        elif chosen:
            network = job.raise_hotspot(chosen, wifi)
        elif radio.present(system):
            problems.insert(0, "No Wi-Fi: this radio cannot be a hotspot. Plug in another USB adapter.")
        else:
            problems.insert(0, "No Wi-Fi: no radio was found. Plug in a USB Wi-Fi adapter.")
    except ToolError as error:
        problems.insert(0, f"No Wi-Fi: {error}")
    if used_before and used_before != job.interface:
        network_manager.give_back(system, used_before)

    for name, text in job.files.items():
        system.publish(name, text.encode(), _FILE_MODES[name])
    network = replace(network, problems=tuple(problems))
    if chosen:
        network = replace(network, interface=chosen.interface, phy=chosen.phy)
    system.publish(state.NETWORK_FILE, msgspec.json.encode(network), 0o640)
    return network


class _Job:
    """Collects the daemons' files and the problems. A step that fails leaves no file behind it."""

    def __init__(self, system: System, settings: Settings, problems: list[str]) -> None:
        self.system = system
        self.settings = settings
        self.problems = problems
        self.files = {"avahi-daemon.conf": configs.avahi()}
        self.interface: str | None = None  # of the radio that was woken

    def join_home(self, chosen: Radio | None) -> None:
        self.system.run("nft", "-f", "-", stdin=configs.firewall(None))
        name, password = self.settings.home_wifi_name, self.settings.home_wifi_password
        if chosen and name and password:
            self._wake(chosen)
            self.files["wpa_supplicant.conf"] = configs.wpa_supplicant(Credentials(name, password))
            self.files["radio.env"] = f"RADIO={chosen.interface}\n"
            self.files["dhcpcd.conf"] = configs.dhcpcd(chosen.interface)

    def raise_hotspot(self, chosen: Radio, wifi: Credentials) -> Network:
        system, interface = self.system, chosen.interface
        system.run("nft", "-f", "-", stdin=configs.firewall(interface, "authorized_keys" in self.files))
        country = self._wake(chosen)
        number = None
        if self.settings.band == "5":
            number = channel.pick(system, chosen, "5") if country else None
            if number is None:
                self.problems.append("5 GHz is not available with this radio and country. Using 2.4 GHz.")
        number = number or channel.pick(system, chosen, "2.4") or 1
        system.run("ip", "address", "add", f"{lan.ADDRESS}/{lan.SUBNET.prefixlen}", "dev", interface)

        capacity = radio.capacity(system, chosen)
        self.files["hostapd.conf"] = configs.hostapd(interface, wifi, country, number, capacity)
        self.files["dnsmasq.conf"] = configs.dnsmasq(interface, system.run_folder / state.LEASES_FILE)
        if self.settings.mode == "home":
            self.problems.append("The home network could not be joined, so the box runs its own Wi-Fi.")
        mode = self.settings.mode
        return Network("quiet" if mode == "quiet" else "hotspot", lan.ADDRESS, wifi, capacity, channel=number)

    def _wake(self, chosen: Radio) -> str | None:
        """Unblocks and starts the radio, and returns the country whose rules it follows."""
        system, country = self.system, self.settings.country
        self.interface = chosen.interface
        network_manager.borrow(system, chosen.interface)
        system.attempt("rfkill", "unblock", "wlan")
        system.attempt("ip", "link", "set", chosen.interface, "addrgenmode", "none")  # no IPv6
        system.run("ip", "address", "flush", "dev", chosen.interface)
        system.run("ip", "link", "set", chosen.interface, "up")
        system.attempt("iw", "dev", chosen.interface, "set", "power_save", "off")
        if channel.set_country(system, country):
            return country
        self.problems.append("The country in joinstick.ini is not known. Use a code such as US, GB or DE.")
        channel.set_country(system, None)
        return None


def _own_wifi(system: System, settings: Settings, data: Path, note: Path) -> Credentials:
    made = credentials.of_this_card(data, note)
    wifi = Credentials(settings.wifi_name or made.name, settings.wifi_password or made.password)
    admin = credentials.admin_password(data, note)
    system.run_folder.mkdir(parents=True, exist_ok=True)
    system.publish(state.ADMIN_PASSWORD_FILE, admin.encode(), 0o640)
    try:
        credentials.write_note(note, wifi, settings.admin_password or admin, lan.ADDRESS)
    except OSError as error:
        print(f"{note} could not be written: {error}", flush=True)
    return wifi


def _undo_earlier_run(system: System) -> str | None:
    """Returns the interface of the radio that it used. One that it left alone may be the owner's way in."""
    was_client = (system.run_folder / "radio.env").exists()
    for name in (*_FILE_MODES, state.AIR_FILE):
        (system.run_folder / name).unlink(missing_ok=True)
    earlier = state.read(system.run_folder / state.NETWORK_FILE, Network)
    if not (earlier and earlier.interface) or (earlier.mode == "home" and not was_client):
        return None
    system.attempt("ip", "address", "flush", "dev", earlier.interface)
    return earlier.interface


def _wait_for_radio(system: System, patience: float) -> Radio | None:
    """A radio appears only when its firmware has loaded, some seconds into the boot."""
    deadline = time.monotonic() + patience
    while not (radios := radio.present(system)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return radio.choose(system, radios)

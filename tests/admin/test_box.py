"""Parties, players, power and diagnostics."""

import json
import re

from appliance.admin import checkup
from tests.support.admin import Owner, pi_flags, printed_password
from tests.support.party import hotspot_file
from tests.support.server import ROOT, wait_for
from tests.support.wire import pad, screen


def test_lead_rename_and_forget(serve):
    server = serve()
    owner, tv = Owner(server), screen(server)
    ana, ben = (pad(server, tv.code, name=name, extras=True) for name in ("Ana", "Ben"))
    seats = owner.ask("GET", "parties")[0]["seats"]
    assert [(seat["leads"], seat["latency"] >= 1) for seat in seats] == [(True, True), (False, True)]
    anas, bens = (seat["player"]["id"] for seat in seats)

    owner.ask("PUT", f"parties/{tv.code}/leader", {"player": bens})
    tv.expect("party", leader=2)
    ben.send(t="party", do="lock", locked=True)
    tv.expect("party", locked=True)
    owner.ask("PUT", f"parties/{tv.code}/locked", {"locked": False})
    tv.expect("party", locked=False)

    owner.ask("PUT", f"players/{bens}", {"name": " "}, 400)
    owner.ask("PUT", f"players/{bens}", {"name": "<b>Benji"})
    ben.expect("profile", lambda message: message["player"]["name"] == "<b>Benji")
    owner.ask("DELETE", f"players/{anas}")
    ana.expect("error", code="kicked")
    assert [player["name"] for player in owner.ask("GET", "players")] == ["<b>Benji"]
    assert not any(anas in path.name + path.read_text() for path in server.data.rglob("*.json"))


def test_an_owner_whose_phone_shows_this_page_leads_on_return(serve):
    server = serve()
    owner, tv = Owner(server), screen(server)
    _, own = (pad(server, tv.code, extras=True) for _ in range(2))

    def seats():
        return owner.ask("GET", "parties")[0]["seats"]

    own.close(4001)  # as client.js does in a hidden tab
    wait_for(lambda: not seats()[1]["here"])
    owner.ask("PUT", f"parties/{tv.code}/leader", {"player": seats()[1]["player"]["id"]})
    assert [(seat["leads"], seat["isHeir"]) for seat in seats()] == [(True, False), (False, True)]
    pad(server, tv.code, own.token, extras=True)
    assert [(seat["leads"], seat["isHeir"]) for seat in seats()] == [(False, False), (True, False)]


def test_signals_are_read_from_the_station_dump():
    dump = (
        "Station 02:00:00:00:01:00 (on wlan0)\n\tinactive time:\t4 ms\n"
        "Station 02:00:00:00:02:00 (on wlan0)\n\tlast ack signal:-20 dBm\n\tsignal:  \t-54 [-54, -60] dBm\n"
    )
    assert checkup.signals_in(dump) == {"02:00:00:00:02:00": -54}


def test_each_wish_is_a_file_that_a_unit_waits_for(serve, tmp_path):
    server = serve(*pi_flags(tmp_path))
    owner, other = Owner(server), Owner(server)
    assert owner.ask("PUT", "settings", {"admin_password": "señor's own"}) == {"restarts": []}
    other.ask("GET", "status", status=401)
    Owner(server, "sen\u0303or's own")
    owner.ask("PUT", "settings", {"country": "de", "display": "off", "hdmi_resolution": "720p"})
    for action in ("reboot", "poweroff"):
        owner.ask("POST", f"power/{action}")

    awaited = set()
    for name, instance in re.findall(
        r"joinstick-(\w+@?)(\w*)\.path", (ROOT / "systemd/joinstick.target").read_text()
    ):
        unit = (ROOT / f"systemd/joinstick-{name}.path").read_text().replace("%i", instance)
        awaited.update(re.findall(r"PathExists=/run/joinstick-admin/wishes/(.+)", unit))
    assert len(awaited) == 5
    wait_for(lambda: {path.name for path in (tmp_path / "helpers/wishes").iterdir()} == awaited)


def test_diagnostics_have_the_checks_and_no_secret(serve, tmp_path):
    (tmp_path / "kiosk").write_text("s3cr3t-kiosk")
    (tmp_path / "joinstick.ini").write_text(
        "home_wifi_name = s3cr3t home\nhome_wifi_password = s3cr3t-home\nadmin_password = s3cr3t-admin\n"
        "wifi_pasword = s3cr3t-typo\ncountry = DE\n"
    )
    network = hotspot_file(tmp_path, "s3cr3t name", "s3cr3t-wifi")
    server = serve(
        "--settings", tmp_path / "joinstick.ini", "--network", network, "--kiosk-secret", tmp_path / "kiosk"
    )
    owner, tv = Owner(server, "s3cr3t-admin"), screen(server)
    phone = pad(server, tv.code, name="s3cr3t")
    report = owner.ask("GET", "diagnostics")
    for secret in ("s3cr3t", owner.token, tv.key, f'"{tv.code}"', phone.token):
        assert secret not in json.dumps(report)
    assert report["settings"]["country"] == "DE"
    verdicts = {check["name"]: check["verdict"] for check in report["checks"]}
    assert (verdicts["Settings"], verdicts[f"Port {server.port}"]) == ("fail", "ok")
    assert "s3cr3t-admin" not in json.dumps(owner.ask("GET", "settings"))


def test_a_computer_is_not_powered_off(serve):
    server = serve()
    assert (
        "Only the Pi"
        in Owner(server, printed_password(server)).ask("POST", "power/poweroff", status=409)["error"]
    )

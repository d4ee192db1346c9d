"""The admin page, as an owner uses it."""

import json
import os
import shutil

from appliance import settings
from tests.support.admin import PAGE, Owner, pi_flags, printed_password, zipped
from tests.support.admin_page import AdminPage
from tests.support.browser import read_qrs
from tests.support.party import Launcher, hotspot_file
from tests.support.server import wait_for
from tests.support.wire import http_json, pad, screen


def titles(server):
    return {game["id"]: game["title"] for game in http_json(server, "/api/games")}


def test_games_are_dropped_replaced_remapped_hidden_and_removed(serve, new_tv, tmp_path):
    (tmp_path / "Racer/art").mkdir(parents=True)
    (tmp_path / "Racer/index.html").write_bytes(PAGE % b"Racer")
    for number in range(120):  # a browser lists a hundred at a time
        (tmp_path / f"Racer/art/{number}.txt").write_text("x")
    (tmp_path / "pong.zip").write_bytes(zipped())
    (tmp_path / "v2.zip").write_bytes(zipped("Pong II"))
    server = serve()
    admin = AdminPage(new_tv(), server, printed_password(server))

    admin.drop(tmp_path / "pong.zip", tmp_path / "Racer")
    admin.row("Racer").wait_for()
    admin.drop(*(tmp_path / "Racer").iterdir())  # what is in a folder, in place of the folder
    admin.page.fill("dialog input", "Loose")
    admin.answer("Upload")
    wait_for(lambda: "loose" in titles(server))
    for name in ("Racer", "Loose"):
        assert len(list((server.data / "games" / name / "art").iterdir())) == 120

    admin.press("Replace", beside="Pong")
    admin.choose(lambda: admin.answer("Choose file"), tmp_path / "v2.zip")
    admin.press("Controls", beside="Pong II")
    admin.page.click("text=Button 1")
    admin.page.click(".remap-cell:text-is('Q')")
    owner = Owner(server)
    wait_for(lambda: owner.ask("GET", "games/pong/controls")["maps"][0]["keys"]["a"] == ["KeyQ"])
    admin.page.keyboard.press("Escape")
    admin.press("Hide", beside="Pong II")
    wait_for(lambda: "pong" not in titles(server))
    admin.press("Show", beside="Pong II")
    wait_for(lambda: titles(server).get("pong") == "Pong II")
    admin.press("Remove", beside="Pong II")
    admin.answer("Remove")
    admin.row("Pong II").wait_for(state="detached")
    assert (set(owner.games()), admin.errors) == ({"racer", "loose"}, [])


def test_a_game_that_was_left_running_is_ended_from_the_party_tab(serve, new_phone):
    server = serve()
    Owner(server).upload("pong.zip", zipped())
    tv = screen(server)
    tv.send(t="party", do="start", game="pong")
    tv.expect("party", lambda party: party["launch"])
    tv.close()
    admin = AdminPage(new_phone(360, 740), server, printed_password(server))
    for label in ("Replace", "Remove"):
        admin.press(label, beside="Pong")
        admin.answer("OK", saying="“End game” on the Party tab")
    admin.open("Party")
    admin.press("End game")
    admin.answer("End game")
    admin.page.wait_for_selector("text=Playing Pong", state="detached")
    admin.open("Games")
    admin.press("Remove", beside="Pong")
    admin.answer("Remove")
    admin.row("Pong").wait_for(state="detached")


def test_a_namesake_is_kept_too_or_replaced_and_the_toast_says_what_is_amiss(serve, new_tv, tmp_path):
    server = serve()
    owner = Owner(server)
    owner.upload("pong.zip", zipped())
    owner.ask("PUT", "games/pong/hidden", {"hidden": True})
    (tmp_path / "pong.zip").write_bytes(zipped("Other", **{"game.ini": "titel = A\nplayers = lots"}))
    admin = AdminPage(new_tv(), server, printed_password(server))
    admin.drop(tmp_path / "pong.zip")
    admin.answer("Keep both")
    admin.page.wait_for_selector("#toast >> text=Other is on the shelf. It has mistakes", state="attached")
    admin.row("Other").wait_for()
    assert (admin.row("Other").locator(".note").count(), owner.games()["pong"]["title"]) == (2, "Pong")
    admin.drop(tmp_path / "pong.zip")
    admin.answer("Replace")
    admin.page.wait_for_selector("#toast >> text=still hidden", state="attached")
    admin.page.wait_for_selector(".row:has-text('· pong-2')")  # their titles no longer tell them apart


def test_the_games_follow_other_devices_without_scanning_in_vain(serve, new_tv):
    server = serve()
    owner = Owner(server)
    admin = AdminPage(page := new_tv(), server, printed_password(server))
    owner.upload("pong.zip", zipped())
    admin.row("Pong").wait_for()
    owner.upload("quiz.csv", b"a,b")
    admin.row("quiz.csv").wait_for()
    owner.ask("PUT", "games/pong/hidden", {"hidden": True})
    admin.row("Pong").get_by_text("Hidden").wait_for()

    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("/api/")[2]))
    while asked.count("status") < 2:
        page.wait_for_event("request")
    assert "games" not in asked
    (server.data / "games/copied.html").write_bytes(PAGE % b"Copied")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    admin.row("Copied").wait_for()


def test_an_upload_shows_progress_can_be_cancelled_and_must_fit(serve, new_phone, tmp_path):
    (tmp_path / "big.zip").write_bytes(zipped(big=os.urandom(20_000_000)))
    server = serve()
    admin = AdminPage(new_phone(360, 740), server, printed_password(server))
    link = admin.page.context.new_cdp_session(admin.page)
    link.send("Network.enable")
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 100_000}
    link.send("Network.emulateNetworkConditions", slow)
    admin.choose(lambda: admin.press("Choose file"), tmp_path / "big.zip")
    admin.page.wait_for_selector("#transfers >> text=KB of 20 MB")
    wait_for((server.data / ".incoming").exists)
    admin.press("Cancel")
    admin.page.wait_for_selector("#transfers .card", state="detached")
    wait_for(lambda: not (server.data / ".incoming").exists())
    assert "big" not in titles(server)

    os.truncate(tmp_path / "big.zip", shutil.disk_usage(server.data).total)  # a hole, which takes no space
    asked = []
    admin.page.on("request", lambda request: request.method == "POST" and asked.append(request.url))
    admin.choose(lambda: admin.press("Choose file"), tmp_path / "big.zip")
    admin.answer("OK", saying="does not fit")
    (tmp_path / "big.zip").unlink()
    assert [url.partition("/api/")[2] for url in asked] == ["uploads/check"]


def test_the_party_the_sheet_and_the_settings_on_a_phone(serve, new_phone, tmp_path):
    server = serve(*pi_flags(tmp_path, "admin_password = it’s mine"), "--network", hotspot_file(tmp_path))
    tv = screen(server)
    ana, _ = (pad(server, tv.code, name=name, extras=True) for name in ("Ana", "Ben"))
    admin = AdminPage(page := new_phone(360, 740), server, "it's mine")
    for tab in ("Box", "Settings", "Games", "Party"):
        admin.open(tab)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, tab

    admin.row("Ben").get_by_text("ms delay").wait_for()
    admin.press("Make leader", beside="Ben")
    tv.expect("party", leader=2)
    admin.press("Rename", beside="Ben")
    page.fill("dialog input", "<i>Benji")
    admin.answer("Rename")
    admin.row("<i>Benji").wait_for()
    admin.press("Forget", beside="Ana")
    admin.answer("Forget")
    ana.expect("error", code="kicked")

    admin.open("Settings")
    page.fill("#wifi_password", "short")
    admin.press("Save")
    admin.answer("Save and restart")
    page.wait_for_selector("#wifi_password + .error >> text=8 to 63")
    page.fill("#wifi_password", "long enough")
    page.keyboard.press("Enter")
    admin.answer("Save and restart")
    page.wait_for_selector("text=Saved.")
    assert settings.load(tmp_path / "joinstick.ini")[0].wifi_password == "long enough"

    admin.open("Party")
    page.evaluate("() => { window.print = () => document.body.classList.add('printed') }")
    admin.press("Print the sheet")
    page.wait_for_selector(".printed")
    page.set_viewport_size({"width": 794, "height": 1123})
    page.emulate_media(media="print")
    wifi, join = sorted(read_qrs(page.screenshot()))
    assert "S:Joinstick-7K2M;P:mango-tiger-42;" in wifi
    assert (join, admin.errors) == (f"http://10.77.0.1:{server.port}/j/{tv.code}", [])


def test_checks_a_report_and_a_move_to_another_box(serve, new_tv, tmp_path):
    old, new = serve(), serve()
    Owner(old).upload("pong.zip", zipped())
    admin = AdminPage(new_tv(), old, printed_password(old))
    admin.open("Box")
    admin.press("Run checks")
    admin.row(f"Port {old.port}").get_by_label("Good").wait_for()
    assert admin.row("OLED").locator("code").inner_text() == "joinstick display --preview"
    report, backup = admin.download("Download report"), admin.download("Download backup")
    assert "pong" in [game["id"] for game in json.loads(report.read_text())["games"]]

    launcher = Launcher(new_tv(), new.lan_url).ready()
    admin = AdminPage(admin.page, new, password := printed_password(new))
    admin.open("Box")
    admin.choose(lambda: admin.press("Restore…"), report)
    admin.answer("OK", saying="not a Joinstick backup")
    admin.choose(lambda: admin.press("Restore…"), backup)
    admin.answer("Restore")
    admin.answer("OK", saying="Restored")
    wait_for(lambda: new.output.count("Open the shelf") == 2)
    admin.sign_in(password)
    admin.open("Games")
    admin.row("Pong").wait_for()
    launcher.has_text("#code", screen(old).code)
    launcher.has_text(".card", "Pong")


def test_a_quiz_file_is_told_where_it_went_or_how_to_save_it(serve, new_tv, tmp_path):
    (tmp_path / "family.csv").write_text("Who barks?,Dog,Cat")
    (tmp_path / "quiz.xlsx").write_bytes(b"PK")
    server = serve()
    admin = AdminPage(new_tv(), server, printed_password(server))
    admin.drop(tmp_path / "family.csv")
    admin.page.wait_for_selector("#toast >> text=family.csv is in Quick Wits", state="attached")
    admin.drop(tmp_path / "quiz.xlsx")
    admin.answer("OK", saying="Save quiz.xlsx as CSV")
    assert "CSV UTF-8" in admin.row("quiz.xlsx").text_content()

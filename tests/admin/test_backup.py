import io
import random
import tarfile

import pytest

from appliance import settings
from appliance.admin import backup, bundle, saves, staging
from appliance.admin.errors import AdminError
from tests.support.admin import PAGE, Owner, pi_flags, printed_password, zipped
from tests.support.games import write
from tests.support.party import hotspot_file
from tests.support.server import wait_for
from tests.support.wire import pad, screen

SAVES = {
    "saves/dots/.local/share/love/state.txt": b"level 9",
    "kiosk/Default/Local Storage/leveldb/000003.log": random.Random(1).randbytes(300_000),
}


def contents(root):
    return {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def play(server, game):
    tv = screen(server, want="new")
    tv.send(t="party", do="start", game=game)
    return tv.expect("party", lambda party: party["launch"])["launch"]["port"]


def test_a_backup_restores_on_a_fresh_card_and_compares_equal(serve, tmp_path_factory, saves_socket):
    def card(text, wifi, *flags):
        folder = tmp_path_factory.mktemp("c")
        (folder / "games").mkdir()
        (folder / "admin-password").write_text("made-at-first-boot")
        flags += (*pi_flags(folder, text), "--network", hotspot_file(folder, wifi, f"{wifi}-password"))
        saves_socket(folder)
        return folder, serve(*flags, "--games", folder / "games")

    old, server = card("country = DE\ndisplay_rotate = 180", "Party-1111", "--game-ports", "21000-21099")
    card_games = {"Ünï maze/index.html": PAGE % b"Maze", f"Ünï maze/{'long' * 50}": b"", "quiz.csv": b"a,b"}
    write(old / "games", card_games | {"snake.html": PAGE % b"Old snake"})
    write(old, SAVES | {"kiosk/Default/Preferences": b"old"})
    owner = Owner(server, "made-at-first-boot")
    owner.upload("pong.zip", pong := zipped())
    owner.upload("new.zip", snake := zipped("New snake"), replace="snake")
    owner.ask("PUT", "games/snake/hidden", {"hidden": True})
    remap = owner.ask("PUT", "games/pong/controls", {"kind": "keyboard", "maps": [{"keys": {"a": ["KeyQ"]}}]})
    owner.ask("PUT", "settings", {"admin_password": "my own password", "led_pin": "off"})
    port = play(server, "pong")
    phone = pad(server, code := screen(server).code, name="Ana", extras=True)
    profile = phone.expect("profile")
    games, first = owner.games(), owner.backup()
    server.stop()

    new, server = card("country = FR", "Party-2222")
    write(new, {"kiosk/Default/Preferences": b"new", "kiosk/Default/IndexedDB/stale": b"x"})
    Owner(server, "made-at-first-boot").ask("POST", "restore", first)
    wait_for(lambda: server.output.count("Open the shelf") == 2 and not (server.data / "restored").exists())

    owner = Owner(server, "my own password")
    assert owner.backup() == first
    games["snake"]["notes"] = []  # on the old card it hid another
    assert owner.games() == {id_: game | {"place": "upload"} for id_, game in games.items()}
    assert contents(server.data / "games") == card_games | {"pong.zip": pong, "snake.zip": snake}
    assert owner.ask("GET", "games/pong/controls") == remap
    assert play(server, "pong") == port
    assert screen(server).code == code
    assert pad(server, code, phone.token, extras=True).expect("profile") == profile
    saved = {name: data for name, data in contents(new).items() if name.startswith(("saves", "kiosk"))}
    assert saved == SAVES | {"kiosk/Default/Preferences": b"new"}
    assert settings.load(new / "joinstick.ini") == (
        settings.Settings(
            wifi_name="Party-1111",
            wifi_password="Party-1111-password",
            country="DE",
            display_rotate=180,
            led_pin=None,
            admin_password="my own password",
        ),
        [],
    )
    assert set(contents(new / "helpers/wishes")) == {"restart-network", "restart-display"}


def test_a_restore_leaves_a_game_that_is_there_alone_and_says_when_it_hides_one(serve, tmp_path):
    write(tmp_path, {"same/index.html": PAGE % b"Same", "changed/index.html": PAGE % b"Backed up"})
    server = serve("--games", tmp_path)
    saved = Owner(server).backup()
    write(tmp_path, {"changed/index.html": PAGE % b"Changed"})
    Owner(server).ask("POST", "restore", saved)
    wait_for(lambda: server.output.count("Open the shelf") == 2)
    write(tmp_path, {"same/index.html": PAGE % b"Edited later"})
    games = Owner(server).games()
    assert (games["same"]["title"], games["same"]["notes"]) == ("Edited later", [])
    assert games["changed"]["title"] == "Backed up"
    assert "uploaded copy" in games["changed"]["notes"][0]


def test_a_backup_with_no_chosen_password_leaves_the_boxs_own(serve, tmp_path):
    server = serve(*pi_flags(tmp_path, "admin_password = from the card"))
    Owner(server, "from the card").ask("POST", "restore", Owner(serve()).backup())
    wait_for(lambda: server.output.count("Open the shelf") == 2)
    assert printed_password(server) == "from the card"


def test_a_restore_keeps_the_blanks_around_a_name_or_a_password(serve, tmp_path):
    typed = 'wifi_name = " Bar #1 "\nhome_wifi_name = "Home "\nhome_wifi_password = " pass word"'
    (tmp_path / "old.ini").write_text(typed)
    saved = Owner(serve("--settings", tmp_path / "old.ini")).backup()
    backup.receive(io.BytesIO(saved), tmp_path)
    staging.finish(tmp_path)
    backup.hand_on_settings(tmp_path, tmp_path / "fresh.ini")
    assert settings.load(tmp_path / "fresh.ini") == (settings.parse(typed.encode())[0], [])


def packed(*entries, header=b'{"format":1}'):
    out = io.BytesIO()
    bundle.write(
        iter([bundle.small("joinstick-backup.json", header), *(bundle.small(*e) for e in entries)]), out
    )
    return out.getvalue()


def foreign(**fields):
    """Our header, and then an entry that we never write."""
    out = io.BytesIO(packed()[:1024])
    out.seek(0, io.SEEK_END)
    with tarfile.open(fileobj=out, mode="w") as tar:
        info = tarfile.TarInfo("games/x")
        for name, value in fields.items():
            setattr(info, name, value)
        tar.addfile(info)
    return out.getvalue()


GOOD = packed(("games/a/index.html", b"A" * 2000), ("records/ports.json", b"{}"), ("saves/native/a/s", b"S"))
BAD = {
    "empty": (b"", "not a Joinstick backup"),
    "a zip": (zipped(), "not a Joinstick backup"),
    "newer": (packed(header=b'{"format":2}'), "newer Joinstick"),
    "bad setting": (
        packed(header=b'{"format":1,"settings":{"wifi_password":"x"}}'),
        "not a Joinstick backup",
    ),
    "bad code": (packed(header=b'{"format":1,"code":"<b>x"}'), "not a Joinstick backup"),
    "one byte wrong": (GOOD.replace(b"AAAA", b"AAAB", 1), "damaged"),
    "leads out": (packed(("games/../../out", b"x")), "not a name"),
    "the password": (packed(("records/admin.json", b'"x"')), "not a game's save"),
    "browser settings": (packed(("saves/screen/Preferences", b"x")), "not a game's save"),
    "a link": (foreign(type=tarfile.SYMTYPE, linkname="/etc"), "damaged"),
    "an endless name": (foreign(name="x" * 5_000_000), "damaged"),
    **{
        f"cut at {n}": (GOOD[:n], "Nothing was changed")
        for n in range(256, GOOD.index(b"checksum") + 513, 512)
    },
}


@pytest.mark.parametrize("case", BAD)
def test_a_cut_or_bad_restore_loses_nothing(tmp_path, case):
    write(tmp_path, own := {"games/a/index.html": b"mine", "ports.json": b"mine", "players/p.json": b"mine"})
    with pytest.raises(AdminError, match=BAD[case][1]):
        backup.receive(io.BytesIO(BAD[case][0]), tmp_path)
    staging.finish(tmp_path)
    assert contents(tmp_path) == own


def test_a_restore_keeps_games_that_the_backup_lacks(tmp_path):
    write(
        tmp_path, {"games/b.zip": b"mine", "saves/b/s": b"mine", "games/a/old": b"old", "saves/a/t": b"old"}
    )
    backup.receive(io.BytesIO(GOOD), tmp_path)
    staging.finish(tmp_path)
    backup.hand_on_saves(tmp_path, saves.of(tmp_path, None))
    assert contents(tmp_path) == {
        "games/b.zip": b"mine",
        "saves/b/s": b"mine",
        "games/a/index.html": b"A" * 2000,
        "saves/a/s": b"S",
        "ports.json": b"{}",
    }


def test_the_saves_program_follows_no_link_and_takes_only_saves(tmp_path):
    write(tmp_path, {"secret/key": b"secret", "saves/game/own": b"own"})
    for name, target in (
        ("saves/game/file", "secret/key"),
        ("saves/game/dir", "secret"),
        ("saves/b", "secret"),
    ):
        (tmp_path / name).symlink_to(tmp_path / target)
    places = saves.Places(tmp_path / "saves", tmp_path / "Default")
    assert [entry.name for entry in places.entries()] == ["saves/native/game", "saves/native/game/own"]

    for name in ("saves/screen/Preferences", "saves/native/.incoming/plan.json", "games/x"):
        stream = io.BytesIO()
        bundle.write(iter([bundle.small("saves/native/game/own", b"new"), bundle.small(name, b"x")]), stream)
        with pytest.raises(AdminError):
            saves.serve(places, io.BytesIO(b"take\n" + stream.getvalue()), io.BytesIO())
    assert (tmp_path / "saves/game/own").read_bytes() == b"own"
    places.replace(iter([bundle.small("saves/native/b/key", b"new")]))
    assert (tmp_path / "secret/key").read_bytes() == b"secret"


def test_a_linked_game_is_backed_up_but_not_what_it_links_to_outside(tmp_path):
    write(tmp_path, {"elsewhere/index.html": b"page", "secret": b"secret"})
    (tmp_path / "games").mkdir()
    for name, target in (
        ("games/g", "elsewhere"),
        ("elsewhere/in", "elsewhere/index.html"),
        ("elsewhere/out", "secret"),
    ):
        (tmp_path / name).symlink_to(tmp_path / target)
    found = [entry.name for entry in bundle.walk(tmp_path / "games", "g", "games", keep_links=True)]
    assert found == ["games/g", "games/g/in", "games/g/index.html"]

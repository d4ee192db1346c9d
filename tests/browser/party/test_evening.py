"""Scan once, play all evening: real pad pages, the launcher, the shim and the server together."""

from tests.support.server import wait_for


def wait_in_game(tv, condition, arg=None):
    tv.shows("game").game.wait_for_function(f"arg => window.players && ({condition})", arg=arg)


def each_moves_their_own(tv, guests, *fields):
    """`guests` are in the order of their slots. `fields` is what the game is told of a player."""
    for slot, guest in enumerate(guests, 1):
        guest.push("right")
        wait_in_game(tv, "players[arg] && players[arg].x === 1", slot)
        players = tv.game.evaluate("players")
        assert [number for number, player in players.items() if player["x"]] == [str(slot)]
        assert {field: players[str(slot)][field] for field in fields} == {
            f: getattr(guest, f) for f in fields
        }
        assert guest.name in guest.page.text_content("#who")
        guest.let_go()
        wait_in_game(tv, "players[arg].x === 0", slot)


def all_have(guests, label):
    for guest in guests:
        guest.has_button(label)


def quit_game(tv, guest):
    guest.back()
    guest.pick_item(tv, "Quit to the shelf")
    tv.shows("shelf")


def test_three_phones_scan_once_and_play_three_games(tv, new_guest):
    ana, ben = new_guest(), new_guest()
    assert tv.page.evaluate("isSecureContext") is ana.page.evaluate("isSecureContext") is False

    ana.pick_game(tv, "SDK Dots")
    all_have([ana, ben], "Jump")
    each_moves_their_own(tv, [ana, ben], "name", "color")

    # The latecomer scans the QR in the menu, and drops into the free slot.
    ben.back()
    tv.shows("menu")
    cleo = new_guest()
    ben.pick_item(tv, "Resume")
    guests = [ana, ben, cleo]
    assert len({guest.name for guest in guests}) == len({guest.color for guest in guests}) == 3
    all_have(guests, "Jump")
    each_moves_their_own(tv, guests, "name", "color")

    # A locked phone's place stays empty until it is back.
    ben.lock(True)
    wait_in_game(tv, "!players[2].name && players[3].name === arg", cleo.name)
    ben.lock(False)
    wait_in_game(tv, "players[2].name")
    each_moves_their_own(tv, guests, "name", "color")
    quit_game(tv, cleo)

    # Everybody drops out, and they connect again in the opposite order.
    for guest in reversed(guests):
        guest.lock(True)
    tv.page.wait_for_function("document.querySelectorAll('#roster .away').length === 3")
    for away, guest in zip((2, 1, 0), reversed(guests), strict=True):
        guest.lock(False)
        tv.page.wait_for_function("n => document.querySelectorAll('#roster .away').length === n", arg=away)
    assert tv.names() == [guest.name for guest in guests]
    # The lead moves on when its holder is away for long, as on a slow machine they may have been.
    leader = next(guest for guest in guests if guest.name == tv.page.text_content("#roster .leader .name"))

    leader.pick_game(tv, "Key Dots")
    all_have(guests, "Fire")
    each_moves_their_own(tv, guests)
    quit_game(tv, ana)

    # Two slots for three: the third waits, and is rotated in.
    leader.pick_game(tv, "Plain Dots")
    all_have([ana, ben], "Kick")
    cleo.page.get_by_text("up next").wait_for()
    each_moves_their_own(tv, [ana, ben], "name")
    cleo.back()
    cleo.pick_item(tv, "Next players")
    all_have([cleo, ben], "Kick")
    ana.page.get_by_text("up next").wait_for()
    each_moves_their_own(tv, [cleo, ben], "name")
    quit_game(tv, ben)

    all_have(guests, "OK")
    assert tv.names() == [guest.name for guest in guests]
    assert [guest.loads for guest in guests] == [1, 1, 1]
    assert [each.errors for each in (tv, ana.page, ben.page, cleo.page)] == [[]] * 4


def test_the_menu_holds_the_game_and_leaks_nothing(tv, new_guest):
    ana, ben = new_guest(), new_guest()
    ana.pick_game(tv, "SDK Dots")
    all_have([ana, ben], "Jump")

    ben.back()
    tv.shows("menu")
    all_have([ana, ben], "OK")
    # The game's own frames are held, so these waits must not count on them.
    wait_for(lambda: tv.game.evaluate("framesDrawn") == tv.game.evaluate("framesDrawn"), "the game to stop")
    frames = tv.game.evaluate("framesDrawn")
    ben.pick_item(tv, "Swap players")
    tv.has_text("#menu-title", "Swap players")
    ben.tap("a")
    ben.nudge("right")
    ben.tap("a")
    tv.has_text("#roster .player:first-child .place", "P2")
    assert tv.game.evaluate("framesDrawn") == frames
    ben.pick_item(tv, "Done")
    tv.has_text(".choice.current", "Resume")

    # OK closes the menu, and is still down when the game has the pad again.
    ben.thumbs.down(2, *ben.button("a"))
    ben.has_button("Jump")
    ben.push("left")
    wait_in_game(tv, "players[1].x === -1")
    assert [(p["a"], p["presses"]) for p in tv.game.evaluate("players").values()] == [(False, 0)] * 4
    ben.let_go()
    ben.thumbs.up(2)
    ben.tap("a")
    wait_in_game(tv, "players[1].presses === 1")
    each_moves_their_own(tv, [ben, ana], "name", "color")


def test_a_killed_server_brings_everyone_back_to_the_same_game(server, tv, new_guest):
    guests = [new_guest() for _ in range(3)]
    code = tv.code
    guests[0].pick_game(tv, "SDK Dots")
    all_have(guests, "Jump")
    each_moves_their_own(tv, guests, "name")
    tv.game.evaluate("window.score = 42")

    server.kill()
    tv.has_text("#toast", "Looking for the box")
    server.start()
    wait_in_game(tv, "players[1].name && players[2].name && players[3].name")
    all_have(guests, "Jump")
    each_moves_their_own(tv, guests, "name", "color")
    assert tv.game.evaluate("window.score") == 42

    # A reload of the screen starts the game's page afresh, with the same party in it.
    tv.page.reload()
    wait_in_game(tv, "players[1] && players[1].name && players[2].name && players[3].name")
    each_moves_their_own(tv, guests, "name", "color")
    guests[0].back()
    tv.shows("menu").has_text("#code", code)
    assert [guest.loads for guest in guests] == [1, 1, 1]

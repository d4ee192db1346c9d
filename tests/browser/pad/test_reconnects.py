"""Each way to lose and regain a game or a phone, and what the game sees of it."""

import pytest
from playwright.sync_api import expect

from tests.support.bad_link import BadLink
from tests.support.pad_page import PlainGame


def hold(game, pad, slot=1):
    pad.thumbs.down(1, *pad.stick(0))
    pad.thumbs.down(2, *pad.button("a"))
    game.until(f"players[{slot}].x === 1 && players[{slot}].buttons.a")


def test_a_reloaded_game_finds_its_pads_connected_with_input_held_and_looks_reset(new_game, new_phone):
    game = new_game()
    pad = game.join(new_phone(), 1)
    game.read("room.pad(1, { title: 'Ryu' })")
    expect(pad.page.locator("#title")).to_have_text("Ryu")
    hold(game, pad)
    game.page.reload()
    game.until("window.room && players[1].x === 1 && players[1].buttons.a")
    expect(pad.page.locator("#title")).to_have_text("Player 1")
    assert game.read("[room.code, connectedAtStart, players[1].presses]") == [game.code, [1], []]
    game.join(new_phone(), 2, "?name=Ana")
    assert game.read("events") == [{"type": "join", "slot": 2, "name": "Ana", "rejoin": False}]
    assert PlainGame(game.page, game.url, slots=3).code != game.code


def test_a_host_that_loses_the_server_sees_all_leave_and_rejoin(server, new_game, new_phone):
    with BadLink(server) as link:
        game = new_game(link.lan_url)
        pads = [game.join(new_phone(), slot, url=server.lan_url) for slot in (1, 2)]
        hold(game, pads[0])
        game.read("void room.on('leave', () => room.pad(1, { title: 'Missed' }))")
        link.cut_sockets()
        game.until("events.filter((e) => e.rejoin).length === 2 && players[1].buttons.a")
        assert game.seats()[2:] == [
            *[("leave", slot, "disconnected") for slot in (1, 2)],
            *[("join", slot, True) for slot in (1, 2)],
        ]
        assert game.read("players[1].presses") == ["a"]
        expect(pads[0].page.locator("#title")).to_have_text("Missed")


def test_a_restarted_server_gets_the_same_code_slots_looks_and_layouts(server, new_game, new_phone):
    game = new_game()
    game.read("room.kick(1)")
    two, one = game.join(new_phone(), 2), game.join(new_phone())
    game.read("room.pad(1, { title: 'Ryu' }), room.setLayout({ buttons: [{ id: 'z' }] }, 2)")
    two.button("z")
    hold(game, one)
    server.kill()
    one.wait("reconnecting")
    game.until("room.status === 'reconnecting' && players[1].x === 0")
    server.start()
    game.until("room.connected(1) && room.connected(2) && players[1].x === 1 && players[1].buttons.a")
    assert game.seats()[2:4] == [("leave", slot, "disconnected") for slot in (1, 2)]
    assert sorted(game.seats()[4:]) == [("join", slot, False) for slot in (1, 2)]
    assert game.read("[room.code, players[1].presses]") == [game.code, ["a"]]
    expect(one.page.locator("#title")).to_have_text("Ryu")
    two.tap("z")
    game.until("players[2].presses.includes('z')")


def test_a_locked_or_reloaded_phone_returns_to_its_slot_with_nothing_held(new_game, new_phone):
    game = new_game()
    pad = game.join(new_phone(), 2)
    hold(game, pad, 2)
    pad.lock()
    game.until("!room.connected(2) && players[2].x === 0")
    pad.lock(False)
    game.until("room.connected(2)")
    assert game.read("[players[2].x, players[2].buttons.a]") == [0, False]
    pad.page.goto(f"{game.url}/j/{game.code}")
    game.until("events.length === 5")
    assert game.seats()[1:] == [("leave", 2, "disconnected"), ("join", 2, True)] * 2


def test_a_phone_out_of_range_goes_neutral_and_returns_with_no_phantom_press(server, new_game, new_phone):
    game = new_game()
    with BadLink(server) as link:
        pad = game.join(new_phone(), 1, url=link.lan_url)
        hold(game, pad)
        link.down()
        game.until("players[1].x === 0 && !players[1].buttons.a")
        pad.wait("reconnecting")
        link.up()
        game.until("players[1].x === 1 && players[1].buttons.a")
        pad.wait("connected")
        assert game.seats()[-1] == ("join", 1, True)
        assert game.read("players[1].presses") == ["a"]


def test_taps_in_a_stalled_socket_arrive_once(server, new_game):
    game = new_game()
    with BadLink(server) as link:
        game.page.evaluate(
            """async (server) => {
              window.pad = await (await import('/joinstick/client.js')).join({ server, room: room.code });
              window.taps = [];
              room.on('input', ({ buttons, held }) => held || taps.push(...Object.keys(buttons)));
              window.tap = (id) => [{ [id]: true }, {}].forEach((buttons) => pad.setInput({ buttons }));
              pad.on('status', (status) => status === 'reconnecting' && tap('redial'));
              tap('before');
            }""",
            link.lan_url,
        )
        game.until("taps.length")
        link.stall_sockets()
        game.read("tap('during'), pad.send('kept')")
        game.until("events.some((event) => event.rejoin) && pad.status === 'connected'")
        game.read("tap('after')")
        game.until("taps.includes('after')")
    assert game.read("taps") == ["before", "during", "redial", "after"]
    assert game.read("events.filter((event) => event.data).map((event) => event.data)") == ["kept"]


def test_a_duplicated_tab_takes_the_room(new_game):
    game = new_game()
    game.read("void open(location.href)")  # which copies sessionStorage, as "Duplicate tab" does
    game.until("room.status === 'closed'")
    assert [e.get("code", e.get("value")) for e in game.read("events")] == ["replaced", "closed"]


def test_host_rejects_with_a_code_and_survives_an_oversized_message(server, new_game):
    game = new_game()
    attempt = """options => import('/joinstick/host.js').then(({ host }) => host(options))
        .catch((error) => [error.code, error.message])"""
    code, message = game.page.evaluate(attempt, {"slots": 3, "layout": {"stick": "wheel"}})
    assert code == "bad-message" and "stick" in message
    game.read("room.broadcast('é'.repeat(5000))")
    assert game.read("[room.status, events.map((event) => event.code)]") == ["connected", ["bad-message"]]
    server.stop()
    assert game.page.evaluate(attempt, {})[1].startswith("Cannot reach the Joinstick server")


@pytest.mark.parametrize("sockets", ["refuse", "hang", "mute", "cut"])
def test_a_pad_plays_over_http_where_its_socket_fails(server, new_game, new_phone, sockets):
    game = new_game()
    with BadLink(server, "pass" if sockets == "cut" else sockets) as link:
        page = new_phone()
        over_http = []
        page.on("request", lambda request: "?from=" in request.url and over_http.append(request))
        pad = game.join(page, 1, url=link.lan_url)
        while sockets == "cut" and not over_http:
            joins = len(game.seats())
            link.cut_sockets()
            game.until(f"events.length > {joins} && room.connected(1)")
            pad.wait("connected")
        for count, id_ in enumerate("abab", 1):
            pad.tap(id_)
            game.until(f"players[1].presses.length === {count}")
        game.read("room.pad(1, { title: 'Plain' })")
        expect(page.locator("#title")).to_have_text("Plain")
        assert game.read("players[1].presses") == list("abab")
        assert over_http

        pad.lock()
        game.until("!room.connected(1)")
        pad.lock(False)
        game.until("room.connected(1)")
        assert game.seats()[-2:] == [("leave", 1, "disconnected"), ("join", 1, True)]
        game.read("room.kick(1)")
        expect(page.locator("[data-error=kicked]")).to_be_visible()

from random import Random

import pytest

from appliance.party.launch import Stage


def moves(game):
    return [(message["slot"], message["x"]) for message in game.take("input")]


def test_a_game_gets_the_party_code_and_everyone_without_a_new_join(evening):
    phones = evening.phones(2)
    layout = {"stick": "analog", "buttons": []}
    game = evening.play(slots=4, layout=layout, room="BBBB", hostToken="0" * 32)
    assert (game.code, game.created["joinBase"]) == (evening.party.code, "http://10.0.0.9:3000")
    joins = game.take("join")
    assert [join["player"] for join in joins] == [phone.last("profile")["player"] for phone in phones]
    assert [join["name"] for join in joins] == [join["player"]["name"] for join in joins]
    for slot, phone in enumerate(phones, 1):
        joined = phone.last("joined")
        assert (joined["slot"], joined["layout"], joined["view"]) == (slot, layout, "game")
        phone.input(0.5)
        assert moves(game) == [(slot, 0.5)]
    assert moves(evening.screen) == []


def test_quitting_ends_the_game_and_returns_everyone_to_the_shelf(evening):
    (phone,) = evening.phones(1)
    game = evening.play()
    tag = evening.party.launch.tag
    phone.do("quit").input(1)
    assert (game.closed, evening.games.running, phone.last("joined")["view"]) == ("room-closed", [], "shelf")
    assert (evening.state["launch"], moves(evening.screen)) == (None, [(1, 1)])
    assert evening.host(tag=tag).closed == "room-closed"


def test_those_without_a_slot_see_their_place_in_line(evening):
    phones = evening.phones(4)
    game = evening.play(slots=2)
    joined = phones[3].last("joined")
    assert joined["layout"] == {"stick": "none", "buttons": []}
    assert (joined["view"], joined["pad"]) == ("waiting", {"title": "Waiting: 2 in line"})
    assert [seat["queue"] for seat in evening.state["seats"]] == [None, None, 1, 2]
    phones[3].input(1)
    assert moves(game) == []


def test_rotation_gives_everyone_the_same_share(evening):
    leader, *_ = evening.phones(3)
    evening.play(slots=2)
    resting = []
    for _ in range(6):
        leader.do("rotate")
        resting += [seat for seat, slot in evening.slots.items() if slot is None]
    assert resting == [1, 2, 3, 1, 2, 3]


def test_rotation_replaces_an_absent_player_first(evening):
    leader, gone, _ = evening.phones(3)
    evening.play(slots=2)
    gone.hang_up()
    leader.do("rotate")
    assert evening.slots == {1: 1, 2: None, 3: 2}


def test_a_swap_trades_slots_and_tells_the_game_who_is_who(evening):
    first, second = evening.phones(2)
    game = evening.play()
    game.take()
    first.do("swap", a=1, b=2)
    events = game.take()
    assert [event["t"] for event in events] == ["leave", "leave", "join", "join"]
    assert {event["slot"]: event["player"] for event in events[2:]} == {
        1: second.last("profile")["player"],
        2: first.last("profile")["player"],
    }
    second.input(1)
    assert moves(game) == [(1, 1)]


def test_a_dropped_phone_keeps_its_slot_from_those_who_wait(evening):
    phones = evening.phones(3)
    game = evening.play(slots=2)
    game.take()
    phones[0].hang_up()
    evening.wait(300)
    evening.phone("phone1")
    events = [(m["t"], m["slot"], m.get("reason"), m.get("rejoin")) for m in game.take()]
    assert events == [("leave", 1, "disconnected", None), ("join", 1, None, True)]


def test_a_slot_that_is_given_up_goes_to_the_next_in_line(evening):
    phones = evening.phones(3)
    evening.play(slots=2)
    phones[0].hang_up(clean=True)
    assert evening.slots == {2: 2, 3: 1}


def test_a_latecomer_drops_in_at_the_slot_on_the_games_own_qr(evening):
    evening.phones(1)
    evening.play(slots=4)
    assert evening.phone("late", slot=4).last("joined")["slot"] == 4
    assert evening.phone("later").last("joined")["slot"] == 2


def test_someone_who_went_home_holds_no_slot_in_the_next_game(evening):
    evening.phones(2)[0].hang_up()
    evening.wait(61)
    evening.play(slots=1)
    assert evening.slots == {2: 1}


def test_a_games_kick_unseats_without_disconnecting(evening):
    (phone,) = evening.phones(1)
    game = evening.play().say("kick", slot=1)
    evening.wait(5)
    assert game.take()[-1] == {"t": "leave", "slot": 1, "reason": "kicked"}
    assert (phone.closed, phone.last("joined")["view"]) == (None, "waiting")
    assert evening.state["seats"][0]["kicked"] is True
    phone.do("rotate")
    assert game.last("join")["rejoin"] is False
    assert evening.state["seats"][0]["kicked"] is False


def test_an_absent_player_takes_no_place_from_one_who_is_here(evening):
    evening.phones(3)[0].hang_up()
    evening.play(slots=2)
    assert evening.slots == {1: None, 2: 1, 3: 2}
    evening.play(slots=3)
    assert evening.slots == {1: 1, 2: 2, 3: 3}


def test_a_kicked_player_may_join_again(evening):
    evening.phone("ana")
    game = evening.play().say("kick", slot=1)
    assert evening.phone("ana").last("joined")["view"] == "game"
    assert game.last("join")["slot"] == 1


def test_the_end_of_a_games_room_unseats_without_disconnecting(evening):
    (phone,) = evening.phones(1)
    evening.play().hang_up()
    evening.wait(61)
    assert (phone.closed, phone.last("joined")["view"]) == (None, "waiting")


def test_a_game_that_reloads_finds_its_players_and_may_change_its_size(evening):
    evening.phones(3)
    first = evening.play(slots=2)
    second = evening.load(slots=2, resetPads=True)
    assert (first.closed, [slot["connected"] for slot in second.created["slots"]]) == (
        "replaced",
        [True, True],
    )
    evening.load(slots=1)
    assert evening.slots == {1: 1, 2: None, 3: None}


def test_a_restart_is_a_new_launch_with_the_same_players(evening):
    leader, _, _ = evening.phones(3)
    evening.play(slots=2)
    leader.do("rotate")
    slots, tag = evening.slots, evening.state["launch"]["tag"]
    leader.do("restart")
    evening.load(slots=2)
    assert evening.slots == slots
    assert evening.state["launch"]["tag"] != tag


def test_a_failure_returns_to_the_shelf_with_its_reason(evening):
    (phone,) = evening.phones(1)
    assert phone.do("start", game="missing").errors() == ["not-allowed"]
    phone.do("start", game="tanks")
    launch = evening.party.launch
    evening.party.fail(launch, "Its zip is broken.")
    evening.party.staged(launch, Stage(1, "/"))
    assert (evening.state["notice"], evening.state["launch"]) == ("Its zip is broken.", None)
    assert phone.last("joined")["view"] == "shelf"


def test_a_phone_page_is_beside_the_games_entry_page(evening):
    (phone,) = evening.phones(1)
    evening.play(layout={"page": "phone.html"})
    assert phone.last("joined")["page"] == {"port": 20000, "path": "/play/phone.html"}


def test_the_leader_sets_a_games_options_and_each_player_their_own(evening):
    leader, guest = evening.phones(2)
    options = [
        {"key": "laps", "label": "Laps", "kind": "number", "value": 3},
        {"key": "invert", "label": "Invert", "kind": "toggle", "value": False, "scope": "player"},
    ]
    game = evening.play().say("options", options=options)
    assert guest.last("party")["options"] == options
    guest_id = guest.last("profile")["player"]["id"]
    assert guest.do("option", key="laps", value=9).do("option", key="invert", value=True).errors() == [
        "not-allowed"
    ]
    leader.do("option", key="laps", value=5)
    changes = [(m["key"], m["value"], m["player"] == guest_id) for m in game.take("option")]
    assert changes == [("invert", True, True), ("laps", 5, False)]


@pytest.mark.parametrize("seed", range(10))
def test_whatever_happens_a_thumb_moves_its_own_player(evening, seed):
    random = Random(seed)
    phones, game, known, checked = {}, evening.play(slots=2), {}, 0
    for _ in range(400):
        name, seats = random.randrange(6), list(evening.slots) or [1]
        phone = phones.get(name)
        match random.randrange(12):
            case 0 | 1 | 2:
                phones[name] = evening.phone(name, slot=random.choice([None, 1, 2]))
                phones[name].id = phones[name].last("profile")["player"]["id"]
            case 3 if phone and not phone.closed:
                phone.hang_up(random.random() < 0.3)
            case 4:
                evening.screen.do(random.choice(["rotate", "resume", "resume", "menu"]))
            case 5:
                evening.screen.do(
                    random.choice(["swap", "remove"]), **{k: random.choice(seats) for k in ("a", "b", "seat")}
                )
            case 6:
                game.say("kick", slot=random.randint(1, 3))
            case 7:
                evening.wait(random.choice([1, 40]))
            case 8 if random.random() < 0.3:
                game, known = evening.play(slots=random.randint(1, 4)), {}
            case _ if phone:
                phone.input((name + 1) / 10)
        for message in game.take("join", "leave", "input"):
            if message["t"] == "join":
                assert known.setdefault(message["slot"], message["player"]["id"]) == message["player"]["id"]
            elif message["t"] == "leave":
                del known[message["slot"]]
            elif message["x"]:
                assert known[message["slot"]] == phones[round(message["x"] * 10) - 1].id
                checked += 1
        assert len(set(known.values())) == len(known)
    assert checked

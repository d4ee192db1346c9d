from tests.support.world import token


def seat_of(phone):
    return phone.last("joined")["slot"]


def test_a_plain_v1_client_joins_and_hears_nothing_unknown(evening):
    phone = evening.phone("ana", extras=False)
    evening.play()
    assert {message["t"] for message in phone.take()} == {"joined"}


def test_seats_follow_tokens_in_any_order_of_return(evening):
    for phone in evening.phones(3):
        phone.hang_up()
    evening.wait(3600)
    assert seat_of(evening.phone("newcomer")) == 4
    assert [seat_of(evening.phone(f"phone{n}", slot=9)) for n in (3, 2, 1)] == [3, 2, 1]


def test_a_newcomers_slot_is_a_wish(evening):
    assert [seat_of(evening.phone(name, slot=5)) for name in ("ana", "ben")] == [5, 1]
    assert evening.phone("cat", slot=17).errors() == ["bad-slot"]


def test_the_device_is_known_whatever_token_it_has_for_this_code(evening):
    evening.phone("other")
    first = evening.phone("one", device=token("device"))
    second = evening.phone("two", device=token("device"))
    assert (seat_of(second), first.closed) == (2, "replaced")


def test_leaving_frees_the_seat(evening):
    evening.phone("ana").hang_up(clean=True)
    assert seat_of(evening.phone("ben")) == 1


def test_a_full_party_gives_away_only_the_seat_that_has_long_been_empty(evening):
    phones = evening.phones(16)
    phones[6].hang_up()
    evening.wait(30)
    phones[2].hang_up()
    assert evening.phone("late").take() == [
        {"t": "error", "code": "slot-taken", "free": [], "reason": "full"}
    ]
    evening.wait(61)
    assert seat_of(evening.phone("late")) == 7


def test_the_first_player_leads_until_gone_for_ten_seconds(evening):
    first, _ = evening.phones(2)
    first.hang_up()
    evening.wait(9)
    first = evening.phone("phone1")
    evening.wait(9)
    assert evening.state["leader"] == 1
    first.hang_up()
    evening.wait(10.5)
    assert evening.state["leader"] == 2


def test_the_lead_moves_at_once_when_the_leader_leaves_or_passes_it(evening):
    first, second, _ = evening.phones(3)
    first.hang_up(clean=True)
    assert evening.state["leader"] == 2
    second.do("lead", seat=3)
    assert evening.state["leader"] == 3


def test_a_locked_party_admits_only_its_own(evening):
    leader, guest = evening.phones(2)
    leader.do("lock", locked=True)
    guest.hang_up()
    assert evening.phone("stranger").last("error")["reason"] == "locked"
    guest = evening.phone("phone2")
    leader.do("remove", seat=seat_of(guest))
    assert (guest.closed, list(evening.slots)) == ("kicked", [1])
    assert evening.phone("phone2").last("error")["reason"] == "locked"


def test_a_lock_ends_with_the_last_player(evening):
    evening.phone("ana").do("lock", locked=True).hang_up(clean=True)
    assert seat_of(evening.phone("ben")) == 1


def test_only_the_leader_and_the_screen_are_in_charge(evening):
    _, guest = evening.phones(2)
    game = evening.play()
    before = evening.state
    for command in (
        "start",
        "remove",
        "lock",
        "lead",
        "answer",
        "resume",
        "restart",
        "rotate",
        "swap",
        "quit",
    ):
        for end in (guest, game):
            assert end.do(command, game="other", seat=1, a=1, b=2).errors() == ["not-allowed"], command
    assert guest.do("fail").do("menu").do("dance").errors() == ["not-allowed", "not-allowed", "bad-message"]
    assert evening.state == before


def test_no_secret_reaches_a_game_or_another_player(evening):
    phones = evening.phones(2)
    game = evening.play(extras=True)
    heard = str([game.created, game.inbox, [phone.inbox for phone in phones], evening.screen.inbox])
    assert token("phone1") not in heard
    assert evening.party.key not in heard
    assert evening.party.launch.tag not in str([phone.inbox for phone in phones])


def test_another_party_ends_ten_minutes_after_its_screen_but_home_stays(evening):
    other = evening.parties.start_another("10.0.0.5")
    other.give_screen(local=False)
    evening.host(tag=other.key, slots=16).hang_up()
    evening.screen.hang_up()
    guest, at_home = evening.pad(other.code, "ana"), evening.phone("ben")
    evening.wait(599)
    assert guest.closed is None
    evening.wait(2)
    assert (guest.closed, at_home.closed) == ("room-closed", None)
    assert list(evening.relay.tables) == [evening.party.code]
    assert list(evening.relay.tags) == [evening.party.key]


def test_a_flooding_pad_is_dropped_and_a_busy_one_is_not(evening):
    busy, flooding = evening.phones(2)
    for _ in range(4):
        for _ in range(1500):
            busy.say("pong")
        evening.wait(1.3)
    for _ in range(2001):
        flooding.input(1)
    evening.wait(0.3)
    assert (busy.closed, flooding.closed, list(evening.slots)) == (None, "rate-limited", [1, 2])

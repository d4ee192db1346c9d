def is_open(evening):
    return evening.state["menu"] is not None


def test_under_the_menu_the_game_sees_neutral_pads_and_no_leave(evening):
    first, second = evening.phones(2)
    game = evening.play()
    first.input(1, 0, a=True)
    game.take()
    evening.back(second)
    first.input(-1, 0, a=True)
    second.input(0, 1).say("pointer", dx=1)
    assert game.take() == [{"t": "input", "slot": 1, "x": 0, "y": 0, "b": {"a": False}}]
    assert (evening.state["menu"], first.last("joined")["view"]) == ({"by": 2}, "menu")
    assert [(m["slot"], m["b"]) for m in evening.screen.take("input")] == [(1, {"a": False}), (2, {})]


def test_the_menu_forgets_an_opener_who_is_removed(evening):
    leader, opener = evening.phones(2)
    evening.play()
    evening.back(opener)
    leader.do("remove", seat=2)
    evening.phone("newcomer")
    assert evening.state["menu"] == {"by": None}


def test_the_press_that_closes_the_menu_does_not_reach_the_game(evening):
    (phone,) = evening.phones(1)
    game = evening.play()
    evening.back(phone)
    phone.input(a=True)
    evening.screen.do("resume")
    phone.input(a=True).input(1, a=True).input(a=False).input(a=True)
    assert [message["b"]["a"] for message in game.take("input")] == [False, False, False, True]


def test_the_press_that_starts_a_game_does_not_reach_it(evening):
    phone = evening.phone("ana").input(a=True)
    game = evening.play()
    phone.input(a=True)
    assert game.last("input")["b"] == {"a": False}


def test_what_the_game_did_meanwhile_is_on_the_pad_afterwards(evening):
    (phone,) = evening.phones(1)
    game = evening.play()
    evening.back(phone)
    phone.take()
    game.say("pad", slot=1, patch={"title": "Out"}).say("send", slot=1, data="secret")
    assert phone.take() == [{"t": "message", "data": "secret"}]
    evening.back(phone)
    assert phone.last("joined")["pad"] == {"title": "Out"}


def test_back_counts_again_only_after_a_second_up(evening):
    (phone,) = evening.phones(1)
    evening.play()
    phone.say("back", down=True)
    evening.wait(3)
    phone.say("back", down=True).say("back", down=False)
    for _ in range(3):
        evening.wait(0.9)
        phone.say("back", down=True).say("back", down=False)
        assert is_open(evening)
    evening.wait(1.05)
    phone.say("back", down=True)
    assert not is_open(evening)


def test_two_pads_together_toggle_once_and_one_held_down_blocks_nobody(evening):
    first, second = evening.phones(2)
    evening.play()
    first.say("back", down=True)
    second.say("back", down=True).say("back", down=False)
    assert is_open(evening)
    evening.back(second)
    assert not is_open(evening)


def test_a_phone_that_drops_with_back_down_has_released_it(evening):
    evening.play()
    evening.phone("ana").say("back", down=True).hang_up()
    evening.back(evening.phone("ana"))
    assert not is_open(evening)


def test_a_games_own_request_only_opens_and_absorbs_the_same_press(evening):
    (phone,) = evening.phones(1)
    game = evening.play().do("menu").do("menu")
    phone.say("back", down=True)
    game.do("menu")
    assert is_open(evening)


def test_whoever_opens_the_menu_can_leave_a_game_that_never_loads(evening):
    _, guest = evening.phones(2)
    evening.screen.do("start", game="frozen").hang_up()
    evening.back(guest)
    assert guest.do("quit").last("joined")["view"] == "shelf"


def test_back_does_nothing_on_the_shelf(evening):
    evening.back(evening.phone("ana"))
    assert not is_open(evening)

from tests.support.world import Evening


def busy(evening):
    leader, *_ = evening.phones(3)
    evening.play(slots=2)
    leader.do("rotate").do("lock", locked=True).do("lead", seat=2)


def test_a_restart_of_the_server_keeps_everything(evening):
    busy(evening)
    later = Evening(evening.store, key=evening.party.key)
    assert later.state["launch"] == evening.state["launch"]
    assert later.games.running == [evening.party.launch]
    later.phone("phone1")  # who was waiting, and must not get the slot of a slower phone
    later.load(slots=2)
    later.wait(3)
    later.phone("phone3"), later.phone("phone2")
    assert later.state == evening.state


def test_power_on_keeps_the_code_and_seats_but_no_game_lock_or_leader(evening):
    busy(evening)
    evening.parties.start_another("10.0.0.5").give_screen(local=False)
    later = Evening(evening.store, boot="next week")
    assert [party.code for party in later.parties] == [evening.party.code]
    assert later.state["seats"] == []
    assert later.phone("phone3").last("joined")["slot"] == 3
    assert [later.state[key] for key in ("leader", "locked", "game")] == [3, False, None]


def test_a_reload_of_the_screen_disturbs_nobody(evening):
    busy(evening)
    before = evening.state
    evening.screen.hang_up()
    assert evening.parties.has_screen(evening.party)
    assert evening.host(tag=evening.party.key, slots=16, resetPads=True).last("party") == before


def test_a_new_screen_replaces_the_old_one_and_its_game(evening):
    busy(evening)
    old_key, game, slots = evening.party.key, evening.party.game.host.link, evening.slots
    evening.party.give_screen(local=True)
    assert (evening.screen.closed, game.closed) == ("replaced", "room-closed")
    assert evening.host(tag=old_key).closed == "room-closed"
    evening.screen = evening.host(tag=evening.party.key, slots=16)
    evening.load(slots=2)
    assert evening.slots == slots

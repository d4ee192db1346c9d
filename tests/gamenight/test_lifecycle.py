import pytest

from tests.support.gamenight import Night


def test_a_game_is_started_only_once_it_is_ready(night):
    night.phone("Ana")
    game = night.launch().hello()
    night.wait(1)
    assert game.news() == ["welcome", "prepare"]
    assert game.last("prepare")["game"] == "moon-tag"
    game.tell("ready")
    assert game.got[-1] == {"type": "start", "session": game.last("prepare")["session"]}


def test_a_ready_that_crosses_dispose_gets_no_error_and_starts_nothing(night):
    night.phone("Ana")
    game = night.launch().hello()
    old = game.last("prepare")["session"]
    night.phone("Bo")
    game.say("ready", session=old)
    assert game.news() == ["welcome", "prepare", "dispose", "prepare"]
    assert game.last("dispose")["session"] == old != game.last("prepare")["session"]
    game.tell("ready")
    assert game.news() == ["start"]
    assert game.seats() == ["Ana", "Bo", "empty", "empty"]


def test_ready_for_a_session_that_never_was_is_an_error(night):
    night.phone("Ana")
    game = night.launch().hello()
    game.say("ready", session="made-up")
    assert game.news() == ["welcome", "prepare", "error"]


@pytest.mark.parametrize("order", ["pad first", "game first"])
def test_one_back_press_that_arrives_twice_pauses_once(night, order):
    ana = night.phone("Ana")
    game = night.play()
    steps = [ana.back, lambda: game.say("request_overlay")]
    for step in steps if order == "pad first" else reversed(steps):
        step()
        night.wait(0.3)
    assert game.news() == ["pause"]
    assert night.party.menu


def test_back_held_or_pressed_on_two_pads_pauses_once_and_never_reaches_a_frame(night):
    ana, bo = night.phone("Ana"), night.phone("Bo")
    game = night.play()
    ana.hold("select", "back")
    night.wait(0.1)
    for _ in range(3):
        ana.say(t="back", down=True)
        bo.say(t="back", down=True)
        night.wait(2)
    assert game.news() == ["pause"]
    assert {pad["buttons"] for _, pads in game.frames for pad in pads.values()} == {0}
    ana.say(t="back", down=False)
    night.wait(1.1)
    ana.back()
    assert game.news() == ["resume"]


def test_finished_and_request_start_do_not_end_a_pause(night):
    ana = night.phone("Ana")
    game = night.play()
    ana.back()
    game.tell("finished")
    game.say("request_start")
    night.wait(2)
    assert game.news() == ["pause"]
    assert night.party.menu


def test_a_menu_over_a_loading_game_holds_its_start_and_resumes_nothing(night):
    ana = night.phone("Ana")
    game = night.launch().hello()
    game.news()
    ana.back()
    ana.do("resume")
    night.wait(1.1)
    ana.back()
    game.tell("ready")
    assert game.news() == []
    ana.do("resume")
    assert game.news() == ["start"]


def test_finished_is_only_a_notice(night):
    ana = night.phone("Ana")
    game = night.play()
    for _ in range(3):
        game.tell("finished")
        night.wait(1)
    ana.hold("a")
    assert game.news() == []
    assert game.pad(0)["buttons"] == 1


def test_play_again_is_a_new_session_in_the_same_process(night):
    ana = night.phone("Ana")
    game = night.play()
    ana.back()
    ana.do("restart")
    game.tell("ready")
    assert game.news() == ["pause", "dispose", "prepare", "start"]
    assert len({message["session"] for message in game.all("start")}) == 2


def test_a_game_that_never_says_hello_is_stopped(night):
    night.phone("Ana")
    night.launch()
    night.wait(59)
    assert night.party.launch
    night.wait(2)
    assert "never connected" in night.screen.party["notice"]
    assert night.screen.party["game"] is None


def test_progress_renews_the_wait_for_ready(night):
    night.phone("Ana")
    game = night.launch().hello()
    game.backlog = 1000  # a game need not read while it loads
    night.wait(50)
    game.tell("progress", percent=50.0, label=None)
    night.wait(59)
    assert night.party.launch
    night.wait(2)
    assert night.party.notice == "never finished loading"


def test_a_game_that_stops_reading_is_stopped(night):
    night.phone("Ana")
    game = night.play()
    game.backlog = 1
    night.wait(14.5)
    assert night.party.launch
    night.wait(1)
    assert night.party.notice == "stopped responding"


def test_a_game_that_hangs_up_is_stopped(night):
    night.phone("Ana")
    game = night.play()
    night.adapter.door.closed(game)
    night.wait(1.2)
    assert night.party.notice == "closed its connection"


def test_too_small_a_party_is_told_so_and_gets_no_session():
    night = Night(players=(2, 4))
    night.phone("Ana")
    game = night.launch().hello()
    assert night.party.notice == "needs 2 players"
    assert game.all("prepare") == []


def test_a_match_goes_on_when_the_party_shrinks_below_its_minimum():
    night = Night(players=(2, 4))
    night.phone("Ana")
    bo = night.phone("Bo")
    night.play()
    bo.drop(clean=True)
    night.wait(1)
    assert night.party.launch

"""Which page is shown when."""

from appliance import health
from appliance.display import director as timing
from appliance.display import pages
from appliance.display.director import Director
from appliance.status import Notice
from tests.support.statuses import status, table


def started(state, height=64):
    director = Director(height, 0)
    director.hear(state, 0)
    return director


def tour(director, turns, start=0):
    seen = []
    for turn in range(turns):
        director.tick(start + turn * timing.TURN)
        seen.append(" ".join(pages.identity(director.page)).strip())
    return seen


def test_it_goes_through_every_party_and_room():
    director = started(status(table(), table("BBBB", game="Quiz"), table("CCCC")))
    assert tour(director, 7) == ["wifi", "join KQZX", "join BBBB", "game BBBB", "join CCCC", "tv", "wifi"]


def test_the_tv_page_is_only_on_request_once_there_is_a_screen():
    director = started(status(table(has_screen=True)))
    assert tour(director, 4) == ["wifi", "join KQZX"] * 2
    director.press(25)
    assert director.page.name == "tv"


def test_a_box_with_nothing_to_join_says_where_to_start():
    assert tour(started(status(tables=(), wifi=None)), 2) == ["tv", "tv"]


def test_news_comes_at_once_and_a_leaver_is_no_news():
    director = started(status())
    director.hear(status(table(players=1)), 1)
    assert director.page == pages.JoinPage(table(players=1))
    director.hear(status(table(players=1, game="Quiz")), 2)
    assert director.page.name == "game"
    director.hear(status(table(game="Quiz")), 3)
    assert director.page == pages.GamePage(table(game="Quiz"))
    director.hear(status(table(game="Quiz"), notices=(Notice("radio", "The Wi-Fi is full."),)), 4)
    assert director.page.name == "trouble"
    director.hear(status(), 5)
    assert director.page.name == "wifi"


def test_a_stream_of_joins_does_not_hide_the_wifi_page_for_ever():
    director, seen = started(status()), set()
    for second in range(1, 60):
        director.hear(status(table(players=second // 5)), second)
        director.tick(second)
        if second > 10:
            seen.add(director.page.name)
    assert "wifi" in seen


def test_a_page_chosen_with_the_button_stays_for_a_while():
    director = started(status())
    director.press(0)
    director.press(0)
    director.hear(status(table(players=1)), 1)
    director.tick(timing.CHOSEN - 1)
    assert director.page.name == "tv"
    director.tick(timing.CHOSEN)
    assert director.page.name == "wifi"


def test_a_long_message_is_shown_to_its_end():
    director = started(status(notices=(Notice("long", "word " * 20),)), height=32)
    assert tour(director, 3) == ["trouble long", "trouble long", "wifi"]


def test_a_server_that_never_comes():
    director = Director(64, 0)
    director.tick(timing.FIRST_START - 1)
    assert director.page == pages.STARTING
    director.tick(timing.FIRST_START)
    assert director.page == pages.TroublePage(timing.SERVER_DOWN)


def test_a_server_that_goes_takes_its_codes_along_and_brings_them_back():
    director = started(status())
    director.hear(None, 10)
    assert director.pages == [pages.STARTING]
    director.tick(10 + timing.RESTART)
    assert director.pages == [pages.TroublePage(timing.SERVER_DOWN)]
    director.hear(status(), 20)
    assert director.page.name == "wifi" and not director.notices


def test_a_fault_shows_without_the_server_and_once_with_it():
    director = Director(64, 0)
    director.report((health.CARD_FULL,), 0)
    assert director.page == pages.TroublePage(health.CARD_FULL)
    director.hear(status(notices=(health.CARD_FULL,)), 1)
    assert director.notices == [health.CARD_FULL]

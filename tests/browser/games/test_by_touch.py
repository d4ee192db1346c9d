"""An emulated phone wins a round of each game by its own touches. The game's clock waits for its thumbs."""

import math

import pytest

from tests.support.bundled import Table

ME = "match.players.find(({ slot }) => slot === 1)"


@pytest.fixture
def sit_down(serve, new_tv, new_phone):
    """The phone in the first seat, and scripted rivals in the next."""
    pages = []

    def sit_down(game, rivals, **traits):
        pages.extend([new_tv(640, 360), new_phone()])
        table = Table(pages[0], serve(), game)
        phone = table.add_phone(pages[1])
        table.add_players(rivals, willing=True, **traits)
        table.until(f"match.roster.people.length === {rivals + 1}")
        table.read("match.random.state = 1")
        return table, phone

    yield sit_down
    assert [page.errors for page in pages] == [[], []]


def start(table, phone):
    table.start_clock("true")
    phone.tap("a")
    table.until(f"{ME}.ready")
    table.run_until("match.phase === 'play'")


def assert_phone_wins(table):
    table.run_until("match.phase === 'scores'")
    assert table.frame.text_content(".overlay h2") == f"{table.read(f'{ME}.name')} wins the round!"


def push_stick(table, phone, x, y):
    """Waits until the game sees the stick point that way."""
    phone.thumbs.move(1, *phone.stick(math.degrees(math.atan2(-y, x))))
    table.until(f"(({{ x, y }}) => x * {x} + y * {y} > 0.95 * Math.hypot(x, y))({ME}.input)")


def let_go(table, phone):
    phone.thumbs.up(1)
    table.until(f"!{ME}.input.x && !{ME}.input.y")


def test_shove_off(sit_down):
    table, phone = sit_down("shove-off", 3, idle=True)
    start(table, phone)
    body = f"round.skaters.find(({{ player }}) => player === {ME})"
    table.run_until("round.skaters.every((skater) => skater.solid)")
    # From the middle of the floe, straight at a rival and on towards the sea.
    victim = "round.skaters.find(({ player }) => player.slot === 2)"
    table.read(f"Object.assign({body}, {{ x: 560, y: 362 }}), Object.assign({victim}, {{ x: 790, y: 362 }})")
    phone.thumbs.down(1, *phone.centre("[data-stick=left]"))
    push_stick(table, phone, 1, 0)
    table.run_until(f"{victim}.x - {body}.x < 130", step=1 / 30)
    let_go(table, phone)
    phone.tap("a")
    table.until(f"{body}.dash")
    assert_phone_wins(table)


def test_turf_loop(sit_down):
    table, phone = sit_down("turf-loop", 3, idle=True)
    start(table, phone)
    body = f"round.runners.find(({{ player }}) => player === {ME})"
    x, y = table.read(f"[{body}.x, {body}.y]")
    across, down = (1 if x < 10 else -1), (1 if y < 10 else -1)
    phone.thumbs.down(1, *phone.centre("[data-stick=left]"))
    for dx, dy in [(across, 0), (0, down), (-across, 0), (0, -down)]:
        push_stick(table, phone, dx, dy)
        x, y = x + 5 * dx, y + 5 * dy
        table.run_until(f"{body}.x === {x - dx} && {body}.y === {y - dy}", step=1 / 20)
    let_go(table, phone)
    assert_phone_wins(table)
    assert table.read(f"{ME}.points") == 32


def test_quick_wits(sit_down):
    table, phone = sit_down("quick-wits", 1, idle=True)
    start(table, phone)
    for number in range(1, 6):
        table.run_until(f"round.number === {number} && round.part === 'answer'")
        phone.page.wait_for_selector("[data-button].disabled", state="detached")
        phone.tap("abxy"[table.read("round.question.right")])
        table.until("round.picks.size")
        phone.page.wait_for_selector("[data-button].disabled")
    assert_phone_wins(table)
    assert table.read(f"{ME}.points") > 480


def test_copycat(sit_down):
    table, phone = sit_down("copycat", 2, idle=True)
    page = phone.page.frame_locator("#page")
    table.start_clock("true")
    page.locator("#ready").tap()
    table.until(f"{ME}.ready")
    table.run_until("match.phase === 'play'")
    is_cat, word = table.read(f"[round.copycat === {ME}, round.word]")
    canvas = page.locator("canvas")
    canvas.wait_for()
    assert page.locator("h1").inner_text() == ("You’re the Copycat!" if is_cat else f"Draw: {word}")

    box = canvas.bounding_box()
    phone.thumbs.down(1, box["x"] + box["width"] * 0.2, box["y"] + box["height"] * 0.2)
    phone.thumbs.move(1, box["x"] + box["width"] * 0.8, box["y"] + box["height"] * 0.6)
    phone.thumbs.up(1)
    table.until(f"round.artist({ME}).dots.length === 6")
    assert table.read(f"round.artist({ME}).dots") == pytest.approx([51, 51, 0, 204, 153, -1], abs=1)

    phone.page.reload()
    canvas.wait_for()
    inked = "canvas => canvas.getContext('2d').getImageData(382, 306, 1, 1).data[3] > 0"
    phone.page.frame("joinstick-pad").wait_for_function(inked, arg=canvas.element_handle())

    table.run_until("round.part === 'vote'")
    suspect = table.read("pads[0].profile.player.name" if is_cat else "round.copycat.name")
    page.locator("#choices button", has_text=suspect).tap()
    table.until(f"round.artist({ME}).vote")
    table.run_until("round.part === 'guess'")
    if is_cat:
        page.get_by_text(word, exact=True).tap()
        table.until("round.guess")
    assert_phone_wins(table)
    assert table.read(f"{ME}.points") == (5 if is_cat else 3)


def test_the_pad_tester_shows_input_and_delay(serve, new_tv, new_phone):
    table = Table(new_tv(), serve(), "pad-tester")
    phone = table.add_phone(new_phone())
    phone.thumbs.down(1, *phone.button("x"))
    table.frame.wait_for_selector(".card:first-child .on:text-is('X')")
    phone.thumbs.up(1)
    table.frame.wait_for_selector(".on", state="detached")
    table.frame.wait_for_selector(".card:first-child .delay:text-matches('^[0-9]+ ms')")
    assert table.page.errors == []

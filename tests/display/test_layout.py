import random
import string

import pytest

from appliance.display import font, layout, pages
from appliance.relay.relay import CODE_LETTERS
from appliance.status import Notice
from tests.support.lettering import contains, says
from tests.support.oled import read_qr
from tests.support.statuses import table, wifi

PRINTABLE = string.ascii_letters + string.digits + string.punctuation + " "


def pictures(page, height=64, step=0):
    return [layout.draw(sheet, height, step) for sheet in layout.sheets(page, height)]


def test_no_two_characters_of_a_password_or_a_code_look_alike():
    drawn = [font.line(layout.exact(character)) for character in PRINTABLE + "\N{SNOWMAN}"]
    drawn += [font.room_code(letter) for letter in CODE_LETTERS]
    assert len({(picture.size, picture.tobytes()) for picture in drawn}) == len(drawn)


def test_accents_show_however_they_were_typed():
    assert font.line("Zoe\u0308") == font.line("Zo\u00eb") != font.line("Zoe")


def test_wrapping_keeps_every_character_within_the_width():
    rng = random.Random(1)
    for _ in range(100):
        text = layout.exact("".join(rng.choices(PRINTABLE, k=rng.randint(1, 64))))
        lines = font.wrap(text, layout.BESIDE_QR)
        assert "".join(lines) == text
        assert max(map(font.width, lines)) <= layout.BESIDE_QR


@pytest.mark.parametrize("height", [64, 32])
def test_no_text_is_cut_off_whatever_it_is(height):
    rng = random.Random(height)

    def text(longest):
        return "".join(rng.choices(rng.choice([PRINTABLE, "W", "éÅ漢 "]), k=rng.randint(1, longest)))

    for _ in range(25):
        network = wifi(text(32), text(63))
        address = rng.choice(
            ["http://10.77.0.1", "http://192.168.100.100:3000", f"https://{'w' * 60}.example"]
        )
        party = table("WWMM", address, players=16, game=text(200))
        for page in (
            pages.WifiPage(network),
            pages.JoinPage(party),
            pages.GamePage(party),
            pages.TvPage(address, network),
            pages.TroublePage(Notice("", text(300))),
            pages.KEEP_HOLDING,
            pages.POWERING_OFF,
        ):
            for sheet in layout.sheets(page, height):
                parts = [*sheet.rows, *filter(None, [sheet.qr])]
                lit = sum(part.histogram()[255] for part in parts)
                assert layout.draw(sheet, height, rng.randrange(layout.STEPS)).histogram()[255] == lit


@pytest.mark.parametrize("step", range(layout.STEPS))
def test_the_longest_credentials_that_fit_a_qr_scan_and_are_spelled_out(step):
    network = wifi("W-WWWWWWWWWWW-WWWWWWWWWWW", "M" * 10)
    first, *rest = pictures(pages.WifiPage(network), step=step)
    assert read_qr(first, blur=0.5, tilt=15) == network.qr
    assert says(rest[0], "W-WWWWWWWWWWW-") and says(rest[0], network.password)


def test_a_name_with_accents_scans():
    network = wifi("Zoë's Café", "a b c d e")
    assert read_qr(pictures(pages.WifiPage(network))[0]) == network.qr


def test_what_is_too_long_for_a_qr_appears_as_text():
    [picture] = pictures(pages.WifiPage(wifi("The big garden party", "correct horse 12")))
    assert read_qr(picture) is None
    assert says(picture, "The big garden party") and says(picture, "correct␣horse␣12")

    [picture] = pictures(pages.JoinPage(table(address="https://some-long-tunnel-name.trycloudflare.com")))
    assert read_qr(picture) is None
    assert contains(picture, font.room_code("KQZX"))

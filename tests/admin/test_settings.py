"""Settings that are made in the page, and the card's."""

import json
import os
import re

import pytest

from appliance import changes
from appliance.admin import settings as page
from appliance.admin.errors import AdminError
from appliance.settings import CARD_ONLY, Settings, load
from tests.support.server import ROOT


@pytest.fixture
def card(tmp_path):
    (tmp_path / "joinstick.ini").write_text("wifi_name = Card\nadmin_password = forgotten one\n")
    return tmp_path / "joinstick.ini"


def test_the_page_has_a_field_for_each_setting():
    fields = re.findall(r"key: '(\w+)'", (ROOT / "appliance/web/admin/fields.js").read_text())
    assert sorted(fields) == sorted(set(Settings.__struct_fields__) - CARD_ONLY)


def test_the_card_wins_for_each_value_that_changes_on_it(card):
    changed = page.change(
        card, {"wifi_name": ' "Page" #1 ', "admin_password": "also forgotten", "country": "uk"}
    )
    assert changed == {"wifi_name", "admin_password", "country"}
    assert load(card) == (Settings(wifi_name='"Page" #1', admin_password="also forgotten", country="GB"), [])

    before = card.read_text()
    card.write_text("# saved again\r\nWiFi name=Card\r\nadmin_password = the way back\r\n")
    assert load(card)[0] == Settings(wifi_name='"Page" #1', admin_password="the way back", country="GB")
    page.drop_overruled(card)
    card.write_text(before)
    assert load(card)[0].admin_password == "forgotten one"


def test_an_emptied_field_is_the_default(card):
    page.change(card, {"wifi_name": ""})
    assert load(card)[0].wifi_name is None


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("wifi_password", "short"),
        ("wifi_name", "a\nwpa=0"),
        ("admin_password", "short"),
        ("band", "5"),
        ("home_wifi_name", "Home"),
        ("led_pin", "99"),
        ("shell", "sh"),
    ],
)
def test_a_bad_value_is_named_and_nothing_is_stored(card, key, value):
    before = load(card)
    with pytest.raises(AdminError) as refusal:
        page.change(card, {"display": "off", key: value})
    assert refusal.value.key == key
    assert load(card) == before


def test_root_does_not_trust_the_file(card, tmp_path):
    plain, path = load(card)[0], changes.file_for(card)

    def holding(**values):
        return json.dumps({"settings": {key: {"value": text, "card": ""} for key, text in values.items()}})

    for text in ("[" * 10_000, " " * 10**6 + holding(country="DE"), "\0"):
        path.write_text(text)
        assert load(card)[0] == plain
    path.write_text(holding(country="DE\nwpa=0", wifi_password="x", shell="sh"))
    values, problems = load(card)
    assert (values, len(problems)) == (plain, 2)
    assert "wpa" not in "".join(problems)

    path.write_text(holding(country="DE"))
    assert load(card)[0].country == "DE"
    path.symlink_to(path.rename(tmp_path / "elsewhere"))
    assert load(card)[0] == plain
    path.unlink()
    os.mkfifo(path)
    assert load(card)[0] == plain

from pathlib import Path

import pytest

import appliance.hotspot
from appliance import ini, settings
from appliance.hotspot.command import main
from appliance.settings import Settings

SHIPPED = Path(appliance.hotspot.__file__).with_name("joinstick.ini")


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "joinstick.ini").write_text(text)
        return settings.load(tmp_path / "joinstick.ini")

    return load


def test_the_shipped_file_has_every_option_at_its_default():
    assert settings.load(SHIPPED) == (Settings(), [])
    assert [entry.key for entry in ini.read(SHIPPED.read_bytes())[0]] == list(Settings.__struct_fields__)


def test_a_missing_file_is_fine_and_an_unreadable_one_is_named(tmp_path):
    assert settings.load(tmp_path / "joinstick.ini") == (Settings(), [])
    (tmp_path / "joinstick.ini").mkdir()
    assert settings.load(tmp_path / "joinstick.ini")[1] == ["joinstick.ini cannot be read: Is a directory"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wi-Fi Name: Zoë’s #1; bar", {"wifi_name": "Zoë’s #1; bar"}),
        ("[wifi]\nname = a\npassword = 'b c d e f'", {"wifi_name": "a", "wifi_password": "b c d e f"}),
        ("SSID = 007", {"wifi_name": "007"}),
        ("wifi_password = " + "a1" * 32, {"wifi_password": "a1" * 32}),
        ("country = uk ; home\nband = 5 GHz", {"country": "GB", "band": "5"}),
        ("band = 2,4GHz", {}),
        ("country = ＤＥ\nmode = quiet.", {"country": "DE", "mode": "quiet"}),
        ('wifi_name = "a # b"  # mine', {"wifi_name": "a # b"}),
        ("country = # none yet", {}),
        ("mode = Quiet # no sheets", {"mode": "quiet"}),
        ("display = None\ndisplay_height = 128x32", {"display": "off", "display_height": 32}),
        ("display_rotate = 180°\nhdmi resolution = 720", {"display_rotate": 180, "hdmi_resolution": "720p"}),
        ("button_pin = GPIO 22\nled_pin = off", {"button_pin": 22, "led_pin": None}),
        ("button_pin = 27", {"button_pin": 27, "led_pin": None}),
        ("wifi_name =\nwifi_name = added below", {"wifi_name": "added below"}),
        (
            "[home]\nwifi name = a\nwifi password = None",
            {"home_wifi_name": "a", "home_wifi_password": "none"},
        ),
    ],
)
def test_as_people_type_it(load, text, expected):
    assert load(text) == (Settings(**expected), [])


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("wifi_password = s3cr3t", "wifi_password must have 8 to 63"),
        ("wifi_password = s3cr3t" + "x" * 58, "wifi_password must have 8 to 63"),
        ("wifi_password = s3cr3t señor", "wifi_password must not contain accents"),
        ("wifi_name = s3cr3t" + "é" * 14, "wifi_name is too long"),
        ("wifi_name = s3cr3t\x07", "wifi_name must not contain"),
        ("wifi_pasword = s3cr3t-enough", "did you mean wifi_password?"),
        ("wifi_password s3cr3t:enough", "did you mean wifi_password?"),
        ("s3cr3t=enough", "unknown setting"),
        ("country = s3cr3t", "country must be a two-letter code"),
        ("mode = s3cr3t", "mode must be hotspot, quiet or home"),
        ("band = 5", "band needs a country"),
        ("led_pin = 2", "led_pin must be a GPIO number"),
        ("home_wifi_name = s3cr3t", "home_wifi_name needs a home_wifi_password"),
    ],
)
def test_a_bad_line_is_named_without_its_value_and_the_rest_applies(load, line, named):
    values, (problem,) = load(f"display = sh1106\n{line}\nhdmi_resolution = 720p")
    assert values == Settings(display="sh1106", hdmi_resolution="720p")
    assert problem.startswith("joinstick.ini line 2: ")
    assert named in problem
    assert "s3cr3t" not in problem


def test_what_may_be_a_comment_is_kept_in_a_password_and_pointed_out(load):
    values, (problem,) = load("wifi_password = long enough  # mine")
    assert values.wifi_password == "long enough  # mine"
    assert "line 1: wifi_password includes its #" in problem


def test_a_home_password_that_textedit_may_have_curled_is_pointed_out(load):
    values, problems = load("home_wifi_name = Zoë’s iPhone\nhome_wifi_password = it’s s3cr3t")
    assert (values.home_wifi_name, values.home_wifi_password) == ("Zoë’s iPhone", "it’s s3cr3t")
    assert ["curly" in problem and "s3cr3t" not in problem for problem in problems] == [True]
    assert load('home_wifi_name = Home\nhome_wifi_password = "it’s s3cr3t"')[1] == []


def test_a_bad_home_password_never_joins_an_open_network(load):
    values, problems = load("home_wifi_name = Home\nhome_wifi_password = short")
    assert (values.home_wifi_name, len(problems)) == (None, 2)


def test_the_later_of_two_values_wins_and_says_so(load):
    values, problems = load("mode = quiet\nmode = home")
    assert values.mode == "home"
    assert problems == ["joinstick.ini line 1: mode is set again on line 2, which wins"]


@pytest.mark.parametrize("text", ["button_pin = 22\nled_pin = 22", "display_bus = spi\nled_pin = 24"])
def test_a_pin_has_one_use(load, text):
    values, (problem,) = load(text)
    assert values.led_pin is None
    assert "line 2: led_pin is taken" in problem


def test_check_prints_the_settings_but_no_password(tmp_path, capsys):
    (tmp_path / "x.ini").write_text("wifi_password = s3cr3t-enough\ncountry = de\nband = 6")
    assert main(["--check", "--settings", str(tmp_path / "x.ini")]) == 1
    out, err = capsys.readouterr()
    assert "country = DE\n" in out
    assert "s3cr3t" not in out
    assert err == "x.ini line 3: band must be 2.4 or 5\n"

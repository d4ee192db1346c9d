import pytest

from appliance.kiosk.screens import Mode, best_mode, plugged_in

UHD = [Mode(3840, 2160, 60, preferred=True), Mode(1920, 1080, 120), Mode(1920, 1080, 60), Mode(1280, 720, 60)]


@pytest.mark.parametrize(
    ("modes", "resolution", "wanted"),
    [
        (UHD, "1080p", (1920, 1080, 60)),
        (UHD, "720p", (1280, 720, 60)),
        ([Mode(1366, 768, 59.8, preferred=True), Mode(1920, 1080, 60)], "1080p", (1366, 768, 59.8)),
        ([Mode(1920, 1080, 30, preferred=True), Mode(1280, 720, 50)], "1080p", (1280, 720, 50)),
        ([Mode(1920, 1200, 60, preferred=True), Mode(1680, 1050, 60)], "1080p", (1680, 1050, 60)),
    ],
)
def test_the_mode_is_smooth_and_within_the_limit(modes, resolution, wanted):
    mode = best_mode(modes, resolution)
    assert (mode.width, mode.height, mode.refresh) == wanted


def test_a_screen_with_no_small_mode_is_left_alone():
    assert best_mode([Mode(2560, 1440, 60, preferred=True)], "1080p") is None


def test_only_connected_ports_count(tmp_path):
    for port, status in {
        "HDMI-A-1": "disconnected",
        "HDMI-A-2": "connected",
        "Composite-1": "unknown",
    }.items():
        (tmp_path / f"card1-{port}").mkdir()
        (tmp_path / f"card1-{port}/status").write_text(f"{status}\n")
    assert plugged_in(tmp_path) == {"card1-HDMI-A-2"}

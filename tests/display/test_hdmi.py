import pytest
import zxingcpp
from PIL import Image, ImageColor

from appliance.display import font, hdmi
from tests.support.lettering import contains, says
from tests.support.pi import write_files
from tests.support.statuses import status, table, wifi


def codes(picture):
    return {code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)}


def lettering(poster):
    return poster.convert("L").point(lambda level: 255 * (level > 100))


@pytest.mark.parametrize(
    ("size", "depth", "raw", "padding"),
    [((1920, 1080), 16, "BGR;16", 0), ((1366, 768), 32, "BGRX", 40), ((720, 480), 24, "BGR", 0)],
)
def test_a_screen_plugged_in_late_gets_both_codes(tmp_path, monkeypatch, size, depth, raw, padding):
    monkeypatch.setattr(hdmi, "SYS", tmp_path)
    device, stride = tmp_path / "fb0", size[0] * depth // 8 + padding
    screen = hdmi.Framebuffer(device)
    screen.show(status(), None, 0)
    assert not device.exists()

    mode = {"virtual_size": f"{size[0]},{size[1]}", "stride": stride, "bits_per_pixel": depth}
    write_files(tmp_path / "class/graphics/fb0", mode)
    device.touch()
    screen.show(status(), None, hdmi.LOOK_AGAIN)
    picture = Image.frombytes("RGB", size, device.read_bytes(), "raw", raw, stride)
    assert device.stat().st_size == stride * size[1]
    assert codes(picture) == {wifi().qr, table().join_url}
    assert picture.getpixel((0, 0)) == pytest.approx(ImageColor.getrgb(hdmi.GROUND), abs=8)

    device.write_bytes(b"")
    screen.show(status(), None, 60)
    assert device.read_bytes() == b"", "nothing changed, so nothing is drawn"


def test_it_says_where_to_play_also_in_trouble():
    picture = lettering(hdmi.poster(status(), "Low voltage.", 1))
    assert contains(picture, font.room_code("KQZX"))
    assert all(
        says(picture, text) for text in ("plum4river92", "Low voltage.", "Open 10.77.0.1 on a TV or laptop.")
    )
    assert says(lettering(hdmi.poster(None, "Starting…", 1)), "Starting…")


def test_the_longest_credentials_scan_at_720p():
    network = wifi("W" * 32, "M" * 63)
    assert network.qr in codes(hdmi.poster(status(wifi=network), None, 4))


@pytest.mark.parametrize(("kilobytes", "lacks"), [(436_000, True), (920_000, False)])
def test_only_a_512_mb_board_lacks_memory(tmp_path, monkeypatch, kilobytes, lacks):
    write_files(tmp_path, {"meminfo": f"MemTotal:         {kilobytes} kB\nMemFree:  1 kB"})
    monkeypatch.setattr(hdmi, "MEMINFO", tmp_path / "meminfo")
    assert hdmi.lacks_memory() is lacks

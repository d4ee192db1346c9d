import struct
import tracemalloc
import zipfile

import pytest

from appliance.library import archive
from tests.support.games import KEYBOARD_PAGE as PAGE
from tests.support.games import game_at, write_zip


def refusal(path):
    tracemalloc.start()
    problem = game_at(path).problem
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 << 20
    assert problem.startswith(path.name)
    return problem


def patch_index(path, offset, form, value):
    """Changes a field of each entry in the zip's index."""
    data, at = bytearray(path.read_bytes()), 0
    while (at := data.find(b"PK\x01\x02", at + 1)) > 0:
        struct.pack_into(form, data, at + offset, value)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("name", ["../evil.js", "a/../../evil.js", "/etc/evil", "..\\evil.js", "C:\\evil.js"])
def test_an_entry_that_leads_outside(tmp_path, name):
    problem = refusal(write_zip(tmp_path / "sly.zip", {"index.html": PAGE, name: ""}))
    assert "leads outside" in problem
    assert "evil" in problem


def test_too_many_files(tmp_path):
    files = {f"{n}": "" for n in range(archive.MAX_FILES + 1)}
    assert "more than 20,000 files" in refusal(write_zip(tmp_path / "many.zip", files, zipfile.ZIP_STORED))


def test_too_large(tmp_path):
    path = write_zip(tmp_path / "huge.zip", {"index.html": PAGE, "a": "", "b": ""})
    assert "more than 4 GB" in refusal(patch_index(path, 24, "<I", 2 << 30))


def test_a_bomb_is_refused_but_a_small_blank_file_is_not(tmp_path):
    assert "200 times" in refusal(
        write_zip(tmp_path / "bomb.zip", {"index.html": PAGE, "z": bytes(40 << 20)})
    )
    assert game_at(write_zip(tmp_path / "ok.zip", {"index.html": PAGE, "z": bytes(4 << 20)})).problem is None


def test_a_page_that_lies_about_its_size(tmp_path):
    path = write_zip(tmp_path / "liar.zip", {"index.html": bytes(40 << 20)})
    assert "cannot be read" in refusal(patch_index(path, 24, "<I", 100))


def test_cut_short_locked_and_oddly_packed(tmp_path):
    path = write_zip(tmp_path / "g.zip", {"index.html": PAGE})
    assert "password" in refusal(patch_index(path, 8, "<H", 1))
    path.write_bytes(path.read_bytes()[:-30])
    assert "broken zip" in refusal(path)
    assert "Unpack it" in refusal(write_zip(path, {"index.html": PAGE}, zipfile.ZIP_LZMA))


def test_names_as_windows_and_macos_write_them(tmp_path):
    assert game_at(write_zip(tmp_path / "w.zip", {"web\\index.html": PAGE})).entry == "web/index.html"
    unflagged = patch_index(write_zip(tmp_path / "m.zip", {"é/index.html": PAGE}), 8, "<H", 0)
    data = bytearray(unflagged.read_bytes())
    data[6:8] = b"\0\0"
    unflagged.write_bytes(data)
    assert game_at(unflagged).entry == "é/index.html"

import time

import pytest

from appliance import ini

TEXT = "# Café\n[Game]\ntitle = Crème brûlée\n\nplayers = 2-4\n"
ENTRIES = [ini.Entry(3, "game", "title", "Crème brûlée"), ini.Entry(5, "game", "players", "2-4")]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_as_editors_save_it(encoding, newline):
    assert ini.read(TEXT.replace("\n", newline).encode(encoding)) == (ENTRIES, [])


def test_an_old_code_page_loses_only_the_line_that_it_makes_ambiguous():
    entries, problems = ini.read(TEXT.encode("cp1252"))
    assert entries == ENTRIES[1:]
    assert problems == [ini.Problem(3, "a letter cannot be read; save the file as UTF-8")]


def test_rich_text_is_named():
    assert "rich text" in ini.read(rb"{\rtf1\ansi title = x}")[1][0].text


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("my key=a b", "a b"),
        ("  My-Key :\ta b  ", "a b"),
        ("MY_KEY\u00a0=\u00a0a b\u200b", "a b"),
        ("my_key = a=b:c #1; d\\", "a=b:c #1; d\\"),
        ('my_key = " a " # why', " a "),
        ("my_key = “a b”", "a b"),
        ("my_key = „a b“", "a b"),
        ("my_key = ‘a b’", "a b"),
        ("my_key = '\"a\"'", '"a"'),
        ('my_key = " a\'s ""b"" "', ' a\'s "b" '),
        ('my_key = "a" and "b"', '"a" and "b"'),
        ("my_key = Zoe\u0308’s", "Zoë’s"),
        ("my_key =", ""),
    ],
)
def test_as_people_type_it(line, value):
    (entry,), problems = ini.read(line.encode())
    assert (entry.key, entry.value, problems) == ("my_key", value, [])


def test_a_bad_line_is_numbered_but_not_quoted():
    entries, problems = ini.read(b"a = 1\nhunter2\nb = 2")
    assert [entry.key for entry in entries] == ["a", "b"]
    assert [problem.line for problem in problems] == [2]
    assert "hunter2" not in problems[0].text


def test_a_huge_file_is_refused():
    assert ini.read(b"a=1\n" * ini.MAX_BYTES) == ([], [ini.Problem(1, "the file is larger than 256 KB")])


@pytest.mark.parametrize("filler", ['"', "\r", " ", "[", "'", "-"])
def test_work_grows_no_faster_than_the_file(filler):
    before = time.process_time()
    ini.read(f"a = {filler * (ini.MAX_BYTES - 10)}x".encode())
    assert time.process_time() - before < 10

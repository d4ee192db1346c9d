import errno
import os

import pytest

from appliance.store import Store, StoreError, write_atomically


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "data")
    assert store.claim()
    yield store
    await store.close()


def test_a_write_is_synced_before_it_replaces_and_the_folder_after(tmp_path, monkeypatch):
    path = tmp_path / "file"
    path.write_bytes(b"old")
    synced = []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.read_bytes())))
    write_atomically(path, b"new")
    assert synced == [(path.stat().st_ino, b"old"), (tmp_path.stat().st_ino, b"new")]
    assert path.stat().st_mode & 0o777 == 0o600


async def test_the_last_save_wins_and_is_read_at_once(store):
    for number in range(50):
        store.save("a/b", [number])
    store.save("gone", 1)
    assert store.read("a/b", list[int]) == [49]
    assert await store.flush()
    store.delete("gone")
    assert await store.flush()
    assert (Store(store.folder).read("a/b", list[int]), Store(store.folder).read("gone", int)) == ([49], None)


async def test_a_full_card_loses_neither_the_old_nor_the_new(store, monkeypatch):
    def full(fd):
        raise OSError(errno.ENOSPC, "No space left on device")

    troubles = []
    store.save("name", "old")
    await store.flush()
    store.on_trouble = troubles.append
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        store.save("name", "new")
        assert not await store.flush()
    assert (store.read("name", str), Store(store.folder).read("name", str)) == ("new", "old")
    store.save("other", 1)
    assert await store.flush()
    assert Store(store.folder).read("name", str) == "new"
    assert [trouble and trouble.errno for trouble in troubles] == [errno.ENOSPC, None]


async def test_a_damaged_file_is_set_aside_and_not_overwritten(store):
    (store.folder / "name.json").write_text("{half")
    assert store.read("name", dict) is None
    store.save("name", {})
    await store.flush()
    assert (store.folder / "name.damaged").read_text() == "{half"


async def test_one_server_at_a_time_has_the_folder(store):
    assert not Store(store.folder).claim()


async def test_data_from_a_newer_release_is_left_alone(store):
    await store.close()
    assert (store.folder / "format.json").read_text() == '{"version":1}'
    (store.folder / "format.json").write_text('{"version":2}')
    with pytest.raises(StoreError, match="newer"):
        Store(store.folder).claim()

"""A cut at every step of putting files in place."""

import io
import itertools
import os

from appliance.admin import staging

OLD = {"games/a/x": b"old", "games/a/y": b"old", "games/b.zip": b"old", "gone.json": b"old", "kept": b"old"}
NEW = {"games/a/x": b"new", "games/a/z/z": b"new", "games/b.zip": b"new", "ports.json": b"new"}


def contents(root):
    return {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def put_in_place(root):
    stage = staging.Staging(root)  # no `with`: a power cut runs no clean-up
    for name, data in NEW.items():
        stage.add_file(name, io.BytesIO(data), len(data))
    stage.commit(["games/a", "games/b.zip", "ports.json"], ["gone.json", "ports.json"])
    staging.finish(root)


class Cut(BaseException):
    pass


def test_all_is_old_or_all_is_new_wherever_it_is_cut(tmp_path, monkeypatch):
    outcomes = []
    for last_step in itertools.count():
        root = tmp_path / str(last_step)
        for name, data in OLD.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(data)
        steps = itertools.count()

        def counted(call, steps=steps, last_step=last_step):
            def step(*arguments, **options):
                if next(steps) == last_step:
                    raise Cut
                return call(*arguments, **options)

            return step

        with monkeypatch.context() as patch:
            for name in ("mkdir", "rename", "replace", "unlink", "rmdir"):
                patch.setattr(os, name, counted(getattr(os, name)))
            patch.setattr(os, "fsync", counted(lambda descriptor: None))
            try:
                put_in_place(root)
                break
            except Cut:
                patch.setattr(os, "fsync", lambda descriptor: None)
                staging.finish(root)
        outcomes.append([OLD, NEW | {"kept": b"old"}].index(contents(root)))
    assert outcomes == sorted(outcomes)
    assert min(outcomes.count(0), outcomes.count(1)) > 10


def test_every_file_and_folder_is_synced_before_the_plan_is_written(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    with staging.Staging(tmp_path) as stage:
        for name, data in NEW.items():
            stage.add_file(name, io.BytesIO(data), len(data))
        stage.commit(["games/a"])
    before_plan = synced[: synced.index((stage.folder.parent / "plan.json").stat().st_ino)]
    assert {path.stat().st_ino for path in (tmp_path, stage.folder, *stage.folder.rglob("*"))} <= {
        *before_plan
    }

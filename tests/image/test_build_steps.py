"""The steps of the build that need no image."""

import functools
import hashlib
import http.server
import json
import lzma
import os
import shutil
import subprocess
import threading

import pytest

from appliance.version import VERSION
from tests.support.image.card import PROJECT
from tests.support.needs import need

FILES = {"radio.bin": b"firmware", "radio.clm_blob": b"channels", "copyright": b"licence"}


def run(*command, **variables):
    environment = {"PATH": os.environ["PATH"], **variables}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


@pytest.fixture
def published(tmp_path):
    folder = tmp_path / "published"
    folder.mkdir()
    for name, data in FILES.items():
        (folder / name).write_bytes(data)
    return folder


@pytest.fixture
def fetch(tmp_path, published):
    """A copy of image/firmware/fetch whose pins name the files of a server on loopback."""
    need("curl", "flock")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=published)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        shutil.copytree(PROJECT / "image/firmware", tmp_path / "image/firmware")
        shutil.copy(PROJECT / "image/lib.sh", tmp_path / "image")
        (tmp_path / "image/firmware/pins.txt").write_text(
            "".join(
                f"{hashlib.sha256(data).hexdigest()} http://127.0.0.1:{server.server_port}/{name}\n"
                for name, data in FILES.items()
            )
        )
        yield functools.partial(run, tmp_path / "image/firmware/fetch", HOME=str(tmp_path))
        server.shutdown()


def contents(result, tmp_path):
    assert result.returncode == 0, result.stderr
    return {path.name: path.read_bytes() for path in (tmp_path / result.stdout.strip()).iterdir()}


def test_the_firmware_is_downloaded_once(fetch, published, tmp_path):
    assert contents(fetch(), tmp_path) == FILES
    shutil.rmtree(published)
    assert contents(fetch(), tmp_path) == FILES


@pytest.mark.parametrize("name", FILES)
def test_a_download_with_the_wrong_checksum_is_refused_and_not_kept(fetch, published, tmp_path, name):
    (published / name).write_bytes(b"<html>Please sign in")
    result = fetch()
    assert (result.returncode, result.stdout) == (1, "")
    assert f"{name} has the wrong checksum" in result.stderr
    (published / name).write_bytes(FILES[name])
    assert contents(fetch(), tmp_path) == FILES


def test_a_download_that_fails_names_the_other_ways(fetch, published):
    (published / "radio.clm_blob").unlink()
    result = fetch()
    assert (result.returncode, result.stdout) == (1, "")
    assert "cannot download" in result.stderr
    assert "FIRMWARE=debian" in result.stderr


def test_a_local_copy_is_checked_too(fetch, published):
    (published / "copyright").unlink()
    for copy in (published, published / "radio.bin", "~/published/"):
        assert fetch(copy).stdout == f"{published}\n"
    (published / "radio.clm_blob").unlink()
    assert "radio.clm_blob is missing" in fetch(published).stderr
    (published / "radio.bin").write_bytes(b"the standard firmware")
    assert "radio.bin has the wrong checksum" in fetch(published).stderr
    assert fetch(published / "typo").returncode == 1


@pytest.mark.parametrize(
    ("release", "status"), [("6.12.41+deb13-arm64", 1), ("6.9.1", 1), ("6.18.5+deb13-arm64", 0), ("7.0.1", 0)]
)
def test_a_kernel_without_the_brcmfmac_fix_is_refused(release, status):
    need("dpkg")
    assert run(PROJECT / "image/root/check-kernel", release, HOME="/").returncode == status


def test_a_release_has_a_checksum_and_a_manifest_that_match_it(tmp_path):
    need("xz")
    for name in ("joinstick.img", "joinstick.deb", "packages.tsv"):
        (tmp_path / name).write_text(name * 100)
    dist = tmp_path / "dist"
    assert run(PROJECT / "image/release", tmp_path, dist, HOME="/").returncode == 0
    packed = dist / f"joinstick-{VERSION}.img.xz"
    raw = lzma.decompress(packed.read_bytes())
    assert raw == (tmp_path / "joinstick.img").read_bytes()
    assert subprocess.run(["sha256sum", "-c", f"{packed.name}.sha256"], cwd=dist, check=False).returncode == 0
    [entry] = json.loads((dist / f"joinstick-{VERSION}.imager.json").read_text())["os_list"]
    assert (entry["url"], entry["image_download_size"]) == (packed.as_uri(), packed.stat().st_size)
    assert (entry["extract_sha256"], entry["extract_size"]) == (hashlib.sha256(raw).hexdigest(), len(raw))

"""The ssh_key setting, up to the file that starts the image's sshd."""

import json
import re
import subprocess

import pytest

from appliance import changes, settings
from appliance.admin import settings as page
from appliance.admin.errors import AdminError
from tests.support.needs import need


def make_key(folder, *options):
    command = [need("ssh-keygen"), "-qN", "", "-C", "Zoë's laptop; #2", "-f", folder / "key", *options]
    subprocess.run(command, check=True)
    return (folder / "key.pub").read_text().strip()


def bare(key):
    return " ".join(key.split()[:2])


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    return make_key(tmp_path_factory.mktemp("ssh"), "-ted25519")


@pytest.mark.parametrize("options", ["-ted25519", "-trsa -b2048", "-tecdsa", "-tecdsa -b521"])
def test_a_key_is_taken_as_it_is_pasted_and_only_whole(tmp_path, options):
    key = make_key(tmp_path, *options.split())
    for line in (f"ssh_key = {key}", f"SSH key: “{key}”", f"[ssh]\nkey={bare(key)}"):
        assert settings.parse(line.encode()) == (settings.Settings(ssh_key=bare(key)), [])
    private = (tmp_path / "key").read_text().replace("\n", " ")
    cut_short = (bare(key)[:length] for length in range(1, len(bare(key))))
    for text in (private, f'command="sh" {key}', key.split()[1], "ssh-ed25519 é", *cut_short):
        values, [problem] = settings.parse(f"ssh_key = {text}".encode())
        assert values.ssh_key is None
        assert problem.text.startswith("ssh_key must be the whole line")


@pytest.mark.parametrize(("is_image", "has_key"), [(True, True), (True, False), (False, True)])
def test_the_port_opens_only_on_the_image_and_only_for_a_key(pi, key, is_image, has_key):
    pi.plug("wlan0")
    pi.boot(f"ssh_key = {key}", ssh=True)
    pi.boot(f"ssh_key = {key}" * has_key, ssh=is_image)
    keys = [path.read_text() for path in pi.root.glob("run/authorized_keys")]
    assert keys == ([f"{bare(key)}\n"] if is_image and has_key else [])
    assert bool(re.search(r"dport .*\b22\b", (pi.root / "rules").read_text())) == bool(keys)


def test_only_the_card_can_set_it(tmp_path, key):
    card = tmp_path / "joinstick.ini"
    with pytest.raises(AdminError, match=r"only in joinstick\.ini"):
        page.change(card, {"ssh_key": key})
    for value in (key, ""):
        changes.file_for(card).write_text(json.dumps({"settings": {"ssh_key": {"value": value, "card": ""}}}))
        assert settings.load(card)[0].ssh_key is None
    card.write_text(f"ssh_key = {key}")
    assert "ssh_key" not in page.current(card)

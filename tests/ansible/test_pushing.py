"""The role's settings and games, pushed to a folder of this machine."""

import importlib.util
import json
import random
import sys
import unicodedata

import pytest
from ansible.parsing.vault import VaultLib, VaultSecret

from appliance import settings
from tests.support.playbook import ANSIBLE, play

ROLE = ANSIBLE / "roles/joinstick"


@pytest.fixture(scope="module")
def module():
    spec = importlib.util.spec_from_file_location("module", ROLE / "library/joinstick_settings.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def render(module):
    return module.render


def test_any_name_is_read_back_as_it_was_or_refused(render):
    draw, kept = random.Random(1), 0
    for _ in range(2000):
        name = "".join(draw.choices("ab é\"'“”‘’»#;=[\\{%$\n\r\u200b", k=draw.randint(1, 6)))
        data, faults = render({"wifi_name": name})
        if faults:
            assert set(name) & set("\n\r\u200b") or (set(name) & set("“”»") and set(name) & set("‘’"))
        else:
            assert settings.parse(data) == (
                settings.Settings(wifi_name=unicodedata.normalize("NFC", name)),
                [],
            )
            kept += 1
    assert kept > 1000


def test_what_yaml_makes_of_plain_words_is_understood(render):
    data, faults = render({"country": False, "display": False, "band": 2.4, "led_pin": 4, "wifi_name": None})
    assert faults == []
    assert settings.parse(data)[0] == settings.Settings(country="NO", display="off", led_pin=4)


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"wifi_password": 0o1234567}, "wifi_password must be in quotes, or YAML changes it"),
        ({"band": 2.4, "wifi_password": "secret"}, "wifi_password must have 8 to 63 characters"),
        ({"wifi_pasword": "secret words"}, "wifi_pasword: unknown setting; did you mean wifi_password?"),
        ({"wifi_name": "secret\nmode = home"}, "wifi_name has a line break"),
        ({"ssh_key": "ssh-ed25519 secret"}, "ssh_key is for the image"),
    ],
)
def test_a_fault_is_named_by_its_key_alone(render, values, fault):
    [found] = render(values)[1]
    assert found.startswith(fault) and "secret" not in found


@pytest.mark.parametrize(
    ("earlier", "new", "radio_is_ours", "locks_out"),
    [
        ({}, {}, False, True),
        ({}, {"wifi_password": "password"}, False, False),
        ({}, {"mode": "home"}, False, False),
        ({}, {"mode": "home", "home_wifi_name": "Mistyped"}, False, True),  # it falls back to its hotspot
        ({"mode": "home", "home_wifi_name": "Home"}, {}, True, True),
        ({"wifi_password": "password"}, {}, True, True),
        ({}, {}, True, False),  # the owner is on the hotspot, with the password that the Pi made
    ],
)
def test_who_comes_by_wifi_must_know_the_hotspots_password(module, earlier, new, radio_is_ours, locks_out):
    assert (
        module.locks_out(settings.Settings(**earlier), settings.Settings(**new), radio_is_ours) == locks_out
    )


@pytest.fixture
def run(tmp_path):
    """Runs tasks of the role's modules."""
    inventory = tmp_path / "inventory"
    inventory.write_text(f"here ansible_connection=local ansible_python_interpreter={sys.executable}\n")

    def run(tasks, *flags):
        (tmp_path / "play.yml").write_text(f"- {{hosts: here, gather_facts: false, tasks: [{tasks}]}}")
        return play(
            *(tmp_path / "play.yml", inventory, "-v", *flags),
            ANSIBLE_LIBRARY=str(ROLE / "library"),
            ANSIBLE_ACTION_PLUGINS=str(ROLE / "action_plugins"),
            ANSIBLE_REMOTE_TMP=str(tmp_path / "remote"),
        )

    return run


def test_passwords_stay_text_or_are_refused_and_are_never_shown(run, tmp_path):
    (tmp_path / "key").write_text("key")
    vault = VaultLib([("default", VaultSecret(b"key"))]).encrypt("secret{{ locked").decode()
    cases = {
        '!unsafe "secret{{7*7}}"': "secret{{7*7}}",
        '"{{ elsewhere }}"': "secret words",
        f"!vault {json.dumps(vault)}": "secret{{ locked",
        '"secret{#and#}more"': "wifi_password looks like a template",
        '"secret{{"': "wifi_password looks like a template",
        '"{{ secret_that_is_undefined }}"': "wifi_password has a template that fails",
        '""': "wifi_password is needed",
    }
    tasks = (
        f"""joinstick_settings: {{over_wifi: true, path: {tmp_path}/{n}.ini, stale: {tmp_path}/stale}},
          vars: {{elsewhere: secret words, joinstick_settings: {{wifi_password: {typed}}}}}"""
        for n, typed in enumerate(cases)
    )
    output = run(", ".join(f"{{{task}}}" for task in tasks), "--vault-password-file", tmp_path / "key").output
    assert "secret" not in output
    for n, (expected, said) in enumerate(zip(cases.values(), output.split("TASK")[1:], strict=True)):
        if expected.startswith("secret"):
            assert settings.load(tmp_path / f"{n}.ini") == (settings.Settings(wifi_password=expected), [])
        else:
            assert expected in said and not (tmp_path / f"{n}.ini").exists()


def test_games_follow_the_folder_and_the_pis_own_are_left(run, tmp_path):
    here, there = tmp_path / "my games", tmp_path / "pi"
    for file in (
        here / "Café {{ x }}/js/a.js",
        here / "Café {{ x }}/old.js",
        here / "pong.zip",
        there / "own.zip",
    ):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("1")
        file.chmod(0o600)
    task = f"joinstick_games: {{src: '{here}', dest: '{there}'}}"

    def shelf():
        files = (file for file in there.rglob("[!.]*") if file.is_file())
        return {str(file.relative_to(there)): file.read_text() for file in files}

    assert run(task, "--check").changed and shelf() == {"own.zip": "1"}
    assert run(task).changed and len(shelf()) == 4
    assert (there / "pong.zip").stat().st_mode & 0o777 == 0o644
    assert not run(task).changed

    (here / "pong.zip").unlink()
    (here / "Café {{ x }}/old.js").unlink()
    (here / "Café {{ x }}/js/a.js").write_text("22")
    assert run(task).changed
    assert shelf() == {"own.zip": "1", "Café {{ x }}/js/a.js": "22"}

    here.rename(tmp_path / "moved")
    result = run(task)
    assert not result.succeeded and "there is no folder" in result.output and len(shelf()) == 2


@pytest.mark.parametrize(
    ("folder", "said"), [("~/gone", "there is no folder"), ("~/games", "make package"), ("", "make package")]
)
def test_a_missing_folder_of_games_stops_the_play_before_the_pi_is_touched(tmp_path, folder, said):
    """With no package, a play that gets past the folder stops at the next check."""
    (tmp_path / "games").mkdir()
    (tmp_path / "inventory").write_text("[joinstick]\nhere ansible_connection=local\n")
    variables = json.dumps({"joinstick_games": folder, "joinstick_package": str(tmp_path / "none.deb")})
    result = play("joinstick.yml", tmp_path / "inventory", "-e", variables, HOME=str(tmp_path))
    assert (result.succeeded, result.changed) == (False, 0) and said in result.output

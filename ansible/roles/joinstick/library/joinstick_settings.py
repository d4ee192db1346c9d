"""Writes joinstick.ini, once the installed package has read it back to the same values.

A fault is returned by its key and never by its value, so that the play can show it.
"""

import json
import unicodedata
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

from appliance import changes, ini, settings
from appliance.hotspot.credentials import NOTE_FILE, SECTOR
from appliance.store import write_atomically

HEADING = "# Written by Ansible from joinstick_settings, and written again at its next run.\n"


def line_for(key: str, value: object) -> str:
    """Raises ValueError, with words that follow the setting's name."""
    if key == "ssh_key":
        raise ValueError("is for the image: this Pi's sshd stays as its owner set it up")
    if value is None:
        value = ""
    elif key.endswith(("_name", "_password")) and not isinstance(value, str):
        raise ValueError("must be in quotes, or YAML changes it")  # 01234567 has become 342391
    elif value is False:
        value = "NO" if key == "country" else "off"  # how YAML reads Norway
    text = unicodedata.normalize("NFC", str(value))
    # The file has no escapes for curly quotes, but one kind of quote can stand inside the other.
    for spelling in (*(quote + text.replace(quote, quote * 2) + quote for quote in "\"'"), text):
        line = f"{key} = {spelling}\n"
        entries, problems = ini.read(line.encode())
        if not problems and [entry.value for entry in entries] == [text]:
            return line
    raise ValueError("has a line break or an invisible character, which joinstick.ini cannot hold")


def render(values: dict[str, object]) -> tuple[bytes, list[str]]:
    lines, faults = {"": HEADING}, []
    for key, value in sorted(values.items()):
        try:
            lines[key] = line_for(key, value)
        except ValueError as error:
            faults.append(f"{key} {error}")
    data = "".join(lines.values()).encode()
    for number, text in settings.parse(data)[1]:
        key = list(lines)[number - 1]
        faults.append(text if text.startswith(key) else f"{key}: {text}")
    return data, faults


def locks_out(earlier: settings.Settings, new: settings.Settings, radio_is_ours: bool) -> bool:
    """Whether an owner who comes in by Wi-Fi could be left with a hotspot whose password they never saw."""
    knows_the_pis_own = radio_is_ours and earlier.mode != "home" and not earlier.wifi_password
    return uses_radio(new) and not new.wifi_password and not knows_the_pis_own


def uses_radio(values: settings.Settings) -> bool:
    return values.mode != "home" or bool(values.home_wifi_name)


def main() -> None:
    module = AnsibleModule(
        {
            "settings": {"type": "str", "required": True, "no_log": True},
            "over_wifi": {"type": "bool", "default": False},
            "radio_is_ours": {"type": "bool", "default": False},
            "path": {"type": "path", "default": str(changes.CARD_FILE)},
            "stale": {"type": "path", "default": "/run/joinstick-ansible.stale"},
        },
        supports_check_mode=True,
    )
    path = Path(module.params["path"])
    data, faults = render(json.loads(module.params["settings"]))
    result = settings.parse(data, changes.read(path))[0]
    earlier = settings.load(path)[0]
    if (
        module.params["over_wifi"]
        and not faults
        and locks_out(earlier, result, module.params["radio_is_ours"])
    ):
        faults.append("wifi_password is needed, since the hotspot may be your only way to this Pi")

    changed = not faults and data != settings.read_card(path)
    if changed and not module.check_mode:
        Path(module.params["stale"]).touch()
        path.parent.mkdir(mode=0o755, exist_ok=True)
        if not (note := path.with_name(NOTE_FILE)).exists():
            write_atomically(note, b" " * SECTOR)  # the box fills it in
        write_atomically(path, data, 0o644)
    module.exit_json(
        changed=changed,
        faults=faults,
        hotspot=result.mode != "home",
        uses_radio=uses_radio(result),
        buses=["i2c_arm", "spi"] if result.display_bus == "spi" else ["i2c_arm"],
    )


if __name__ == "__main__":
    main()

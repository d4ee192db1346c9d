"""Writes all the drop-ins in one trip. A loop over `template` would start Python on the Pi twice for each."""

from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

STATE = Path("/var/lib/joinstick-ansible")
STALE = Path("/run/joinstick-ansible.stale")  # tells files/start to restart the units


def main() -> None:
    module = AnsibleModule({"drop_ins": {"type": "dict", "required": True}}, supports_check_mode=True)
    changed = []
    for unit, text in module.params["drop_ins"].items():
        path = Path(f"/etc/systemd/system/{unit}.d/joinstick.conf")
        if path.exists() and path.read_text() == text:
            continue
        changed.append(unit)
        if not module.check_mode:
            STATE.mkdir(exist_ok=True)
            STALE.touch()
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
    module.exit_json(changed=bool(changed), units=changed)


if __name__ == "__main__":
    main()

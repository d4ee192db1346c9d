"""Runs ansible-playbook as an owner would, from ansible/."""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

ANSIBLE = Path(__file__).resolve().parents[2] / "ansible"


def play(playbook, inventory, *flags, **environment):
    """The `output`, and the recap's counts for the only host. Ansible's own files go beside the inventory."""
    done = subprocess.run(
        [Path(sys.executable).with_name("ansible-playbook"), "-i", inventory, playbook, *flags],
        cwd=ANSIBLE,
        env=os.environ | {"ANSIBLE_HOME": str(inventory.parent), "LC_ALL": "C.UTF-8", **environment},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    print(done.stdout)
    _, recap = done.stdout.split("PLAY RECAP")
    counts = {name: int(count) for name, count in re.findall(r"(\w+)=(\d+)", recap)}
    return SimpleNamespace(output=" ".join(done.stdout.split()), succeeded=done.returncode == 0, **counts)

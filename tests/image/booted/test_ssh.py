"""A card with an ssh_key. test_pi3.py has one without."""

import pytest

from tests.support.image.phone import BOX, Phone

pytestmark = [pytest.mark.image, pytest.mark.timeout(1800), pytest.mark.xdist_group("uncut")]

SSH = "-o BatchMode=yes -o UserKnownHostsFile=/run/known -o StrictHostKeyChecking=yes"


@pytest.fixture(scope="module")
def laptop(guest):
    """It knows the host key that is on the data partition, and no other."""
    guest.run(f"""install -m600 /dev/stdin /run/owner <<'END'\n{guest.card.ssh_key.read_text()}END
        echo {BOX} $(ssh-keygen -yf /data/ssh/host_key) >/run/known""")
    return Phone(guest, 5).join()


def test_the_owners_key_logs_in_and_copies_files(guest, laptop):
    assert guest.run(laptop.inside(f"ssh {SSH} -i /run/owner -tt -q root@{BOX} whoami")) == "root"
    guest.run(laptop.inside(f"scp {SSH} -i /run/owner root@{BOX}:/etc/hostname /run/copied"))
    assert guest.run("cat /run/copied") == "joinstick"


def test_nothing_else_logs_in(guest, laptop):
    guest.run("ssh-keygen -qt ed25519 -N '' -f /run/stranger")
    for key, user in (("stranger", "root"), ("owner", "joinstick")):
        status, said = guest.attempt(laptop.inside(f"ssh {SSH} -i /run/{key} {user}@{BOX} true"))
        assert (status, said.splitlines()[-1]) == (255, f"{user}@{BOX}: Permission denied (publickey).")


def test_other_ports_stay_shut(guest, laptop):
    guest.run("busybox httpd -p 2222 -h /etc")
    fetch = f"busybox wget -qO- http://{BOX}:2222/hostname"
    assert guest.run(fetch) == "joinstick"
    assert "refused" in guest.attempt(laptop.inside(fetch))[1]

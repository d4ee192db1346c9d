"""A Pi as its owner has it before Ansible: plain Debian, on a cable and on the home Wi-Fi."""

import json
import shlex
import subprocess

from tests.support.image.card import EXTRAS, PROJECT, Card
from tests.support.image.guest import PATIENCE, virt
from tests.support.image.phone import AT_HOME, BOX, Phone
from tests.support.needs import need
from tests.support.playbook import play

ROUTER, PHONE, TV = 1, 2, 3  # the radios besides the Pi's own

# Stand-ins for what the role looks for on Raspberry Pi OS with a desktop.
_AS_RASPBERRY_PI_OS = """
touch /etc/rpi-issue; groupadd -rf gpio
printf '[pi5]\\ndtoverlay=nospi10\\n' >/boot/firmware/config.txt
cd /usr/lib/firmware/cypress; rm -f cyfmac43455-sdio.bin
for build in standard:50 minimal:10; do
    touch cyfmac43455-sdio-${build%:*}.bin
    update-alternatives --quiet --install $PWD/cyfmac43455-sdio.bin cyfmac43455-sdio.bin \
        $PWD/cyfmac43455-sdio-${build%:*}.bin ${build#*:}
done
printf '[Service]\\nExecStart=sleep infinity\\n[Install]\\nAlias=display-manager.service\\n' \
    >/etc/systemd/system/desktop.service
systemctl -q enable --now desktop
"""

_OWN_SETUP = """
printf '[keyfile]\\nunmanaged-devices=interface-name:wlan*;except:interface-name:wlan0\\n' \
    >/etc/NetworkManager/conf.d/phones.conf
nmcli general reload conf
nmcli connection add type wifi ifname wlan0 con-name home ssid Home wifi-sec.key-mgmt wpa-psk \
    wifi-sec.psk 'at our house' ipv6.method disabled connection.autoconnect-retries 0
"""


# Linux 7.3's simulated radio cannot encrypt a frame that just fills its buffer, as a TCP segment of
# 57 to 64 bytes does, and drops it at every try. With these, TCP soon sends it again in two halves.
_SPLIT_LOST_SEGMENTS = f"""
knobs='net.ipv4.tcp_mtu_probing=1 net.ipv4.tcp_base_mss=48 net.ipv4.tcp_retries1=1'
sysctl -q $knobs
for number in {ROUTER} {PHONE} {TV}; do ip netns exec phone$number sysctl -q $knobs; done
"""


class DebianCard(Card):
    def __init__(self, folder):
        need("mmdebstrap", "mcopy", "ssh", root=True)
        built = subprocess.check_output([PROJECT / "tests/ansible/build-guest"], text=True).strip()
        self.path = folder / "card.img"
        subprocess.run(["cp", "--sparse=always", f"{built}/card.img", self.path], check=True)
        self._fat = f"{self.path}@@{self.partitions()[0].start}"
        self.copy_in(EXTRAS / "test")


class OwnersPi:
    def __init__(self, folder):
        self.folder, self.card, self.guest = folder, DebianCard(folder), None
        self.key = folder / "key"
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", self.key], check=True)

    def set_up(self):
        self.boot()
        key = shlex.quote(self.key.with_suffix(".pub").read_text())
        self.guest.run(f"install -d ~owner/.ssh; echo {key} >~owner/.ssh/authorized_keys")
        self.guest.run(_AS_RASPBERRY_PI_OS + _OWN_SETUP)
        self.wait_for_home_wifi()

    def boot(self):
        arguments = [
            "systemd.getty_auto=no",  # a login prompt would share the debug shell's terminal
            # An emulated machine on a busy one misses the time limits that a Pi keeps with ease.
            f"systemd.default_device_timeout_sec={PATIENCE}",
            f"systemd.default_timeout_start_sec={PATIENCE}",
        ]
        self.guest = virt(self.card, radios=4, kernel_arguments=" ".join(arguments)).wait_for_boot()
        self.radios = {number: Phone(self.guest, number) for number in (ROUTER, PHONE, TV)}
        self.radios[ROUTER].be_the_home_router()
        self.guest.run(_SPLIT_LOST_SEGMENTS)
        self._port = self.guest.forward(22)

    def radio_state(self):
        return self.guest.run("nmcli -g GENERAL.STATE device show wlan0").split()[1].strip("()")

    def wait_for_home_wifi(self):
        self.guest.wait(self.radios[ROUTER].inside(f"busybox ping -c1 -W2 {AT_HOME}"))
        assert self.radio_state() != "unmanaged"

    def play(self, playbook, way, *flags, variables=""):
        """`way` is cable, home or hotspot. Over a radio, SSH starts from the other radio's namespace."""
        options = f"-F /dev/null -i {self.key} -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null"
        options += " -o LogLevel=error -o BatchMode=yes"
        if way != "cable":
            radio, address = (ROUTER, AT_HOME) if way == "home" else (PHONE, BOX)
            hop = self.radios[radio].inside(f"busybox nc {address} 22")
            options += f" -o ProxyCommand='ssh {options} -p {self._port} owner@127.0.0.1 sudo {hop}'"
        host = {
            "ansible_host": "127.0.0.1",
            "ansible_port": self._port,
            "ansible_user": "owner",
            "ansible_timeout": PATIENCE,
            "ansible_ssh_common_args": options,
            "ansible_control_path_dir": str(self.folder / way),
        }
        inventory = self.folder / "inventory.yml"
        inventory.write_text(f"joinstick:\n  hosts:\n    pi-one: {json.dumps(host)}\n  vars:\n{variables}")
        try:
            return play(playbook, inventory, *flags)
        finally:
            for master in (self.folder / way).glob("*"):
                subprocess.run(["ssh", "-F/dev/null", "-qS", master, "-O", "exit", "pi-one"], check=False)

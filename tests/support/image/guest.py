"""The card, booted in QEMU. Nothing in the image is changed: the way in is systemd's debug shell."""

import base64
import json
import os
import re
import socket
import subprocess
import time
from types import SimpleNamespace

from tests.support.image.card import PROJECT

# In seconds. With no KVM, and on a busy machine, a guest is very slow.
PATIENCE = int(os.environ.get("GUEST_PATIENCE", 600))

# Reads one command a line, and frames what it prints so that the terminal cannot garble it.
_LISTENER = (
    "stty raw -echo; echo READY$((1+1)); while read -r c; do echo $c | base64 -d >/run/command; "
    'bash -e /run/command </dev/null >/run/output 2>&1; echo "<$? $(base64 -w0 /run/output)>"; done\n'
)
# The kernel's defence against Meltdown swaps page tables at each system call, which QEMU is very slow at.
_QUICKER = "kpti=0 mitigations=off init_on_alloc=0"
# For a guest that keeps this machine's time, and so misses limits that a Pi keeps with ease.
_PATIENT = f"systemd.default_device_timeout_sec={PATIENCE} systemd.default_timeout_start_sec={PATIENCE}"

# Ways to the shell: a terminal, then QEMU's devices. The first is quicker, but takes 8 MB of guest memory.
VIRTIO = ("hvc0", "virtio-serial-pci", "virtconsole,chardev=shell")
UART = ("ttyS0", "pci-serial,chardev=shell")


def until(condition, what, pause=1):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(pause)
    return value


class Guest:
    def __init__(self, card, machine, kernel_arguments):
        self.card, self.folder = card, card.path.parent
        self.console = self.folder / "console.log"
        own = card.read("cmdline.txt").decode().strip()
        arguments = f"{own} console=ttyAMA0 {_QUICKER} {kernel_arguments}"
        command = [
            *(PROJECT / "image/qemu", "-display", "none", "-no-reboot", "-append", arguments),
            *("-kernel", card.copy_out("vmlinuz"), "-initrd", card.copy_out("initrd.img")),
            *("-serial", f"file:{self.console}", "-qmp", "unix:qmp,server=on,wait=off"),
            *("-chardev", "socket,id=shell,path=shell,server=on,wait=off", *machine),
        ]
        for name in ("qmp", "shell"):
            (self.folder / name).unlink(missing_ok=True)
        with (self.folder / "qemu.log").open("w") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
        self._shell = self._monitor = None

    def _connect(self, name):
        def attempt():
            self._check_running()
            connection = socket.socket(socket.AF_UNIX)
            return connection if connection.connect_ex(str(self.folder / name)) == 0 else connection.close()

        return until(attempt, f"QEMU's {name}", 0.1)

    def _check_running(self):
        logs = (path.read_text(errors="replace")[-3000:] for path in self.folder.glob("*.log"))
        assert self.process.poll() is None, "QEMU has exited:\n" + "\n".join(logs)

    def _expect(self, pattern, patience):
        self._shell.settimeout(patience)
        heard = b""
        while not (match := re.search(pattern, heard)):
            data = self._shell.recv(1 << 20)
            assert data, f"the guest has stopped:\n{self.console.read_text(errors='replace')[-3000:]}"
            heard += data
        return match

    def _open_shell(self):
        self._shell = self._connect("shell")
        self._shell.sendall(b"\n")  # in case it has prompted already
        self._expect(rb"# ", PATIENCE)
        self._shell.sendall(_LISTENER.encode())
        self._expect(b"READY2", PATIENCE)

    def attempt(self, script):
        """Runs a script under `bash -e`, and returns its status and all that it printed."""
        if self._shell is None:
            self._open_shell()
        self._shell.sendall(base64.b64encode(script.encode()) + b"\n")
        status, output = self._expect(rb"<(\d+) ([\w+/=]*)>", PATIENCE).groups()
        return int(status), base64.b64decode(output).decode(errors="replace").strip()

    def run(self, script):
        status, output = self.attempt(script)
        assert status == 0, f"{script}\nended with {status}:\n{output}"
        return output

    def wait(self, script):
        # It sleeps by the guest's clock, so that asking takes no greater share of a guest that is slow.
        until(lambda: self.attempt(f"trap '[ $? = 0 ] || sleep 0.5' EXIT\n{script}")[0] == 0, script, 0)

    def wait_for_boot(self):
        self.wait("[ -S /run/systemd/private ]")
        self.attempt(f"timeout {PATIENCE - 10} systemctl is-system-running --wait")
        self.wait("udevadm settle")  # nothing in the boot waits for the cable's driver
        return self

    def assert_healthy(self):
        """No unit has failed, is stuck, or has only come up at a second try."""
        restarts = self.run(
            "systemctl show -p Id,NRestarts 'joinstick-*.service' | grep -B1 -A1 'NRestarts=[1-9]' || :"
        )
        state = self.attempt("systemctl is-system-running; systemctl --failed --no-legend")[1]
        assert (state, restarts) == ("running", "")

    def journal(self):
        return self.attempt(
            "journalctl --no-pager -o short-monotonic _UID=0 _PID=1 -n 60; "
            "journalctl --no-pager -o short-monotonic -u 'joinstick*' -u 'card-*' -n 200"
        )[1]

    def monitor(self, command, **arguments):
        if self._monitor is None:
            self._monitor = self._connect("qmp").makefile("rw")
            self.monitor("qmp_capabilities")
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._monitor, flush=True)
        answers = map(json.loads, self._monitor)
        answer = next((answer for answer in answers if "return" in answer or "error" in answer), None)
        assert answer, "QEMU has exited"
        assert "error" not in answer, answer
        return answer["return"]

    def screenshot(self):
        self.monitor("screendump", filename="screen.png", format="png")
        return (self.folder / "screen.png").read_bytes()

    def forward(self, port):
        """A port of this machine's loopback that leads, by a cable, to that port of the guest."""
        self.run("ip link set eth0 up; ip address replace 10.0.2.15/24 dev eth0")
        self.monitor("human-monitor-command", **{"command-line": f"hostfwd_add tcp:127.0.0.1:0-:{port}"})
        table = self.monitor("human-monitor-command", **{"command-line": "info usernet"})
        return int(re.search(rf"HOST_FORWARD\]\s+\d+\s+127.0.0.1\s+(\d+)\s+\S+\s+{port}\s", table)[1])

    def server(self):
        """The guest's server, as tests.support.wire wants it."""
        port = self.forward(80)
        return SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}")

    def api(self, path):
        return json.loads(self.run(f"busybox wget -qO- http://127.0.0.1{path}"))

    def pull_the_plug(self):
        self.process.kill()
        self.process.wait()
        for connection in filter(None, (self._shell, self._monitor)):
            connection.close()


def virt(
    card, *devices, radios=1, memory="1G", kernel_arguments="", disk=None, unhurried=False, way_in=VIRTIO
):
    """A generic Arm machine with simulated Wi-Fi radios, of which the box takes the first.

    An `unhurried` one has one core, and a clock that counts its instructions: however busy this machine
    is, none of the guest's time limits runs out. With a `disk`, it reaches the card through that.
    """
    drive = f"nbd+unix:///?socket={disk.address.name}" if disk else f"{card.path},cache=unsafe"
    terminal, *ports = way_in
    machine = [
        *("-M", "virt", "-cpu", "cortex-a72", "-m", memory),
        *(("-icount", "shift=0") if unhurried else ("-smp", "2")),
        *("-drive", f"file={drive},format=raw,if=virtio", "-device", "virtio-rng-pci"),
        *("-netdev", "user,id=cable,restrict=on", "-device", "virtio-net-pci,netdev=cable,romfile="),
        *("-audiodev", "wav,id=speaker,path=sound.wav"),
        *(argument for device in (*ports, *devices) for argument in ("-device", device)),
    ]
    hwsim = f"modules_load=mac80211_hwsim mac80211_hwsim.radios={radios}"
    limits = "" if unhurried else _PATIENT
    return Guest(card, machine, f"systemd.debug_shell={terminal} {hwsim} {limits} {kernel_arguments}")


def pi3(card):
    """QEMU's Raspberry Pi 3, with a chip on the header's I2C bus whose traffic goes to i2c.trace."""
    tree = card.copy_out("bcm2837-rpi-3-b.dtb")
    subprocess.run(["fdtput", "-r", tree, "/soc/serial@7e201000/bluetooth"], check=True)  # not emulated
    machine = [
        *("-M", "raspi3b", "-dtb", tree, "-serial", "chardev:shell"),
        *("-drive", f"file={card.path},format=raw,if=sd,cache=unsafe"),
        *("-device", "ssd0303,bus=i2c-bus.1,address=0x3c"),
        *("-trace", "i2c_send", "-trace", "i2c_event", "-D", "i2c.trace"),
    ]
    # QEMU's model of the watchdog resets the board as soon as it is armed.
    return Guest(card, machine, f"systemd.debug_shell=ttyS1 systemd.watchdog_sec=off {_PATIENT}")

import os
import re
import socket
import subprocess
import sys

import pytest
from PIL import Image

from appliance import cli
from appliance.version import VERSION
from tests.support.browser import read_qrs
from tests.support.http import request
from tests.support.server import PATIENCE, ROOT, Server


def run(*args, **env):
    command = [sys.executable, "-m", "appliance", *map(str, args)]
    return subprocess.run(
        command, capture_output=True, text=True, cwd=ROOT, env=os.environ | env, timeout=PATIENCE
    )


@pytest.mark.parametrize("flag", ["--version", "-v"])
def test_version(flag):
    assert run(flag).stdout == f"{VERSION}\n"


def test_flags_win_over_the_environment_which_wins_over_defaults(monkeypatch):
    def settings(*argv):
        options = cli.parse(list(argv))
        return options.ports, options.public_url, options.client_ip_header

    for name in ("PORT", "PUBLIC_URL", "CLIENT_IP_HEADER"):
        monkeypatch.setenv(name, "")
    assert settings() == ((3000,), None, None)
    for name, value in {"PORT": "81", "PUBLIC_URL": "https://a.example/", "CLIENT_IP_HEADER": "A"}.items():
        monkeypatch.setenv(name, value)
    assert settings() == ((81,), "https://a.example", "A")
    flags = ("--port=82", "--port=83", "--public-url=http://b.example:8", "--client-ip-header=B")
    assert settings(*flags) == ((82, 83), "http://b.example:8", "B")


@pytest.mark.parametrize(
    ("argv", "env", "named"),
    [
        (["--static", "/no/such"], {}, "/no/such"),
        (["--static", ".", "--games", "."], {}, "cannot go with --games"),
        (["--games", "/no/such"], {}, "/no/such"),
        (["--port", "70000"], {}, "70000"),
        ([], {"PORT": "http"}, "PORT"),
        ([], {"PUBLIC_URL": "https://x.example/game"}, "no path"),
        (["--public-url", "x.example"], {}, "origin"),
        (["--public-url", "http://x.example:port"], {}, "port"),
        (["--game-ports", "9-1"], {}, "range"),
        (["gmaes"], {}, "gmaes"),
    ],
)
def test_a_mistake_gets_one_plain_line(argv, env, named, monkeypatch, capsys):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit) as stop:
        cli.main(argv)
    (line,) = capsys.readouterr().err.splitlines()
    assert (stop.value.code, named in line) == (2, True)


def test_a_port_in_use_gets_one_plain_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("--host", "127.0.0.1", "--port", port, "--data", tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == f"joinstick: port {port} is already in use; pick another with --port\n"


def test_start_up_prints_the_join_address_and_its_qr(serve, tmp_path):
    output = serve().output
    rows = re.findall(r"\x1b\[97;40m(.*)\x1b\[0m", output)
    picture = Image.new("L", (len(rows[0]), 2 * len(rows)))
    picture.putdata([255 * (c in lit) for row in rows for lit in ("█▀", "█▄") for c in row])
    picture.resize((400, 400), Image.NEAREST).save(tmp_path / "qr.png")
    assert read_qrs((tmp_path / "qr.png").read_bytes()) == [
        re.search(r"Phones join at +(\S+/j/\w{4})", output)[1]
    ]


def test_a_second_server_leaves_the_firsts_data_alone_and_says_so(serve, tmp_path):
    first = serve()
    with Server(tmp_path, "--data", first.data) as second:
        notices = request(second, "/api/box").json()["notices"]
    assert notices == [
        {"id": "data", "text": "Profiles will not be kept: another joinstick is using the data folder."}
    ]


def test_the_party_runs_with_no_usable_data_folder(serve):
    server = serve("--data", "/dev/null/data")
    assert "cannot be used" in server.output
    assert len(request(server, "/api/box").json()["parties"]) == 1


def test_systemd_is_told_of_readiness_and_life(serve, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.settimeout(PATIENCE)
        systemd.bind(str(tmp_path / "n"))
        server = serve(env={"NOTIFY_SOCKET": str(tmp_path / "n"), "WATCHDOG_USEC": "600000"})
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        server.stop()

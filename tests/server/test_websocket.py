import json
import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.http import request
from tests.support.server import PATIENCE, Server
from tests.support.wire import Wire, pad

UPGRADE = (
    b"GET /joinstick/ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: keep-alive, Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("s")) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def host(server):
    host = Wire(server, origin="https://elsewhere.example")
    host.send(t="create", v=1)
    host.code = host.expect("created")["room"]
    yield host
    host.close()


def frame(payload, first=0x81):
    return bytes([first, 0x80 | len(payload), 0, 0, 0, 0]) + payload


def read_until(sock, wanted):
    data = b""
    while wanted not in data:
        more = sock.recv(4096)
        assert more, data
        data += more
    return data


def raw(server):
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE)


def message_of_size(size):
    empty = json.dumps({"t": "msg", "data": ""})
    return json.dumps({"t": "msg", "data": "x" * (size - len(empty))})


def test_a_burst_arrives_whole_and_in_order(server, host):
    phone = pad(server, host.code)
    for n in range(300):
        phone.send(t="input", x=n / 300, y=0)
        phone.send(t="msg", data="x" * n)
    for n in range(300):
        assert (host.expect("input")["x"], host.expect("message")["data"]) == (n / 300, "x" * n)


@pytest.mark.parametrize("in_pieces", [False, True])
def test_8_kb_is_the_largest_message(server, host, in_pieces):
    phone = pad(server, host.code)
    for size in (8192, 8193):
        text = message_of_size(size)
        with suppress(ConnectionClosed):  # the refusal may come before the last, empty piece has left
            phone.socket.send([text[:5000], text[5000:]] if in_pieces else text)
    assert len(host.expect("message")["data"]) > 8000
    assert phone.expect("closed")["code"] == 1009
    assert host.expect("leave")["reason"] == "disconnected"


def test_a_binary_frame_is_a_bad_message(host):
    host.socket.send(b'{"t":"pong"}')
    host.expect("error", code="bad-message")
    assert host.socket.ping().wait(PATIENCE)


def test_a_fatal_error_is_followed_by_close_code_4000(server):
    wire = Wire(server)
    wire.send(t="create", v=2)
    wire.expect("error", code="version")
    wire.expect("closed", code=4000, reason="version")


@pytest.mark.parametrize(("code", "reason"), [(1000, "left"), (1001, "disconnected"), (4001, "disconnected")])
def test_only_close_code_1000_means_left(server, host, code, reason):
    phone = pad(server, host.code)
    phone.close(code)
    assert host.expect("leave")["reason"] == reason
    assert phone.expect("closed")["code"] == code


def test_a_cut_connection_means_disconnected(server, host):
    pad(server, host.code).socket.socket.shutdown(socket.SHUT_RDWR)
    assert host.expect("leave")["reason"] == "disconnected"


def test_the_servers_clock_pings_and_then_drops_a_silent_socket(server):
    with raw(server) as sock:
        sock.sendall(UPGRADE)
        read_until(sock, b'{"t":"ping"}')
        while sock.recv(4096):
            pass


def test_a_connection_that_served_a_page_can_be_upgraded(server):
    with raw(server) as sock:
        sock.sendall(b"HEAD /j HTTP/1.1\r\nHost: x\r\n\r\n")
        read_until(sock, b"\r\n\r\n")
        sock.sendall(UPGRADE)
        assert b"ICX+Yqv66kxgM0FcWaLWlFLwTAI=" in read_until(sock, b"\r\n\r\n")
        sock.sendall(frame(b'{"t":"create","v":1}'))
        read_until(sock, b'"created"')


@pytest.mark.parametrize(
    "frames",
    [
        *(frame(b"{}", 0xC1), frame(b"{}", 0x80), frame(b"{", 0x01) + frame(b"{}"), b"\x81\x02{}"),
        *(frame(code.to_bytes(2), 0x88) for code in (0, 1006)),
    ],
)
def test_broken_framing_closes_with_1002(server, frames):
    with raw(server) as sock:
        sock.sendall(UPGRADE)
        read_until(sock, b"\r\n\r\n")
        sock.sendall(frames)
        read_until(sock, (1002).to_bytes(2))


@pytest.mark.parametrize(
    "frames", [frame(b'{"t":"pong","x":"\xff"}'), frame(b'{"t":"\xce', 0x01) + frame(b'"}', 0x80)]
)
def test_text_that_is_not_utf_8_closes_with_1007(server, frames):
    with raw(server) as sock:
        sock.sendall(UPGRADE)
        read_until(sock, b"\r\n\r\n")
        sock.sendall(frames)
        read_until(sock, (1007).to_bytes(2))


def test_a_plain_request_is_told_to_upgrade(server):
    assert request(server, "/joinstick/ws").status == 426


def test_a_client_that_never_reads_is_dropped_and_not_buffered_for(server, host):
    with raw(server) as sock:
        sock.sendall(UPGRADE)
        read_until(sock, b"\r\n\r\n")
        sock.sendall(frame(json.dumps({"t": "join", "v": 1, "room": host.code, "token": "t" * 16}).encode()))
        host.expect("join")
        for _ in range(2500):  # 20 MB: more than the kernel's buffers and ours together
            host.send(t="send", data="x" * 8000)
            try:
                sock.sendall(frame(b'{"t":"pong"}'))
            except ConnectionError:
                break
        assert host.expect("leave")["reason"] == "disconnected"


def test_stopping_the_server_is_no_fatal_error(serve):
    server = serve()
    wire = Wire(server)
    server.stop()
    assert (wire.expect("closed")["code"], server.process.returncode) == (1001, 0)


def test_a_burst_is_worked_off_before_the_close_behind_it(server, host):
    with raw(server) as sock:
        sock.sendall(UPGRADE)
        read_until(sock, b"\r\n\r\n")
        join = frame(json.dumps({"t": "join", "v": 1, "room": host.code, "token": "t" * 16}).encode())
        burst = b"".join(frame(b'{"t":"msg","data":%d}' % n) for n in range(3000))
        sock.sendall(join + burst + frame((1000).to_bytes(2), 0x88))
        assert host.expect("leave")["reason"] == "left"
    assert [message["data"] for message in host.seen if message["t"] == "message"] == list(range(3000))


def test_one_address_cannot_hoard_unfinished_requests(server, host):
    hoard = [raw(server) for _ in range(530)]
    for sock in hoard[-500:]:
        sock.sendall(b"GET / HTTP/1.1\r\n")
    assert hoard[0].recv(1) == b""
    assert request(server, "/j").status == 200
    assert pad(server, host.code).joined
    for sock in hoard:
        sock.close()

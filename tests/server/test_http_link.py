import json

import pytest

from tests.support.http import request
from tests.support.wire import Wire


class HttpPad:
    def __init__(self, server):
        self.server = server
        self.path = "/joinstick/http/" + request(server, "/joinstick/http", "POST").json()["id"]

    def post(self, start, *messages):
        body = "\n".join(map(json.dumps, messages))
        return request(self.server, f"{self.path}?from={start}", "POST", body).status

    def poll(self, start):
        return request(self.server, f"{self.path}?from={start}").json()

    def until(self, wanted):
        """Every answer from the start, without acknowledging any."""
        while wanted not in str(answer := self.poll(0)):
            pass
        return answer


@pytest.fixture
def pair(serve):
    server = serve()
    host = Wire(server)
    host.send(t="create", v=1)
    phone = HttpPad(server)
    phone.post(0, {"t": "join", "v": 1, "room": host.expect("created")["room"], "token": "t" * 16})
    host.expect("join")
    return host, phone


def test_repeated_requests_neither_lose_nor_double_a_message(pair):
    host, phone = pair
    one, two, three = ({"t": "msg", "data": n} for n in (1, 2, 3))
    assert [phone.post(1, one), phone.post(1, one, two), phone.post(9, three), phone.post(3, three)] == [
        204,
        204,
        409,
        204,
    ]
    assert [host.expect("message")["data"] for _ in range(3)] == [1, 2, 3]

    first = phone.until("joined")["messages"]
    host.send(t="send", data="next")
    both = phone.until("next")["messages"]
    assert both[: len(first)] == first
    assert phone.poll(len(first))["messages"][: len(both) - len(first)] == both[len(first) :]
    assert request(phone.server, f"{phone.path}?from=0").status == 409


def test_a_fatal_error_can_still_be_fetched(pair):
    host, phone = pair
    host.send(t="kick", slot=1)
    answer = phone.until("kicked")
    assert (answer["messages"][-1], answer["closed"]) == ({"t": "error", "code": "kicked"}, "kicked")


@pytest.mark.parametrize(("code", "reason"), [(1000, "left"), (4001, "disconnected")])
def test_closing_tells_the_host_why(pair, code, reason):
    host, phone = pair
    request(phone.server, f"{phone.path}/close?code={code}", "POST")
    assert host.expect("leave")["reason"] == reason


def test_limits_hold_here_too(pair):
    host, phone = pair
    assert (phone.post("x"), request(phone.server, "/joinstick/http/unknown").status) == (400, 404)
    phone.post(1, {"t": "msg", "data": "x" * 8192})
    host.expect("leave")
    assert all(message["t"] != "message" for message in host.seen)

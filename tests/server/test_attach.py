import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

import appliance


async def theirs(request):
    return web.Response(text=f"theirs {request.path}")


@pytest.mark.parametrize("routes_first", [True, False])
async def test_an_application_keeps_every_other_path(tmp_path, routes_first):
    for name in ("index.html", "named"):
        (tmp_path / name).write_text("static")
    app = web.Application()
    routes = [web.get("/named", theirs), web.get("/{tail:.*}", theirs)]
    app.add_routes(routes if routes_first else [])
    appliance.attach(app, static=str(tmp_path), public_url="https://abc.example.com")
    app.add_routes([] if routes_first else routes)

    async with TestClient(TestServer(app)) as client:
        texts = [
            await (await client.get(path)).text()
            for path in ("/", "/named", "/api/box", "/joinstick/host.js")
        ]
        assert texts[:3] == ["static", "theirs /named", "theirs /api/box"]
        assert "export" in texts[3]

        host, pad = [await client.ws_connect("/joinstick/ws") for _ in range(2)]
        await host.send_json({"t": "create", "v": 1})
        created = await until(host, "created")
        assert created["joinBase"] == "https://abc.example.com"
        await pad.send_json({"t": "join", "v": 1, "room": created["room"], "token": "t" * 16})
        await pad.send_json({"t": "input", "x": 1, "y": 0})
        assert (await until(host, "input"))["x"] == 1
        await until(pad, "ping")


async def until(socket, kind):
    while (message := await socket.receive_json())["t"] != kind:
        pass
    return message


@pytest.mark.parametrize("bad", [{"static": "/no/such/folder"}, {"public_url": "https://x.example/path"}])
def test_bad_arguments_are_refused_at_once(bad):
    with pytest.raises(ValueError, match=next(iter(bad.values()))):
        appliance.attach(web.Application(), **bad)

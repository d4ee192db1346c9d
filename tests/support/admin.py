"""The owner, at the admin page's API."""

import http.client
import io
import json
import re
import zipfile
from contextlib import closing
from urllib.parse import urlsplit

from .server import PATIENCE

PAGE = b"<!doctype html><title>%b</title><script>onkeydown = (e) => e.code == 'Space'</script>"


def call(port, method, path, body=None, headers=None, source="127.0.0.1"):
    """The response, with its `body` read."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, PATIENCE, (source, 0))) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.body = response.read()
        return response


def admin_port(server):
    return urlsplit(call(server.port, "GET", "/admin").getheader("Location")).port


def printed_password(server):
    return re.findall(r"Admin password +(.+)", server.output)[-1]


def zipped(title="Pong", **files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in {"index.html": PAGE % title.encode(), **files}.items():
            archive.writestr(name, content)
    return data.getvalue()


def pi_flags(folder, settings=""):
    """What the Pi's unit passes, with folders of the test's own."""
    (folder / "helpers/wishes").mkdir(parents=True)
    (folder / "joinstick.ini").write_text(settings)
    return "--settings", folder / "joinstick.ini", "--helpers", folder / "helpers"


class Owner:
    def __init__(self, server=None, password=None, port=None):
        self.port = port or admin_port(server)
        self.token = ""
        self.token = self.ask("POST", "sign-in", {"password": password or printed_password(server)})["token"]

    def call(self, method, path, body=None, **headers):
        headers |= {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        return call(self.port, method, path, body, headers)

    def ask(self, method, path, value=None, status=200, **headers):
        body = value if value is None or isinstance(value, bytes) else json.dumps(value)
        response = self.call(method, f"/api/{path}", body, **headers)
        assert response.status == status, response.body
        return json.loads(response.body)

    def upload(self, name, content, replace=None, status=200):
        """`content` is a file's bytes, or a folder's as a dict."""
        files = content if isinstance(content, dict) else {"": content}
        sizes = [[path, len(data)] for path, data in files.items()]
        head = json.dumps({"name": name, "files": sizes, "replace": replace}).encode()
        body = b"".join([head, *files.values()])
        return self.ask("POST", "uploads", body, status, **{"X-Announcement-Length": str(len(head))})

    def games(self):
        return {game["id"]: game for game in self.ask("GET", "games")["games"] if game["place"] != "bundled"}

    def backup(self):
        response = call(self.port, "GET", self.ask("POST", "backup")["url"])
        assert response.status == 200
        return response.body

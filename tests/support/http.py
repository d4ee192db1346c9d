"""One HTTP request, sent exactly as written: no redirects followed and no path tidied."""

import http.client
import json

from .server import PATIENCE


def request(server, path, method="GET", body=None, source="127.0.0.1", **headers):
    """The response, with its `body`. Underscores in header names become hyphens."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, PATIENCE, (source, 0))
    if isinstance(body, dict):
        body, headers = json.dumps(body), {"Content_Type": "application/json"} | headers
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    response.body = response.read()
    response.json = lambda: json.loads(response.body)
    connection.close()
    return response

#!/usr/bin/python3
"""A game that a test plays from outside, through a socket among its saves.

Each connection brings Python code, and gets back its `result`. A socket is handed over as it is.
"""

import json
import os
import socket

os.chdir(os.environ["HOME"])
with socket.create_server("starting", family=socket.AF_UNIX) as strings:
    os.rename("starting", "strings")  # noqa: PTH104
    names = {"os": os, "socket": socket}
    while True:
        with strings.accept()[0] as test:
            try:
                exec(test.recv(65536), names)
                result = names.pop("result", None)
            except Exception as error:
                result = type(error).__name__
            if isinstance(result, socket.socket):
                socket.send_fds(test, [b"null"], [result.fileno()])
                result.close()
            else:
                test.sendall(json.dumps(result).encode())

"""Runs in the guest: a SOCKS5 proxy that listens on the cable, and connects through one phone's radio."""

import os
import socket
import sys
import threading
from contextlib import suppress


def copy(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


def serve(client):
    def read(size):
        return client.recv(size, socket.MSG_WAITALL)

    with client, suppress(OSError, IndexError):
        read(read(2)[1])
        client.sendall(b"\5\0")
        host = socket.inet_ntoa(read(4)) if read(4)[3] == 1 else read(read(1)[0]).decode()
        with socket.create_connection((host, int.from_bytes(read(2)))) as server:
            client.sendall(b"\5\0\0\1" + bytes(6))
            threading.Thread(target=copy, args=(client, server)).start()
            copy(server, client)


phone, box = (os.open(f"/proc/{process}/ns/net", os.O_RDONLY) for process in ("self", 1))
os.setns(box)
listener = socket.create_server(("", int(sys.argv[1])))
os.setns(phone)
print("listening", flush=True)
while True:
    threading.Thread(target=serve, args=(listener.accept()[0],)).start()

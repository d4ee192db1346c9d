"""States of the server, for tests and pictures of the screens."""

from msgspec.structs import replace

from appliance.status import Status, Table, Wifi


def wifi(name="Joinstick-7K3Q", password="plum4river92"):
    return Wifi(name, password, f"WIFI:T:WPA;S:{name};P:{password};;")


def table(code="KQZX", address="http://10.77.0.1", **changes):
    return replace(Table(code, f"{address}/j/{code}", 0, 16), **changes)


def status(*tables, **changes):
    return replace(Status("http://10.77.0.1", tables or (table(),), wifi()), **changes)

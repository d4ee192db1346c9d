"""The result of one check, as plain data, and the machine that is being checked."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec

from appliance.hotspot import state
from appliance.hotspot.system import System
from appliance.settings import Settings

Verdict = Literal["ok", "warn", "fail", "skip"]


class Check(msgspec.Struct, frozen=True):
    name: str
    verdict: Verdict
    found: str
    advice: str | None = None


@dataclass(frozen=True)
class Machine:
    system: System
    settings: Settings
    data: Path
    i2c_bus: int | None = None

    def read(self, path: str) -> str:
        """A kernel file's text, or nothing where there is no such file."""
        try:
            return (self.system.root / path).read_text(errors="replace").strip("\0\n")
        except OSError:
            return ""

    @cached_property
    def network(self) -> state.Network | None:
        return state.read(self.system.run_folder / state.NETWORK_FILE, state.Network)

    @property
    def model(self) -> str:
        return self.read("sys/firmware/devicetree/base/model")

    @property
    def is_pi(self) -> bool:
        return self.model.startswith("Raspberry Pi")

    @property
    def runs_network(self) -> bool:
        """True of the appliance, and false of a computer that merely runs the server."""
        return (self.system.run_folder / state.NETWORK_FILE).exists()
